"""Writes files whole or not at all, and never over a file of another kind."""

import os
import secrets
import shutil
from pathlib import Path
from typing import NamedTuple

from minesweeper_host.errors import UserError

UNFINISHED = ".unfinished-"


class Kind(NamedTuple):
    name: str
    signature: bytes


PNG = Kind("PNG", b"\x89PNG\r\n\x1a\n")
UF2 = Kind("UF2", b"UF2\nWQ]\x9e")


def replace_file(path: str | os.PathLike[str], data: bytes, kind: Kind) -> None:
    """Write a file that the user named. One that is there must be empty or of the same kind."""
    file = Path(path)
    try:
        if file.is_char_device() or file.is_fifo():  # such as /dev/stdout
            file.write_bytes(data)
        elif _start_of(file, len(kind.signature)) in (b"", kind.signature):
            write_atomically(Path(os.path.realpath(file)), data)
        else:
            raise UserError(
                f"{path} is not a {kind.name} file, so it was left as it is. Name another file."
            )
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from error


def write_atomically(file: Path, data: bytes) -> None:
    temporary = file.with_name(UNFINISHED + secrets.token_hex(8))
    try:
        with temporary.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if file.exists():
            shutil.copymode(file, temporary)
        temporary.replace(file)
    finally:
        temporary.unlink(missing_ok=True)


def _start_of(file: Path, size: int) -> bytes:
    try:
        with file.open("r+b") as stream:  # for writing too, so that a read-only file is refused
            return stream.read(size)
    except FileNotFoundError:
        return b""
