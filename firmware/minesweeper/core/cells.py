"""How a board is laid out in memory, and what a cell can show.

Every board lives in a 32 x 32 grid of bytes, inside a ring of BORDER cells, so a cell's eight
neighbours are always at the same offsets and no loop needs a bounds check.
"""

from minesweeper.core.viper import const

GRID_SIZE = const(1024)
NEIGHBOURS = (-33, -32, -31, -1, 1, 31, 32, 33)

# A cell's face is what the player sees. 0 to 8 are open cells, with that many mines around.
CLOSED = const(9)
FLAG = const(10)
QUESTION = const(11)
MINE = const(12)  # this and the next two appear only after a loss
EXPLODED = const(13)
WRONG_FLAG = const(14)
BORDER = const(15)


def cell_at(x: int, y: int) -> int:
    return (y << 5) + x + 33


def column_of(cell: int) -> int:
    return (cell & 31) - 1


def row_of(cell: int) -> int:
    return (cell >> 5) - 1
