"""Strokes on the board during a game: a press shows the cell, a hold marks it and a tap digs it."""

from minesweeper.core.cells import CLOSED
from minesweeper.core.game import DIG, MARK, RUNNING
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.board.coach import DRAGGED, DUG, MARKED
from minesweeper.ui.gestures import (
    DRAG,
    HOLD,
    MOVED,
    PRESS,
    RESTING_MS,
    TAP,
    TOO_LIGHT,
    TOO_MANY,
    TOO_SLOW,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minesweeper.play.session import Session
    from minesweeper.ui.board.coach import Coach
    from minesweeper.ui.board.pane import Pane
    from minesweeper.ui.gestures import Gestures

_JUST_OPENED_MS = const(150)  # a tap this soon on a cell that has just opened is a double tap
_LOUPE_LINGERS_MS = const(8)  # so that a short gap does not make it flicker
_FILL_FROM_MS = const(100)  # the loupe's rim starts to fill only once most taps are over
_REFUSAL_MS = const(1500)
_REFUSALS = {
    TOO_SLOW: b"Tap quicker, or hold longer",
    MOVED: b"That slid: tap without moving",
    TOO_LIGHT: b"Press a bit harder and longer",
    TOO_MANY: b"One finger at a time",
}

_DIG_TUNE = const(b"\x46\x0c")
_MARK_TUNE = const(b"\x8c\x1e")


class Strokes:
    """The screen keeps `changed` and `changed_count` set to the cells of the latest move."""

    def __init__(
        self,
        gestures: "Gestures",
        session: "Session",
        pane: "Pane",
        coach: "Coach",
        play_tune: "Callable[[bytes], None]",
    ) -> None:
        self._gestures = gestures
        self._session = session
        self._pane = pane
        self._grid = pane.grid
        self._coach = coach
        self._play_tune = play_tune
        self._dug = self._marked = self._previewed = self._is_clean = self._digs_at_lift = False
        self.changed: "Sequence[int]" = b""
        self.changed_count = 0

    def follow(self) -> None:
        """Call this at every sample while a cell is pressed."""
        gestures = self._gestures
        if not self._previewed:  # this waited a sample, so that the pressed cell came first
            self._previewed = True
            self._grid.aim_loupe()
            self._grid.preview(self._session)
        if self._digs_at_lift and gestures.age_ms >= RESTING_MS:
            self._grid.release()
            return
        # The loupe goes while we wait to be sure of the lift. Then a tap has only its cell to draw.
        wanted = gestures.gap_ms < _LOUPE_LINGERS_MS
        if wanted != self._grid.loupe_shown:
            self._grid.show_loupe(wanted)
        if _FILL_FROM_MS < gestures.held_ms < gestures.hold_ms and gestures.gap_ms < 0:
            self._grid.fill_loupe(
                gestures.held_ms - _FILL_FROM_MS, gestures.hold_ms - _FILL_FROM_MS
            )

    def handle(self, event: int) -> None:
        session = self._session
        cell = self._grid.pressed
        if event == PRESS:
            self._press()
        elif event == HOLD:
            if cell:
                self._grid.fill_loupe(1, 1)
                if session.hold_move() == DIG:  # it waits for the lift, since a drag may follow
                    self._digs_at_lift = True
                else:
                    self._grid.end_preview()
                    self._marked = self._mark(cell)
                    self._grid.redraw_loupe()
        elif event == DRAG:
            self._grid.release()
            if self._marked:  # the finger was only resting, or slow to start
                self._marked = False
                session.undo_mark()
            if self._coach.teaching and not self._pane.viewport.shows_all():
                self._coach.learnt(DRAGGED)
        else:
            self._grid.release()
            if cell:
                self._lift(cell, event == TAP)
            elif event == TAP:
                self._tap_banner()

    def _lift(self, cell: int, is_tap: bool) -> None:
        gestures = self._gestures
        session = self._session
        if not (is_tap or self._digs_at_lift or gestures.doubt):
            return  # a hold that has made its mark, or a brush
        x = gestures.start_x + gestures.roll_x
        y = gestures.start_y + gestures.roll_y
        if gestures.doubt:
            self._refuse(cell, gestures.doubt)
        elif self._pane.viewport.cell_under(x, y) != cell:  # it landed on one and rolled to another
            self._refuse(cell, MOVED)
        elif is_tap:
            opened = session.game.opened
            if session.tap(cell):
                self._moved(session.game.opened != opened or not session.flag_mode)
        elif gestures.down or not self._is_clean:  # a hold whose end or start was not clearly seen
            self._refuse(cell, 0)
        elif session.play(DIG, cell):
            self._moved(True)

    def _press(self) -> None:
        gestures = self._gestures
        self._marked = self._previewed = self._digs_at_lift = False
        self._is_clean = not gestures.doubt  # noted now, since a HOLD clears the doubt
        cell = self._pane.viewport.cell_under(gestures.x, gestures.y)
        if not cell or self._pane.banner.covers(gestures.y):
            return
        if self._dug and gestures.rest_ms < _JUST_OPENED_MS:
            for index in range(self.changed_count):
                if self.changed[index] == cell:
                    gestures.take_for_an_echo()
        self._grid.press(cell)

    def _mark(self, cell: int) -> bool:
        marked = self._session.play(MARK, cell)
        if marked:
            self._moved(False)
        return marked

    def _refuse(self, cell: int, doubt: int) -> None:
        session = self._session
        if doubt == TOO_SLOW and session.flag_mode and session.game.faces[cell] >= CLOSED:
            self._mark(cell)  # as either a tap or a hold would
            return
        self._grid.flash(cell, inks.BAD, 2)
        banner = self._pane.banner
        # Advice stays, and where the banner covers cells it would be in the way of the next try.
        if doubt in _REFUSALS and banner.message_ms >= 0 and self._pane.viewport.clears_foot():
            banner.say(_REFUSALS[doubt], inks.NOTICE, _REFUSAL_MS)

    def _tap_banner(self) -> None:
        banner = self._pane.banner
        if banner.covers(self._gestures.y):
            if self._coach.teaching and not banner.message_ms:
                self._coach.learnt(DUG | MARKED | DRAGGED)
            banner.dismiss()

    def _moved(self, dug: bool) -> None:
        self._dug = dug
        if self._coach.teaching:
            self._coach.learnt(DUG if dug else MARKED)
        if self._session.phase == RUNNING or not dug:  # an ending has a tune of its own
            self._play_tune(_DIG_TUNE if dug else _MARK_TUNE)
