"""Reads what savegame.py writes, or wrote in any earlier version."""

import struct
from array import array

from minesweeper.core.cells import CLOSED, FLAG, GRID_SIZE, NEIGHBOURS, cell_at, column_of, row_of
from minesweeper.core.game import DIG, LONGEST_MS, Game
from minesweeper.core.levels import check_size
from minesweeper.core.viper import const
from minesweeper.play.moves import MOVE_BYTES, UNCOUNTED, MoveList
from minesweeper.store.savegame import (
    ABOUT_MOVES,
    ABOUT_MOVES_SIZE,
    HEADER,
    HEADER_SIZE,
    MINE_BIT,
    NO_GUESS,
    PRACTICE,
    START_AT,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session


class Saved:
    """The parts of a payload of any version, which comes in pieces. Raises ValueError."""

    def __init__(self, first: bytes, *rest: bytes) -> None:
        _require(len(first) > HEADER_SIZE)
        end = HEADER_SIZE + (first[0] * first[1] + 1) // 2
        self.position = first[:end]
        self.moves = (first[end + ABOUT_MOVES_SIZE :],) + rest
        if len(first) == end:  # version 1, which has lost no dig only if it names no first one
            self.is_cut = any(first[START_AT : START_AT + 2])
            self._clicks, self._ticks = UNCOUNTED * self.is_cut, 0
        else:
            _require(len(first) >= end + ABOUT_MOVES_SIZE)
            self._clicks, self.is_cut, self._ticks = struct.unpack_from(ABOUT_MOVES, first, end)
            _require(sum(map(len, self.moves)) % MOVE_BYTES == 0 and self._ticks <= LONGEST_MS)

    def restore(self, game: Game) -> None:
        unpack(game, self.position)

    def resume(self, session: "Session", serial: int = 0) -> None:
        """Replace the session's game, or raise ValueError and leave it as it was."""
        _require(sum(map(len, self.moves)) <= session.moves.most_bytes)
        session.resume(self._restore_with_moves, serial)

    def _restore_with_moves(self, game: Game, moves: MoveList) -> None:
        self.restore(game)
        moves.clear()
        for piece in self.moves:
            moves.add_stored(piece)
        moves.clicks, moves.is_cut, moves.ticks = self._clicks, bool(self.is_cut), self._ticks


def unpack(game: Game, data: bytes) -> None:
    """Replace the game with a `Saved.position`, or raise ValueError and leave it as it was."""
    _require(len(data) > HEADER_SIZE)
    width, height, mines, traits, start, fatal, elapsed_ms = struct.unpack_from(HEADER, data)
    check_size(width, height, mines)
    _require(len(data) == HEADER_SIZE + (width * height + 1) // 2 and elapsed_ms <= LONGEST_MS)
    nibbles = bytearray(b"\xff" * GRID_SIZE)
    faces = bytearray(GRID_SIZE)
    laid = array("H")
    opened = flags = index = 0
    for y in range(height):
        for cell in range(cell_at(0, y), cell_at(width, y)):
            nibbles[cell] = nibble = data[HEADER_SIZE + (index >> 1)] >> (index & 1) * 4 & 15
            index += 1
            if not nibble:
                opened += 1
                continue
            if nibble >= MINE_BIT:
                _require(MINE_BIT < nibble < 8)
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
        game.lay(laid, start if traits & NO_GUESS else 0)
    game.practice = bool(traits & PRACTICE)
    if won:
        faces[start] = CLOSED
    game.resume(faces, start, elapsed_ms)
    last = start if won else fatal
    if last:
        game.play(DIG, column_of(last), row_of(last))


def _would_explode(nibbles: bytearray, cell: int) -> bool:
    closed_mine = MINE_BIT + 1
    if nibbles[cell]:
        return nibbles[cell] == closed_mine
    around = [nibbles[cell + step] for step in NEIGHBOURS if nibbles[cell + step] < 8]
    flags = sum(nibble & 3 == 2 for nibble in around)
    return closed_mine in around and flags == sum(nibble > MINE_BIT for nibble in around)


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("the saved game is damaged")
