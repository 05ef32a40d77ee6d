"""Games under way, from pictures and IDs, and advice by column and row."""

from array import array

from minesweeper.core.cells import CLOSED, FLAG, QUESTION, cell_at, column_of, row_of
from minesweeper.core.game import Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid

FACES = {"o": 0, ".": CLOSED, "*": CLOSED, "F": FLAG, "f": FLAG, "?": QUESTION}


def position(picture, game=None):
    """o open, . closed, * mine, F flagged mine, f wrong flag, ? question on a safe cell."""
    rows = picture.split()
    signs = {cell_at(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    mines = array("H", [cell for cell, sign in signs.items() if sign in "*F"])
    game = game or Game(Pcg32())
    game.new(len(rows[0]), len(rows), len(mines))
    game.lay(mines)
    faces = bytearray(game.faces)
    for cell, sign in signs.items():
        faces[cell] = FACES[sign]
    game.resume(faces, 0, 0)
    return game


def from_id(game_id):
    game = Game(Pcg32())
    gameid.start(game, gameid.parse(game_id))
    return game


def place(cell):
    return column_of(cell), row_of(cell)


def by_place(steps):
    return [(text, {place(cell): bits for cell, bits in drawn.items()}) for text, drawn in steps]
