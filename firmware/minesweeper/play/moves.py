"""The moves of the game in play, each with its time.

Every click is a move. One that changed something is listed as what it did, from REVEAL to CLEAR.
One that changed nothing is listed as DIG or MARK: it counts as a click, and must never be played.

A move is three bytes, as it is stored: 10 bits of cell, 3 of move, and 11 of ticks since the one
before. Filler goes before a move that took longer than that, and has only ticks.
"""

from struct import pack_into

from minesweeper.core.game import CLEAR
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator

MOVE_BYTES = const(3)
UNCOUNTED = const(0xFFFF)  # as a number of clicks or of mistakes

_PIECE_BYTES = const(2016)  # 672 moves, which are enough for nearly every game
_TICK_MS = const(10)
_MOST_TICKS = const(0x7FF)
_FILLER = const(7)  # its cell holds the high bits of its ticks
_MOST_FILLED = const(0x1FFFFF)  # nearly six hours


class MoveList:
    """It holds `size` bytes of moves, and has room for `most_bytes`. `is_cut` means that later ones
    are missing. Only a very long game takes more memory than the list starts with.

    clicks: how many moves there have been, with any that are missing.
    """

    def __init__(self, room: int, take: "Callable[[int], bytearray]" = bytearray) -> None:
        self.most_bytes = MOVE_BYTES * room
        self._pieces = [take(_PIECE_BYTES)]
        self.clear()

    def clear(self) -> None:
        del self._pieces[1:]
        self.size = self.clicks = self.ticks = 0
        self.is_cut = False

    def add(self, move: int, cell: int, elapsed_ms: int) -> None:
        self.clicks += self.clicks < UNCOUNTED
        wait = elapsed_ms // _TICK_MS - self.ticks
        while wait > _MOST_TICKS:
            filled = min(wait, _MOST_FILLED)
            self._put(filled >> 11 | _FILLER << 10, filled)
            wait -= filled
        self._put(cell | move << 10, wait if wait > 0 else 0)

    def cut_short(self) -> None:
        """The game goes on by moves that are not known."""
        self.is_cut = True
        self.clicks = UNCOUNTED

    def drop_last(self) -> None:
        self.clicks -= 0 < self.clicks < UNCOUNTED
        if self.size and not self.is_cut:
            self.size -= MOVE_BYTES
            piece = self._pieces[self.size // _PIECE_BYTES]
            at = self.size % _PIECE_BYTES
            self.ticks -= piece[at + 1] >> 5 | piece[at + 2] << 3

    def stored(self) -> "list[memoryview]":
        """The moves as they are saved, in pieces."""
        starts = range(0, self.size, _PIECE_BYTES)
        return [memoryview(self._pieces[at // _PIECE_BYTES])[: self.size - at] for at in starts]

    def add_stored(self, stored: bytes) -> None:
        """The caller sets `clicks`, `is_cut` and `ticks` afterwards."""
        while stored:
            at = self.size % _PIECE_BYTES
            part, stored = stored[: _PIECE_BYTES - at], stored[_PIECE_BYTES - at :]
            self._last_piece()[at : at + len(part)] = part
            self.size += len(part)

    def __iter__(self) -> "Iterator[tuple[int, int, int]]":
        return moves_in(self.stored())

    def _last_piece(self) -> bytearray:
        if self.size == len(self._pieces) * _PIECE_BYTES:
            self._pieces.append(bytearray(_PIECE_BYTES))
        return self._pieces[self.size // _PIECE_BYTES]

    def _put(self, what: int, wait: int) -> None:
        size = self.size
        if self.is_cut or size == self.most_bytes:
            self.is_cut = True
            return
        try:
            at = size % _PIECE_BYTES
            piece = self._pieces[size // _PIECE_BYTES] if at else self._last_piece()
            pack_into("<HB", piece, at, what | (wait & 7) << 13, wait >> 3 & 255)
            self.ticks += wait
            self.size = size + MOVE_BYTES
        except MemoryError:  # the move has been made, so the list must say that it lacks it
            self.is_cut = True


def moves_in(pieces: "Iterable[Iterable[int]]") -> "Iterator[tuple[int, int, int]]":
    """Each move, its cell, and the game's clock then, in milliseconds."""
    ticks = bits = shift = 0
    for piece in pieces:
        for byte in piece:
            bits |= byte << shift
            shift += 8
            if shift == 8 * MOVE_BYTES:
                cell = bits & 1023
                move = bits >> 10 & 7
                ticks += bits >> 13
                if move == _FILLER:
                    ticks += cell << 11
                else:
                    yield move, cell, ticks * _TICK_MS
                bits = shift = 0


def changes_in(pieces: "Iterable[Iterable[int]]") -> "Iterator[tuple[int, int, int]]":
    """As `moves_in`, without the clicks that changed nothing."""
    return (move for move in moves_in(pieces) if move[0] <= CLEAR)
