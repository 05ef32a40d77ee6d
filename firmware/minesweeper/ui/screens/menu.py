"""The pause menu. It hides the board, and the clock runs only while the board shows."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui import routes
from minesweeper.ui.layout import MARGIN
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.screen import Stage

_ENTRIES = (
    ("New game", routes.NEW_GAME),
    ("Records", routes.RECORDS),
    ("Settings", routes.SETTINGS),
    ("How to play", routes.HELP),
)


class Menu(Page):
    name = "menu"

    def __init__(self, stage: "Stage", paused: bool) -> None:
        Page.__init__(self, stage)
        self._paused = paused

    def build(self) -> None:
        body = self.heading("Paused" if self._paused else "Minesweeper")
        first, *rest = body.inset(MARGIN, MARGIN).rows(1 + (len(_ENTRIES) + 1) // 2)
        label = "Resume" if self._paused else "Back to the board"
        self.button(first, label, inks.ACCENT, self.stage.open, routes.BOARD)
        places = [place for row in rest for place in row.columns(2)]
        for place, (label, route) in zip(places, _ENTRIES):
            self.button(place, label, inks.BUTTON, self.stage.open, route)
