"""What "How to play" teaches on every front end: two patterns, drawn as hints are."""

from minesweeper.core.cells import CLOSED, cell_at
from minesweeper.core.viper import const
from minesweeper.play import marks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.phrases import Steps

_SIGNS = {
    "(": marks.CIRCLED,
    "o": marks.DOT,
    "[": marks.BOXED,
    "#": marks.SQUARE,
    "v": marks.TICK,
    "x": marks.CROSS,
}


class Pattern:
    """A tiny board: a row of closed cells over a row of numbers.

    `faces` is by cell, as a game's is, and `steps` is like the session's.
    """

    height = 2

    def __init__(self, title: str, numbers: str, *steps: tuple[str, str]) -> None:
        """Each step is its text, and the signs on each cell in reading order."""
        self.title = title
        self.width = len(numbers)
        cells = [cell_at(x, y) for y in range(self.height) for x in range(self.width)]
        faces = [CLOSED] * self.width + [int(number) for number in numbers]
        self.faces = {cell: faces[at] for at, cell in enumerate(cells)}
        self.steps: "Steps" = []
        for text, picture in steps:
            drawn = {
                cells[at]: sum([_SIGNS[sign] for sign in signs])
                for at, signs in enumerate(picture.split())
                if signs != "."
            }
            self.steps.append((text, drawn))


PATTERNS = (
    Pattern(
        "1-1 at an edge",
        "1111",
        (
            "The circled 1 is at the edge, so its mine is in one of the two cells with a dot.",
            "o o . .   ( . . .",
        ),
        (
            "The boxed 1 touches both dots, so that is its mine too. So the ticked cell is safe.",
            "o o v .   ( [ . .",
        ),
    ),
    Pattern(
        "1-2 in a row",
        "11211",
        (
            "The circled 2 needs 2 mines among the three cells with a dot.",
            ". o o o .   . . ( . .",
        ),
        (
            "The boxed 1 allows only 1 mine on the two squares. So the crossed cell is a mine.",
            ". # # x .   . [ ( . .",
        ),
        (
            "The other mine is on a square, and fills the boxed 1. So the ticked cell is safe.",
            "v # # x .   . [ ( . .",
        ),
    ),
)
