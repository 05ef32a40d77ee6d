"""The pause menu. It hides the board, and the clock runs only while the board shows."""

from minesweeper.core.game import RUNNING
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.layout import MARGIN
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.ui.screen import Action, Parts, Stage

_ENTRIES = (
    ("Records", "records"),
    ("History", "history"),
    ("Settings", "settings"),
    ("How to play", "help"),
)


class Menu(Page):
    name = "menu"

    def __init__(self, stage: "Stage", session: "Session", switch_off: "Action | None") -> None:
        Page.__init__(self, stage)
        self._session = session
        self._switch_off = switch_off

    def build(self) -> None:
        paused = self._session.phase == RUNNING
        body = self.heading("Paused" if paused else "Minesweeper")
        if self._switch_off:
            layout = self.stage.layout
            corner = layout.whole().take_top(layout.key).take_right(layout.key + 2 * MARGIN)
            self.button(corner, "Off", inks.KEY, self._switch_off)
        first, *rest = body.inset(MARGIN, MARGIN).rows(1 + (len(_ENTRIES) + 1) // 2)
        resume, new = first.columns(2)
        label = "Resume" if paused else "Back to the board"
        face = "Resume" if paused else "Board"
        self.button(resume, label, inks.ACCENT, self.stage.open, "board", face)
        self.button(new, "New game", inks.BUTTON, self.stage.open, "new_game")
        places = [place for row in rest for place in row.columns(2)]
        for place, (label, screen) in zip(places, _ENTRIES):
            self.button(place, label, inks.BUTTON, self.stage.open, screen)


def make(parts: "Parts", _: None) -> Menu:
    return Menu(parts.stage, parts.session, parts.switch_off)
