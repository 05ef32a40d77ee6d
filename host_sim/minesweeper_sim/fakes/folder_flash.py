"""A fake flash whose /saves is kept in a folder of the host. Not for MicroPython.

Windows that are open at once share the records, the settings and the calibration. Each has a game
and a history of its own, by its number: the first in the folder, the second in `window-2` there.
"""

import errno
import os
from contextlib import suppress
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from minesweeper_host.errors import UserError
from minesweeper_host.merge import merge_records, merge_settings, with_serial_of
from minesweeper_host.output import write_atomically
from minesweeper_sim.fakes.flash import Flash

_SAVES = "/saves/"
_SHARED = ("records", "settings", "calibration")
_LONGEST_WAIT_SECONDS = 5


class FolderFlash(Flash):
    """If the host cannot write, the firmware gets the OSError, as it would from a full flash."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        super().__init__(stall_ms=1)
        self._folder = Path(folder)
        self._writing = FileLock(self._folder / ".locks" / "writing", _LONGEST_WAIT_SECONDS)
        self.window, self._claim = _claim_a_number(self._folder / ".locks")
        self._own = self._folder if self.window == 1 else self._folder / f"window-{self.window}"
        try:
            self._load()
        except OSError as error:
            self.close()
            raise UserError(f"cannot read {error.filename}: {error.strerror}") from error

    def close(self) -> None:
        """Leave this window's number, and its game, to the next one."""
        self._claim.release()

    def put(self, path: str, data: bytes) -> None:
        if file := self._host_file(path):
            self._own.mkdir(parents=True, exist_ok=True)
            file.parent.mkdir(exist_ok=True)
            try:
                with self._writing:
                    self._store(file, self.files.get(_SAVES + file.name), data)
            except Timeout as error:  # the firmware looks for an error's number
                raise OSError(errno.EBUSY, "another window is stuck in a save") from error
        super().put(path, data)

    def delete(self, path: str) -> None:
        if file := self._host_file(path):
            file.unlink(missing_ok=True)
        super().delete(path)

    def _load(self) -> None:
        names = {file.name for file in self._own.glob("[!.]*") if file.is_file()}
        names.update(f"history/{file.name}" for file in self._own.glob("history/[!.]*"))
        for name in names.union(_SHARED):
            file = self._host_file(_SAVES + name)
            if file and (data := _read(file)) is not None:
                if name == "records" and self.window > 1:
                    with suppress(ValueError):  # which the firmware will report
                        data = with_serial_of(_read(self._own / name), data)
                super().put(_SAVES + name, data)

    def _store(self, file: Path, base: bytes | None, data: bytes) -> None:
        theirs = _read(file)
        try:
            merged = self._merged(file.name, base, data, theirs)
        except ValueError:  # it was damaged or upgraded while this window was open
            if theirs is not None:
                write_atomically(file.with_suffix(".bad"), theirs)
            merged = data
        write_atomically(file, merged)
        if file.name == "records" and self.window > 1:
            write_atomically(self._own / file.name, data)  # for its serial

    def _merged(self, name: str, base: bytes | None, data: bytes, theirs: bytes | None) -> bytes:
        if name == "settings":
            return merge_settings(base, data, theirs)
        if name == "records":
            # The serial says whether a saved game has been counted, so each window has its own.
            merged = merge_records(base, data, theirs)
            return merged if self.window == 1 else with_serial_of(theirs, merged)
        return data

    def _host_file(self, path: str) -> Path | None:
        path = "/" + path.lstrip("/")
        # The firmware writes NAME.new and renames it. Only the finished file reaches the host.
        if not path.startswith(_SAVES) or path.endswith(".new"):
            return None
        name = path.removeprefix(_SAVES)
        return (self._folder if name.partition(".")[0] in _SHARED else self._own) / name


def _claim_a_number(locks: Path) -> tuple[int, FileLock]:
    """The lowest that no open window has. The system frees it however the program ends."""
    for number in count(1):
        lock = FileLock(locks / f"window-{number}", timeout=0)
        try:
            lock.acquire()
        except Timeout:
            continue
        except OSError:  # nothing can be written there, which the firmware reports when it tries
            pass
        break
    return number, lock


def _read(file: Path) -> bytes | None:
    try:
        return file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
