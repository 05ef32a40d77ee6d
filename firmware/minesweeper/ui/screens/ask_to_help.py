"""Asks before a hint or the odds make practice of a game that counts."""

from minesweeper.core.viper import const
from minesweeper.ui.confirm import Confirm

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.ui.screen import Parts


def make(parts: "Parts", wanted: "tuple[str, Callable[[], None]]") -> Confirm:
    what, show = wanted
    cost = "This game will then set no record,\nand your streak will end."
    answers = ("Keep playing", "Show " + what)
    return Confirm(parts.stage, f"Show {what}?", cost, answers, show, "board")
