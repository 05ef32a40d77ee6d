"""One game's figures, and the way to its review."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.store.history import game_in_play
from minesweeper.store.mistake_counter import MistakeCounter
from minesweeper.ui.layout import MARGIN, SPACING
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.store.history import KeptGame
    from minesweeper.store.restore import Saved
    from minesweeper.ui.screen import Parts, Stage


class FiguresPage(Page):
    """`kept_as` is the game's name in the history, or none for the game in play."""

    name = "figures"

    def __init__(self, stage: "Stage", kept: "KeptGame", kept_as: "str | None") -> None:
        Page.__init__(self, stage)
        self._kept = kept
        self._kept_as = kept_as

    def build(self) -> None:
        figures = self._kept.figures
        back = "history" if self._kept_as else "board"
        body = self.heading(figures.title(), back, argument=self._kept_as).inset(MARGIN, SPACING)
        key = body.take_bottom(self.stage.layout.key)
        self.button(key, "Review the moves", inks.ACCENT, self._review, self._kept.saved)
        result = ", ".join([figures.outcome()] + figures.badges())
        self.table(body, [("Result", result)] + figures.lines())
        self.paragraph(body, "How to play explains these.", ink=inks.PAGE_DIM)

    def _review(self, saved: "Saved") -> None:
        self.stage.open("review", (self._kept_as, saved))


def make(parts: "Parts", kept_as: "str | None") -> Page:
    parts.session.drop_hint()  # a long one holds memory that the judge will need
    storage = parts.storage
    kept = storage.history().read(kept_as) if kept_as else game_in_play(parts.session)
    if not kept:
        from minesweeper.ui.screens import history

        return history.make(parts, kept_as)
    page = FiguresPage(parts.stage, kept, kept_as)
    counter = MistakeCounter(storage.history, parts.session.adviser, page.refresh, storage.notify)
    page.worker = counter
    counter.count_game(kept, kept_as)
    return page
