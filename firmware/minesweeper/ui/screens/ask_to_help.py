"""Asks before a hint or the odds make practice of a game that counts."""

from minesweeper.core.viper import const
from minesweeper.play.questions import before_help
from minesweeper.ui.confirm import Confirm

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.ui.screen import Parts


def make(parts: "Parts", wanted: "tuple[str, Callable[[], None]]") -> Confirm:
    what, show = wanted
    question, cost = before_help(parts.session, what)
    answers = ("Keep playing", "Show " + what)
    return Confirm(parts.stage, question, cost, answers, show, "board")
