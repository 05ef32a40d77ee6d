"""`--record`: a move file that is written as the game is played."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from minesweeper_host.errors import UserError


@contextlib.contextmanager
def recording(path: Path) -> Iterator[Callable[[str], None]]:
    """Yields a function that puts one line in a new move file, at once.

    If the disk fails the game goes on, and the whole recording is printed at the end.
    """
    try:
        file = path.open("xb", buffering=0)
    except FileExistsError as error:
        raise UserError(f"{path} already exists: name another file, or delete it") from error
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error
    lines: list[str] = []
    failures: list[OSError] = []

    def write(line: str) -> None:
        lines.append(line)
        data = f"{line}\n".encode()
        try:
            while data and not failures:
                data = data[file.write(data) :]
        except OSError as error:
            failures.append(error)

    try:
        with file:
            yield write
    finally:
        if not lines:  # no game was begun
            path.unlink(missing_ok=True)
        if failures:
            print(*lines, sep="\n")
            raise UserError(f"cannot write {path}: {failures[0].strerror}. The moves are above")
