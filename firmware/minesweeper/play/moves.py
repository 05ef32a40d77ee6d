"""The moves of the game in play, each with its time, in memory that is taken once.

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

_TICK_MS = const(10)
_MOST_TICKS = const(0x7FF)
_FILLER = const(7)  # its cell holds the high bits of its ticks
_MOST_FILLED = const(0x1FFFFF)  # nearly six hours


class MoveList:
    """The first `size` bytes of `data` are moves. `is_cut` means that later ones are missing.

    clicks: how many moves there have been, with any that are missing.
    """

    def __init__(self, room: int, take: "Callable[[int], bytearray]" = bytearray) -> None:
        self._most_bytes = MOVE_BYTES * room
        self.data = take(self._most_bytes)
        self.clear()

    def clear(self) -> None:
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
            self.ticks -= self.data[self.size + 1] >> 5 | self.data[self.size + 2] << 3

    def __iter__(self) -> "Iterator[tuple[int, int, int]]":
        return moves_in([memoryview(self.data)[: self.size]])

    def _put(self, what: int, wait: int) -> None:
        if self.is_cut or self.size == self._most_bytes:
            self.is_cut = True
            return
        pack_into("<HB", self.data, self.size, what | (wait & 7) << 13, wait >> 3 & 255)
        self.ticks += wait
        self.size += MOVE_BYTES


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
