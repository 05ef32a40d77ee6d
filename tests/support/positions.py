"""Games set up from pictures, and pictures of games. In the MicroPython subset."""

from array import array

from minesweeper.core.cells import cell_at, column_of, row_of
from minesweeper.core.game import Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.view import View

FACES = "012345678#F?*@X"  # then closed, flag, question, mine, exploded mine and wrong flag


def laid(layout):
    """A ready game, from rows separated by spaces in which `*` is a mine."""
    rows = layout.split()
    mines = [
        cell_at(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*"
    ]
    game = Game(Pcg32())
    game.new(len(rows[0]), len(rows), len(mines))
    game.lay(array("H", mines))
    return game


def picture(game):
    return " ".join(
        "".join(FACES[game.faces[cell_at(x, y)]] for x in range(game.width))
        for y in range(game.height)
    )


def mines_of(game):
    spots = ((x, y) for y in range(game.height) for x in range(game.width))
    return {spot for spot in spots if game.is_mine(cell_at(*spot))}


def spot_of(cell):
    return column_of(cell), row_of(cell)


class Witness(View):
    """Listens to everything that a game tells. `seen` has the state and picture at each event."""

    def __init__(self, game):
        self.game = game
        self.events = []
        self.seen = []
        game.view = self
        game.on_state = lambda state: self._hear("state", state)
        game.on_move = lambda move, cell: self._hear("move", move, spot_of(cell))

    def _hear(self, *event):
        self.events.append(event)
        self.seen.append((self.game.state, picture(self.game)))

    def heard(self, kind):
        return [event[1:] for event in self.events if event[0] == kind]

    def show_cells(self, cells, count):
        self._hear("cells", sorted(spot_of(cells[index]) for index in range(count)))

    def show_timer(self, seconds):
        self._hear("timer", seconds)

    def show_counter(self, mines_left, flash):
        self._hear("counter", mines_left, flash)

    def flash_cell(self, cell):
        self._hear("flash", spot_of(cell))

    def show_message(self, text):
        self._hear("message", text)
