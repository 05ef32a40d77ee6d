"""Asks before something is given up."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.layout import MARGIN
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.ui.screen import Stage

_WELL_CLEAR = const(12)  # pixels


class Confirm(Page):
    """Either answer leads to the screen `back`. The second, if any, does the `deed` too."""

    name = "confirm"
    answer_inks = (inks.ACCENT, inks.BAD)

    def __init__(
        self,
        stage: "Stage",
        question: str,
        cost: str,
        answers: "tuple[str, ...]",
        deed: "Callable[[], None]",
        back: str,
    ) -> None:
        Page.__init__(self, stage)
        self._question = question
        self._cost = cost
        self._answers = answers
        self._deed = deed
        self._back = back

    def build(self) -> None:
        layout = self.stage.layout
        body = self.heading(self._question).inset(MARGIN, MARGIN)
        # The answers move out from under the tap that asked, however slowly that is doubled.
        row = body.take_bottom(layout.key + 2 * MARGIN)
        if self.stage.gestures.y >= row.y - _WELL_CLEAR:
            row = body.take_bottom(row.height + _WELL_CLEAR).take_top(row.height)
        self.paragraph(body, self._cost)
        width = (row.width - 3 * MARGIN) // 2
        no, yes = row.take_left(width), row.take_right(width)
        self.button(no, self._answers[0], self.answer_inks[0], self.stage.open, self._back)
        if self._answers[1:]:
            self.button(yes, self._answers[1], self.answer_inks[1], self._agree)

    def _agree(self, _: None) -> None:
        self._deed()
        self.stage.open(self._back)
