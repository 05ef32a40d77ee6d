"""3BV: the fewest digs that clear a board without chording."""

from minesweeper.core import kernels
from minesweeper.core.cells import CLOSED, GRID_SIZE, cell_at
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.core.game import Game


def three_bv(game: "Game", left: bool = False, scratch: "bytearray | None" = None) -> int:
    """One dig for each region of zeros, and one for each safe cell that no such region opens.

    With `left`, only those that are not yet solved. A region is solved once all its zeros are open.
    `scratch` is a grid to work in, where the heap may have no room for another.
    """
    if not game.has_mines:
        return 0
    truth = game._truth
    faces = scratch or bytearray(GRID_SIZE)
    queue = kernels.CELLS
    kernels.close_all(faces, game.width, game.height)
    digs = game.width * game.height - game.mines
    for y in range(game.height):
        for cell in range(cell_at(0, y), cell_at(game.width, y)):
            if truth[cell] == 0 and faces[cell] == CLOSED:
                queue[0] = cell
                size = kernels.flood(faces, 1, truth, queue)
                digs -= size - 1
                if left and all(
                    truth[at] or game.faces[at] == 0 for at in memoryview(queue)[:size]
                ):
                    digs -= 1
    if left:
        for cell in range(cell_at(0, game.height)):
            digs -= faces[cell] == CLOSED and game.faces[cell] < CLOSED
    return digs
