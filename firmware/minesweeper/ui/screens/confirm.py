"""Asks before something is given up."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui import routes
from minesweeper.ui.layout import MARGIN
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.play.session import Session
    from minesweeper.ui.screen import Stage


class Confirm(Page):
    """Either answer leads to the route `back`. The second, if there is one, does the `deed` too."""

    name = "confirm"
    answer_inks = (inks.ACCENT, inks.BAD)

    def __init__(
        self,
        stage: "Stage",
        question: str,
        cost: str,
        answers: "tuple[str, ...]",
        deed: "Callable[[], None]",
        back: int,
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
        foot = body.take_bottom(layout.key + 2 * MARGIN)
        self.paragraph(body, self._cost)
        # The yes goes on the side away from the tap that asked, however slowly that is doubled.
        width = (foot.width - 3 * MARGIN) // 2
        no, yes = foot.take_left(width), foot.take_right(width)
        if self.stage.gestures.x >= layout.width // 2:
            no, yes = yes, no
        self.button(no, self._answers[0], self.answer_inks[0], self.stage.open, self._back)
        if self._answers[1:]:
            self.button(yes, self._answers[1], self.answer_inks[1], self._agree)

    def _agree(self, _: None) -> None:
        self._deed()
        self.stage.open(self._back)


def cost_of_leaving(session: "Session") -> str:
    ending = ", and will end your streak." if session.is_ranked() else "."
    return "The game in progress will be lost" + ending


def ask_to_abandon(
    stage: "Stage", session: "Session", start_another: "Callable[[], None]"
) -> Confirm:
    cost = cost_of_leaving(session)
    answers = ("Keep playing", "Abandon")
    return Confirm(stage, "Abandon this game?", cost, answers, start_another, routes.BOARD)


def ask_to_help(stage: "Stage", what: str, show: "Callable[[], None]") -> Confirm:
    cost = "This game will then set no record,\nand your streak will end."
    answers = ("Keep playing", "Show " + what)
    return Confirm(stage, f"Show {what}?", cost, answers, show, routes.BOARD)


def ask_to_reset(stage: "Stage", reset: "Callable[[], None]") -> Confirm:
    cost = "Settings, records and history will be erased.\nThe game and the screen set-up stay."
    return Confirm(stage, "Reset?", cost, ("Keep them", "Erase"), reset, routes.SETTINGS)
