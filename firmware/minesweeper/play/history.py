"""The moves of the game in play, each with its time, in memory that is taken once."""

from array import array

from minesweeper.core.cells import GRID_SIZE
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

_TICK_MS = const(10)
_LONGEST_WAIT = const(0xFFFF)  # in ticks: 11 minutes. What is over goes to the next move


class History:
    """`count` moves are kept. Once there is no room, later ones are only counted, as `missed`."""

    def __init__(self, room: int) -> None:
        self._moves = array("H", bytes(2 * room))
        self._waits = array("H", bytes(2 * room))  # since the move before
        self.clear()

    def clear(self) -> None:
        self.count = self.missed = self._ticks = 0

    def add(self, move: int, cell: int, elapsed_ms: int) -> None:
        at = self.count
        if at == len(self._moves):
            self.missed += 1
            return
        self._moves[at] = move * GRID_SIZE + cell
        self._waits[at] = wait = min(elapsed_ms // _TICK_MS - self._ticks, _LONGEST_WAIT)
        self._ticks += wait
        self.count = at + 1

    def drop_last(self) -> None:
        if self.missed:
            self.missed -= 1
        elif self.count:
            self.count -= 1
            self._ticks -= self._waits[self.count]

    def __iter__(self) -> "Iterator[tuple[int, int, int]]":
        """Each move as in a move file, its cell, and the game's clock then, in milliseconds."""
        ticks = 0
        for at in range(self.count):
            ticks += self._waits[at]
            yield self._moves[at] // GRID_SIZE, self._moves[at] % GRID_SIZE, ticks * _TICK_MS
