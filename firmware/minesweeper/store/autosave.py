"""When to save. A flash write can stall for 400 ms, so it waits for a lull if it can."""

from minesweeper.core.game import LOST, RUNNING, WON
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.store.storage import Storage

_LULL_MS = const(1000)
_LONGEST_UNSAVED_MS = const(20_000)  # brisk play never leaves a whole second free


class Autosave:
    def __init__(self, storage: "Storage", session: "Session") -> None:
        self._storage = storage
        self._session = session
        self._wait_ms = _LULL_MS  # or -1 if nothing is waiting
        self._unsaved_ms = 0

    def touched(self) -> None:
        """Any touch may have changed something, and puts saving off, unless that is hurried."""
        if self._session.unsaved and self._session.phase in (WON, LOST):
            self._wait_ms = 0
        elif self._wait_ms:
            self._wait_ms = _LULL_MS

    def hurry(self) -> None:
        self._session.unsaved |= self._session.phase == RUNNING  # for the clock
        self._wait_ms = 0

    def is_due(self, elapsed_ms: int) -> bool:
        if self._wait_ms > 0:
            self._unsaved_ms += elapsed_ms
            overdue = self._unsaved_ms >= _LONGEST_UNSAVED_MS
            self._wait_ms = 0 if overdue else max(0, self._wait_ms - elapsed_ms)
        return self._wait_ms == 0

    def save_one(self) -> None:
        """One file at a time lets the caller look for a finger between stalls."""
        if not self._storage.save_one():
            self._wait_ms = -1
            self._unsaved_ms = 0

    def save_all(self) -> None:
        self.hurry()
        while self._wait_ms == 0:
            self.save_one()
