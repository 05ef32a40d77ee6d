"""What a review says of each dig, and of the game's end."""

from minesweeper.core.game import LOST, WON
from minesweeper.core.viper import const
from minesweeper.play import marks
from minesweeper.play.phrases import mark, some
from minesweeper.play.verdict_words import verdict

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.core.game import Game
    from minesweeper.play.phrases import Steps
    from minesweeper.solver.judgement import Judgement


def shown(judgement: "Judgement | None", cell: int, game: "Game", dig: int, digs: int) -> "Steps":
    """For a game that stands just before this dig. The first dig has no judgement."""
    if not judgement:
        told = [("The first dig.", {cell: marks.FRAME})]
    elif judgement.risk:
        told = verdict(judgement, game.faces, game)
    else:
        drawn = {} if cell in judgement.opened else {cell: marks.CIRCLED}
        told = [("Safe.", mark(drawn, judgement.opened, marks.TICK))]
    text, drawn = told[0]
    link = " was" if text.startswith("A ") else ":"
    told[0] = (f"Dig {dig + 1} of {digs}{link} {text[0].lower()}{text[1:]}", drawn)
    return told


def count_of_mistakes(mistakes: "Sequence[int]") -> str:
    return some(len(mistakes), "mistake") if mistakes else "No mistakes"


def none_left(mistakes: "Sequence[int]") -> str:
    """To go before the ending, when a search for the next mistake has come to it."""
    return "No more mistakes. " if mistakes else "No dig was a mistake. "


def ending(game: "Game", is_cut: bool) -> str:
    from minesweeper.play.words import seconds  # the words of a dig have no room for these

    outcome = (
        "Won in" if game.state == WON else "Lost after" if game.state == LOST else "Left after"
    )
    missing = " The last moves were not kept." if is_cut else ""
    return f"{outcome} {seconds(game.elapsed_ms)} s.{missing}"
