"""A device without a screen: a game and its storage, in the current folder.

This runs on CPython and on MicroPython.
"""

import struct
from binascii import crc32

from minesweeper.config import reader as config
from minesweeper.core.cells import CLOSED, cell_at
from minesweeper.core.game import DIG, MARK
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play.records import Records
from minesweeper.play.session import Session
from minesweeper.store.opening import open_saves
from minesweeper.store.settings import ROWS
from minesweeper.store.storage import Storage

NAMES = ("game", "settings", "records", "calibration")
CALIBRATION = (1, 12, 5990, -1_200_000, 4360, -9, -1_050_000)


class Device:
    """Making one is a power-on."""

    def __init__(self, values=None, seed=b"saves"):
        self.session = Session(Pcg32(seed), Records())
        self.game = self.session.game
        values = values or config.complete(dict(config.defaults(), PANEL="ili9341"))
        self.storage = Storage(values, self.session)
        self.notices = self.storage.notices
        open_saves(self.storage, self.session)

    def save(self):
        while self.storage.save_one():
            pass

    def state(self):
        """All that the player would miss, by the name of its file."""
        game, storage, place = self.game, self.storage, self.storage.place
        board = [cell_at(x, y) for x, y in self.squares()]
        names = list(storage.settings.__dict__) + [row[0] for row in ROWS]
        return {
            "game": (
                (game.width, game.height, game.mines, game.state, game.flags, game.opened),
                (game.start, game.fatal, game.elapsed_ms, game.no_guess, game.practice),
                bytes(game.faces),
                [cell for cell in board if game.is_mine(cell)],
                (self.session.flag_mode, place.zoom == 1, place.overview),
                (place.scroll_x, place.scroll_y),
            ),
            "settings": {name.upper(): getattr(storage.settings, name) for name in names},
            "records": [
                storage.records.row(n % 3, n > 2) + [storage.records.helped(n % 3, n > 2)]  # noqa: RUF005
                for n in range(6)
            ],
            "calibration": storage.calibration,
        }

    def squares(self):
        return [(x, y) for y in range(self.game.height) for x in range(self.game.width)]

    def closed(self, mine):
        game = self.game
        return [
            (x, y)
            for x, y in self.squares()
            if game.faces[cell_at(x, y)] == CLOSED and game.is_mine(cell_at(x, y)) == mine
        ]

    def new(self, width=9, height=9, mines=10):
        self.session.new(width, height, mines)

    def play(self, move, x, y):
        self.session.play(move, cell_at(x, y))

    def start(self, *size):
        self.new(*size)
        self.play(DIG, 1, 1)
        self.game.advance(1500)

    def flag(self):
        self.play(MARK, *self.closed(True)[0])

    def win(self):
        for square in self.closed(False):
            self.play(DIG, *square)

    def lose(self):
        self.play(DIG, *self.closed(True)[0])

    def fill_every_file(self):
        self.storage.set_calibration(CALIBRATION)
        self.storage.settings.dark = True
        self.storage.settings.hold_ms = 450
        self.start()
        self.win()
        self.start()
        self.flag()
        self.session.set_flag_mode(True)
        self.storage.place.scroll_x = 37


def sealed(payload, version=1):
    data = b"MS" + bytes([version]) + payload
    return data + struct.pack("<I", crc32(data))


def read(name):
    with open("saves/" + name, "rb") as file:
        return file.read()


def write(name, data):
    with open("saves/" + name, "wb") as file:
        file.write(data)
