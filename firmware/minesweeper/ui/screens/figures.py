"""One game's figures, and the way to its review."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.play.figures import EFFICIENCY
from minesweeper.play.words import THREE_BV
from minesweeper.ui import routes
from minesweeper.ui.layout import MARGIN, SPACING
from minesweeper.ui.page import Page
from minesweeper.ui.table import table

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.store.history import KeptGame
    from minesweeper.store.restore import Saved
    from minesweeper.ui.screen import Stage


class FiguresPage(Page):
    """`kept_as` is the game's name in the history, or none for the game in play."""

    name = "figures"

    def __init__(self, stage: "Stage", kept: "KeptGame", kept_as: "str | None") -> None:
        Page.__init__(self, stage)
        self._kept = kept
        self._kept_as = kept_as

    def build(self) -> None:
        figures = self._kept.figures
        back = routes.HISTORY if self._kept_as else routes.BOARD
        body = self.heading(figures.title(), back, argument=self._kept_as).inset(MARGIN, SPACING)
        key = body.take_bottom(self.stage.layout.key)
        self.button(key, "Review the moves", inks.ACCENT, self._review, self._kept.saved)
        result = ", ".join([figures.outcome()] + figures.badges())
        table(self, body, [("Result", result)] + figures.lines())
        self.paragraph(body, f"{THREE_BV} {EFFICIENCY}", ink=inks.PAGE_DIM)

    def _review(self, saved: "Saved") -> None:
        self.stage.open(routes.REVIEW, (self._kept_as, saved))
