"""How a board is laid out in memory, and what a cell can show.

Every board lives in a 32 x 32 grid of bytes, inside a ring of BORDER cells, so a cell's eight
neighbours are always at the same offsets and no loop needs a bounds check.
"""

from array import array

from minesweeper.core.viper import const

GRID_SIZE = const(1024)
STRIDE = const(32)  # from a cell to the one below it
DIAGONAL = const(STRIDE + 1)  # to the one below and to the right, and so the index of cell 0,0
NEIGHBOURS = (-DIAGONAL, -STRIDE, 1 - STRIDE, -1, 1, STRIDE - 1, STRIDE, DIAGONAL)

# A cell's face is what the player sees. 0 to 8 are open cells, with that many mines around.
CLOSED = const(9)
FLAG = const(10)
QUESTION = const(11)
MINE = const(12)  # this and the next two appear only after a loss
EXPLODED = const(13)
WRONG_FLAG = const(14)
BORDER = const(15)


def cell_at(x: int, y: int) -> int:
    return y * STRIDE + x + DIAGONAL


def column_of(cell: int) -> int:
    return cell % STRIDE - 1


def row_of(cell: int) -> int:
    return cell // STRIDE - 1


def cells_of(width: int, height: int) -> "array[int]":
    """Every cell of a board, row by row."""
    return array("H", (cell_at(x, y) for y in range(height) for x in range(width)))
