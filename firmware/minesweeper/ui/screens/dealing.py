"""Progress on a no-guess board that is slow to come, and the choice if none is found."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.play.session import DEALING, NO_BOARD
from minesweeper.ui.layout import MARGIN
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.ui.screen import Parts, Stage


class Dealing(Page):
    name = "dealing"

    def __init__(self, stage: "Stage", session: "Session") -> None:
        Page.__init__(self, stage)
        self._session = session

    def build(self) -> None:
        session = self._session
        key = self.stage.layout.key
        self._phase = session.phase
        gave_up = session.phase == NO_BOARD
        body = self.heading("No such board was found" if gave_up else "Dealing")
        body = body.inset(MARGIN, MARGIN)
        cancel = body.take_bottom(key)
        if gave_up:
            again, classic = body.take_bottom(2 * key).rows(2)
            self.paragraph(body, "With this many mines, few boards can be finished by logic alone.")
            self.button(again, "Search again", inks.ACCENT, lambda _: session.deal_again())
            label = "Play one that may need a guess"
            self.button(classic, label, inks.BUTTON, lambda _: session.deal_classic())
        else:
            self._track = body.take_bottom(2 * key).take_top(self.art.line)
            self.paragraph(body, "Looking for a board that needs no guess")
            self.box(self._track, inks.BUTTON)
            self._bar = self.box(self._track, inks.ACCENT)
            self._show_progress()
        # In one place for both, since the search may give up just as this is tapped.
        self.button(cancel, "Cancel", inks.BUTTON, lambda _: session.cancel_deal())

    def tick(self, elapsed_ms: int) -> None:
        phase = self._session.phase
        if phase < DEALING:
            self.stage.open("board")
        elif phase != self._phase:
            self.stage.gestures.guard()
            self.rebuild()
        elif phase == DEALING:
            self._show_progress()

    def _show_progress(self) -> None:
        track = self._track
        width = track.width * self._session.progress // 100
        self.canvas.place(self._bar, track.x, track.y, width, track.height)


def make(parts: "Parts", _: None) -> Dealing:
    return Dealing(parts.stage, parts.session)
