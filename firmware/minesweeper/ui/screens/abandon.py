"""Asks before a game under way gives way to another."""

from minesweeper.core.viper import const
from minesweeper.play.questions import cost_of_leaving
from minesweeper.ui.confirm import Confirm

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.ui.screen import Parts


def make(parts: "Parts", start_another: "Callable[[], None]") -> Confirm:
    cost = cost_of_leaving(parts.session)
    answers = ("Keep playing", "Abandon")
    return Confirm(parts.stage, "Abandon this game?", cost, answers, start_another, "board")
