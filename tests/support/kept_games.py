"""Whole games, played through a session, for the tests of history and playback."""

from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at, cells_of
from minesweeper.core.game import DIG, MARK, RUNNING
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play.session import Session


def settle(session):
    while session.job:
        session.work()
    return session


def careless_game(seed, size=(16, 16, 40), session=None):
    """Won by someone who knows the mines, and so often digs what could not be proven."""
    session = session or Session(Pcg32(str(seed).encode()))
    session.new(*size)
    game = session.game
    below = Pcg32(str(seed).encode()).below
    session.play(DIG, cell_at(size[0] // 2, size[1] // 2))
    while session.phase == RUNNING:
        session.advance(100 + below(900))
        edge = [
            cell
            for cell in cells_of(*size[:2])
            if game.faces[cell] == CLOSED
            and (not below(40) or any(game.faces[cell + step] < CLOSED for step in NEIGHBOURS))
        ]
        if edge:
            cell = edge[below(len(edge))]
            session.play(MARK if game.is_mine(cell) else DIG, cell)
    return session
