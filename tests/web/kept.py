"""Storage as a player who has played for a while has it."""

import json

from minesweeper.core.cells import CLOSED, cell_at, cells_of
from minesweeper.core.game import DIG
from minesweeper.core.levels import LEVELS
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play.session import Session
from minesweeper.store import history

PREFIX = "minesweeper.history."


def beginner_wins(seconds):
    """The keys and values for a win in each of these times, oldest first."""
    stored = {}
    for number, time in enumerate(seconds, 1):
        session = Session(Pcg32(b"kept"))
        game = session.game
        session.new(*LEVELS[0])
        session.play(DIG, cell_at(4, 4))
        session.advance(1000 * time)
        for cell in cells_of(game.width, game.height):
            if game.faces[cell] == CLOSED and not game.is_mine(cell):
                session.play(DIG, cell)
        data = b"".join(history.game_in_play(session).pieces).hex()
        if number < len(seconds):  # one mistake, so that the page has only the last to count
            data = "000100" + data[6:]
        stored[f"{PREFIX}{number}-0-{1000 * time}"] = json.dumps({"version": 2, "data": data})
    return stored
