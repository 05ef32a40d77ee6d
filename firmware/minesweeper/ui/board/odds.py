"""How the odds look on the board. A closed cell stays closed to the eye, and a flag a flag."""

from minesweeper.core.cells import FLAG, cell_at
from minesweeper.core.viper import const
from minesweeper.gfx import tiles
from minesweeper.gfx.canvas import COVERED, FADED, MOVING

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.core.game import Game
    from minesweeper.gfx.canvas import Canvas
    from minesweeper.play.adviser import Adviser


def dress_all(canvas: "Canvas", adviser: "Adviser", game: "Game") -> None:
    """Without odds, this takes them off. The caller damages the cells."""
    looks = canvas.looks
    canvas.best_figure = adviser.odds.best if adviser.odds else 0
    for y in range(game.height):
        for cell in range(cell_at(0, y), cell_at(game.width, y)):
            if looks[cell] != FADED and looks[cell] < MOVING:
                looks[cell] = look_of(canvas, adviser, cell)


def look_of(canvas: "Canvas", adviser: "Adviser", cell: int) -> int:
    percent = adviser.percent(cell) if cell == canvas.best_figure else adviser.figure(cell)
    if percent == 100:
        return COVERED + tiles.SURELY_MINED
    if percent == 0 and canvas.faces[cell] != FLAG:
        return COVERED + tiles.SURELY_SAFE
    return percent + 1
