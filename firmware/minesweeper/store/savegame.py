"""A game as bytes: a header, four bits a cell, and from version 2 on its moves.

A lost game is kept as the position before the loss and the fatal cell, and is rebuilt by playing
that move, so that it can still be judged and taken back.
"""

import struct
from array import array

from minesweeper.core.cells import CLOSED, FLAG, GRID_SIZE, NEIGHBOURS, cell_at, column_of, row_of
from minesweeper.core.game import DIG, LONGEST_MS, LOST, Game
from minesweeper.core.levels import check_size
from minesweeper.core.viper import const
from minesweeper.play.moves import MOVE_BYTES, UNCOUNTED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session

VERSION = const(2)

_HEADER = const("<BBHBHHI")  # width, height, mines, traits, start, fatal, elapsed ms
_HEADER_SIZE = const(13)
_START_AT = const(5)
_NO_GUESS = const(1)
_PRACTICE = const(2)
# A cell's low two bits are open (0), closed, flag or question, in the order of the faces.
_MINE_BIT = const(4)
_ABOUT_MOVES = const("<HBI")  # clicks, whether later moves are missing, ticks at the last one
_ABOUT_MOVES_SIZE = const(7)


class Saved:
    """The parts of a payload of any version, which comes in pieces. Raises ValueError."""

    def __init__(self, first: bytes, *rest: bytes) -> None:
        _require(len(first) > _HEADER_SIZE)
        end = _HEADER_SIZE + (first[0] * first[1] + 1) // 2
        self.position = first[:end]
        self.moves = (first[end + _ABOUT_MOVES_SIZE :],) + rest
        if len(first) == end:  # version 1, which has lost no dig only if it names no first one
            self.is_cut = any(first[_START_AT : _START_AT + 2])
            self._clicks, self._ticks = UNCOUNTED * self.is_cut, 0
        else:
            _require(len(first) >= end + _ABOUT_MOVES_SIZE)
            self._clicks, self.is_cut, self._ticks = struct.unpack_from(_ABOUT_MOVES, first, end)
            _require(sum(map(len, self.moves)) % MOVE_BYTES == 0 and self._ticks <= LONGEST_MS)

    def resume(self, session: "Session", serial: int = 0) -> None:
        """Replace the session's game, or raise ValueError and leave it as it was."""
        moves = session.moves
        _require(sum(map(len, self.moves)) <= len(moves.data))
        session.resume(lambda game: unpack(game, self.position), serial)
        for piece in self.moves:
            moves.data[moves.size : moves.size + len(piece)] = piece
            moves.size += len(piece)
        moves.clicks, moves.is_cut, moves.ticks = self._clicks, bool(self.is_cut), self._ticks


def pack(session: "Session", lead_ms: int = 0) -> "tuple[bytes, memoryview]":
    """The payload, in two pieces. The clock is stored `lead_ms` ahead."""
    moves = session.moves
    about = struct.pack(_ABOUT_MOVES, moves.clicks, moves.is_cut, moves.ticks)
    return _position(session.game, lead_ms) + about, memoryview(moves.data)[: moves.size]


def _position(game: Game, lead_ms: int) -> bytes:
    faces = game.faces_before_loss if game.state == LOST else game.faces
    nibbles = bytearray((game.width * game.height + 1) // 2)
    index = 0
    for y in range(game.height):
        for cell in range(cell_at(0, y), cell_at(game.width, y)):
            face = faces[cell]
            if face >= CLOSED:
                nibble = face - 8 + _MINE_BIT * game.is_mine(cell)
                nibbles[index >> 1] |= nibble << (index & 1) * 4
            index += 1
    traits = _NO_GUESS * game.no_guess + _PRACTICE * game.practice
    size = (game.width, game.height, game.mines)
    elapsed_ms = min(game.elapsed_ms + lead_ms, LONGEST_MS)
    return struct.pack(_HEADER, *size, traits, game.start, game.fatal, elapsed_ms) + nibbles


def unpack(game: Game, data: bytes) -> None:
    """Replace the game with a `Saved.position`, or raise ValueError and leave it as it was."""
    _require(len(data) > _HEADER_SIZE)
    width, height, mines, traits, start, fatal, elapsed_ms = struct.unpack_from(_HEADER, data)
    check_size(width, height, mines)
    _require(len(data) == _HEADER_SIZE + (width * height + 1) // 2 and elapsed_ms <= LONGEST_MS)
    nibbles = bytearray(b"\xff" * GRID_SIZE)
    faces = bytearray(GRID_SIZE)
    laid = array("H")
    opened = flags = index = 0
    for y in range(height):
        for cell in range(cell_at(0, y), cell_at(width, y)):
            nibbles[cell] = nibble = data[_HEADER_SIZE + (index >> 1)] >> (index & 1) * 4 & 15
            index += 1
            if not nibble:
                opened += 1
                continue
            if nibble >= _MINE_BIT:
                _require(_MINE_BIT < nibble < 8)
                laid.append(cell)
            faces[cell] = 8 + (nibble & 3)
            flags += faces[cell] == FLAG
    _require(start < GRID_SIZE and fatal < GRID_SIZE and flags <= mines)
    _require(len(laid) == mines or not (laid or opened))
    won = opened == width * height - mines
    if opened:
        _require(nibbles[start] == 0)
    else:
        _require(elapsed_ms == 0 and (start == 0 or nibbles[start] < 8))
    if fatal:
        _require(not won and _would_explode(nibbles, fatal))

    game.new(width, height, mines)
    if laid:
        game.lay(laid, start if traits & _NO_GUESS else 0)
    game.practice = bool(traits & _PRACTICE)
    if won:
        faces[start] = CLOSED
    game.resume(faces, start, elapsed_ms)
    last = start if won else fatal
    if last:
        game.play(DIG, column_of(last), row_of(last))


def _would_explode(nibbles: bytearray, cell: int) -> bool:
    closed_mine = _MINE_BIT + 1
    if nibbles[cell]:
        return nibbles[cell] == closed_mine
    around = [nibbles[cell + step] for step in NEIGHBOURS if nibbles[cell + step] < 8]
    flags = sum(nibble & 3 == 2 for nibble in around)
    return closed_mine in around and flags == sum(nibble > _MINE_BIT for nibble in around)


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("the saved game is damaged")
