"""One small board, for the tests that play whole games through a front end."""

from minesweeper.core.cells import CLOSED, cell_at
from minesweeper.core.game import Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, movefile

WIDTH, HEIGHT = 8, 6
ID = "8x6:0,0,u000000240081"
MINES = [(2, 3), (5, 3), (0, 5), (7, 5)]
OPENING = [
    "        ",
    "        ",
    " 111111 ",
    " 1....1 ",
    "12....21",
    "........",
]

# Boards for advice.
PAIR = "5x4:2,3,u50000"  # two 1s prove that 2,0 is safe
TOSS_UP = "8x4:4,3,ua2200000"  # nothing can tell 0,0 from 1,0
# The start is 0,0 and only cells near it are safe. Nothing is known of the mine at 0,14.
FAR_MINE = f"4x30:0,0,u{'005' + '0' * 11 + '8':0<30}"
THREE_TICKS = f"4x30:0,0,u{'0200c':0<29}1"  # the first hint ticks 2,2 and 2,3 and 2,4


def rows_of(game):
    """The board as the ASCII terminal draws it."""
    return [
        "".join(" 12345678.F?*@X"[game.faces[cell_at(x, y)]] for x in range(game.width))
        for y in range(game.height)
    ]


def closed_safe_cells():
    game = Game(Pcg32())
    gameid.start(game, gameid.parse(ID))
    cells = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
    return [cell for cell in cells if game.faces[cell_at(*cell)] == CLOSED and cell not in MINES]


def replayed(text):
    """The last game of a move file, at its end."""
    game = Game(Pcg32())
    movefile.play(game, movefile.parse(text)[-1])
    return game
