"""A game as bytes: a header, four bits a cell, and from version 2 on its moves.

A lost game is kept as the position before the loss and the fatal cell, and is rebuilt by playing
that move, so that it can still be judged and taken back. restore.py reads it, and is a file of its
own because only the start-up and the history need that.
"""

import struct

from minesweeper.core.cells import CLOSED, cell_at
from minesweeper.core.game import LONGEST_MS, LOST, Game
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.store.files import Piece

VERSION = const(3)  # its moves include the clicks that changed nothing, which version 2's did not

HEADER = const("<BBHBHHI")  # width, height, mines, traits, start, fatal, elapsed ms
HEADER_SIZE = const(13)
START_AT = const(5)
NO_GUESS = const(1)
PRACTICE = const(2)
# A cell's low two bits are open (0), closed, flag or question, in the order of the faces.
MINE_BIT = const(4)
ABOUT_MOVES = const("<HBI")  # clicks, whether later moves are missing, ticks at the last one
ABOUT_MOVES_SIZE = const(7)


def pack(session: "Session", lead_ms: int = 0) -> "tuple[Piece, ...]":
    """The payload, whose moves begin at its second piece. The clock is stored `lead_ms` ahead."""
    moves = session.moves
    about = struct.pack(ABOUT_MOVES, moves.clicks, moves.is_cut, moves.ticks)
    return (_position(session.game, lead_ms) + about,) + tuple(moves.stored())


def _position(game: Game, lead_ms: int) -> bytes:
    faces = game.faces_before_loss if game.state == LOST else game.faces
    nibbles = bytearray((game.width * game.height + 1) // 2)
    index = 0
    for y in range(game.height):
        for cell in range(cell_at(0, y), cell_at(game.width, y)):
            face = faces[cell]
            if face >= CLOSED:
                nibble = face - 8 + MINE_BIT * game.is_mine(cell)
                nibbles[index >> 1] |= nibble << (index & 1) * 4
            index += 1
    traits = NO_GUESS * game.no_guess + PRACTICE * game.practice
    size = (game.width, game.height, game.mines)
    elapsed_ms = min(game.elapsed_ms + lead_ms, LONGEST_MS)
    return struct.pack(HEADER, *size, traits, game.start, game.fatal, elapsed_ms) + nibbles
