"""What the terminal keeps on disk: history, records and options, in the board's own formats.

Several terminals may share the folder. Each change takes a lock, reads what is there now, and
replaces one whole file.
"""

import copy
import errno
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from minesweeper.core.game import Game
from minesweeper.play import records
from minesweeper.play.records import Records
from minesweeper.play.session import Session
from minesweeper.store import settings
from minesweeper.store.files import Files
from minesweeper.store.history import History, KeptGame
from minesweeper.store.opening import unpack_records, unpack_settings
from minesweeper_host.envelope import seal
from minesweeper_host.output import UNFINISHED, write_atomically

MOST_MOVES = 8192  # of one game. Files reads no more than 32 KB

_LONGEST_WAIT_SECONDS = 2
_FLAG_MODE_VERSION = 1
_CAUSES = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), "the disk is full"),
    **dict.fromkeys((errno.EACCES, errno.EPERM, errno.EROFS), "the data folder is read-only"),
    **dict.fromkeys((errno.EEXIST, errno.ENOTDIR), "a file has the data folder's name"),
}

_Count = Callable[[Records, Game, int], None]


def usual_folder() -> Path:
    return user_data_path("minesweeper", appauthor=False) / "terminal"


class _HostFiles(Files):
    def __init__(self, folder: Path) -> None:
        super().__init__(str(folder))
        self._path = folder

    def write(self, name: str, version: int, *pieces: bytes | memoryview) -> bool:
        """Call this with the lock held. Raises OSError, so that the player can be told why."""
        self._path.mkdir(exist_ok=True)
        for leftover in self._path.glob(UNFINISHED + "*"):  # of a terminal that was killed
            leftover.unlink()
        write_atomically(self._path / name, seal(version, b"".join(pieces)))
        return True


class _SharedHistory(History):
    def __init__(self, files: Files, lock: FileLock) -> None:
        super().__init__(files)
        self._lock = lock

    def note_mistakes(self, name: str, kept: KeptGame) -> None:
        with suppress(OSError), self._lock:  # a count that is not stored is only made again
            super().note_mistakes(name, kept)


class _Tally(Records):
    """Notes each game that counts, so that it can be added to the records as they are on disk."""

    def __init__(self, read_all: Callable[[], Records]) -> None:
        super().__init__()
        self.waiting: list[tuple[_Count, Game]] = []
        self._read_all = read_all

    def streak(self, game: Game) -> int:
        return self._read_all().streak(game)

    def count(self, game: Game, serial: int) -> None:
        self._note(Records.count, game, serial)

    def count_helped(self, game: Game, serial: int) -> None:
        self._note(Records.count_helped, game, serial)

    def _note(self, count: _Count, game: Game, serial: int) -> None:
        before = self.last_serial
        count(self, game, serial)
        if self.last_serial != before:
            self.waiting.append((count, copy.copy(game)))


class Saves:
    """Nothing here raises for a bad folder: `notify` is told, in a sentence, and play goes on."""

    def __init__(self, folder: Path, notify: Callable[[str], None]) -> None:
        self.folder = folder
        self._lock = FileLock(folder / ".lock", _LONGEST_WAIT_SECONDS)
        self.history = _SharedHistory(_HostFiles(folder / "history"), self._lock)
        self.tally = _Tally(self.records)
        self._notify = notify
        self._files = _HostFiles(folder)
        self._unsaved_options: dict[str, bool] = {}
        self.settings = self._read_settings()[0].settings

    def keep(self, session: Session) -> None:
        self.save_records()
        self._save("This game was", lambda: self._add(session))

    def records(self) -> Records:
        """Of all terminals, with any games of this one that could not be saved."""
        return self._read_records()[0]

    def save_records(self) -> None:
        """Try once for each change. Games that could not be saved go along with the next."""
        if self.tally.unsaved:
            self.tally.unsaved = False
            self._save("The records were", self._write_records)

    def switch(self, option: str) -> None:
        """Only what is changed here is written, so another terminal's choices stand."""
        self._unsaved_options[option] = value = not getattr(self.settings, option)
        setattr(self.settings, option, value)
        self._save("This option was", self._write_settings)

    def flag_mode(self) -> bool | None:
        """As the last terminal left it, if one did."""
        found: list[bytes] = []
        self._read("flag-mode", _FLAG_MODE_VERSION, found.append)
        return found[0] == b"1" if found else None

    def save_flag_mode(self, flag_mode: bool) -> None:
        data = b"%d" % flag_mode
        self._save(
            "Flag mode was", lambda: self._files.write("flag-mode", _FLAG_MODE_VERSION, data)
        )

    def _add(self, session: Session) -> None:
        newest = self.history.names()[:1]
        try:
            self.history.add(session)
        except OSError:
            if self.history.names()[:1] == newest:  # or only an old game's leaving has failed
                raise

    def _write_records(self) -> None:
        table, may_replace = self._read_records()
        if may_replace:
            self._files.write("records", records.VERSION, table.pack())
            self.tally.waiting.clear()

    def _write_settings(self) -> None:
        file, may_replace = self._read_settings()
        if may_replace:
            for name, value in self._unsaved_options.items():
                setattr(file.settings, name, value)
            self._files.write("settings", settings.VERSION, file.pack())
            self._unsaved_options.clear()

    def _read_records(self) -> tuple[Records, bool]:
        table = Records()
        may_replace = self._read("records", records.VERSION, partial(unpack_records, table))
        for count, game in self.tally.waiting:
            count(table, game, table.next_serial())
        return table, may_replace

    def _read_settings(self) -> tuple[settings.SettingsFile, bool]:
        file = settings.SettingsFile(defaultdict(bool))  # there is no panel to configure
        return file, self._read("settings", settings.VERSION, partial(unpack_settings, file))

    def _read(self, name: str, version: int, accept: Callable[[bytes], object]) -> bool:
        """Return whether the file may be replaced. One that is unreadable or newer may not."""
        names = self._files.names
        if name not in names() or self._files.read(name, version, accept):
            return True
        if name in names():
            self._notify(f"The {name} file is unreadable or too new, so it is left as it is.")
            return False
        self._notify(f"The {name} file was damaged, and is set aside as {name}.bad.")
        return True

    def _save(self, what: str, write: Callable[[], object]) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self._lock:
                write()
        except Timeout:
            self._notify(f"{what} not saved: another terminal is stuck in a save.")
        except OSError as error:
            cause = _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()
            self._notify(f"{what} not saved: {cause}. You can play on.")
