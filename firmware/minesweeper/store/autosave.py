"""When to save. A flash write can stall for 400 ms, so it waits for a lull if it can.

A power cut must not give thinking time back. So while a clock that counts is running, the save
holds it some way ahead, and is renewed before the real clock gets there.
"""

from time import ticks_diff, ticks_ms

from minesweeper.core.game import LOST, RUNNING, WON
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.store.storage import Storage

_LULL_MS = const(1000)
_DUE_MS = const(10_000)  # brisk play never leaves a whole second free
_LEAD_MS = const(15_000)
# In a fast run, the next stroke lands between these two times after the last one ended.
_JUST_LIFTED_MS = const(40)
_RUN_OVER_MS = const(300)


def may_tap_again(idle_ms: int) -> bool:
    """Whether a stall now could hide the next tap of a fast run."""
    return _JUST_LIFTED_MS < idle_ms < _RUN_OVER_MS


class Autosave:
    def __init__(self, storage: "Storage", session: "Session") -> None:
        self._storage = storage
        self._session = session
        self._touched = True  # for whatever the start-up has changed
        self._hurried = self._timed = False
        self._since = ticks_ms()  # the start of the time that a power cut would lose

    def touched(self) -> None:
        """Any touch may have changed something."""
        if not (self._touched or self._timed):
            self._since = ticks_ms()
        self._touched = True

    def hurry(self) -> None:
        self._session.unsaved |= self._session.phase == RUNNING  # for the clock
        self._hurried = True

    def is_due(self, idle_ms: int, board_shows: bool) -> bool:
        session = self._session
        playing = board_shows and session.phase == RUNNING
        timed = playing and not session.game.practice
        if timed != self._timed:
            self._timed = timed
            self.hurry()
        elif (timed or self._touched) and ticks_diff(ticks_ms(), self._since) >= _DUE_MS:
            self.hurry()
        if playing and may_tap_again(idle_ms):
            return False
        ended = session.unsaved and session.phase in (WON, LOST) and self._touched
        return self._hurried or ended or (self._touched and idle_ms >= _LULL_MS)

    def is_nearly_due(self) -> bool:
        return self._session.unsaved and ticks_diff(ticks_ms(), self._since) >= _DUE_MS // 2

    def is_late(self) -> bool:
        return self._session.unsaved and ticks_diff(ticks_ms(), self._since) >= _DUE_MS

    def save_one(self) -> None:
        """One file at a time lets the caller look for a finger between stalls."""
        if self._session.unsaved:
            self._since = ticks_ms()
        # If memory runs out in the save, the next touch tries again, and not the very next turn.
        self._hurried = self._touched = False
        self._hurried = self._storage.save_one(_LEAD_MS if self._timed else 0)

    def stop_clock(self) -> None:
        """The program is about to end. Take back the time by which the save is ahead."""
        self._session.unsaved |= self._timed
        is_writing = self._session.unsaved
        while is_writing:
            try:
                is_writing = self._storage.save_one(0)
            except KeyboardInterrupt:  # tools send several, and a save is short
                pass

    def save_all(self, board_shows: bool) -> None:
        self.is_due(0, board_shows)
        self.hurry()
        while self._hurried:
            self.save_one()
