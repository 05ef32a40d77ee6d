"""Leads around a board that is too large to see at once, to wherever cells are still closed.

It reads only which cells are open or flagged, and no number, so it tells nothing about mines.
"""

from minesweeper.core.cells import CLOSED, GRID_SIZE, QUESTION, STRIDE, cell_at
from minesweeper.core.kernels import touches_open
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.core.game import Game

_INLAND = const(10_000)  # more than the square of any distance


class Jump:
    """It remembers what it has shown until the next dig, or it would swing between two places."""

    def __init__(self) -> None:
        self._seen = bytearray(GRID_SIZE // 8)
        self._opened = 0

    def next_stop(self, game: "Game", first: int, last: int) -> int:
        """The nearest unfinished cell outside the block in view, from corner `first` to `last`.

        That is a closed cell beside an open one, or any closed cell once those have run out.
        Returns 0 if there is none outside the block.
        """
        stop = self._nearest(game, first, last) if self._opened == game.opened else 0
        if not stop:
            self._opened = game.opened
            for at in range(len(self._seen)):
                self._seen[at] = 0
            stop = self._nearest(game, first, last)
        return stop

    def _nearest(self, game: "Game", first: int, last: int) -> int:
        faces = game.faces
        seen = self._seen
        left = first % STRIDE
        right = last % STRIDE
        best = lowest = 0
        has_edge = False
        for cell in range(cell_at(0, game.height)):
            if faces[cell] != CLOSED and faces[cell] != QUESTION:
                continue
            cost = 0 if touches_open(faces, cell) else _INLAND
            has_edge = has_edge or not cost
            if first <= cell <= last and left <= cell % STRIDE <= right:
                seen[cell >> 3] |= 1 << (cell & 7)
                continue
            if not seen[cell >> 3] >> (cell & 7) & 1:
                across = 2 * (cell % STRIDE) - left - right
                down = 2 * (cell // STRIDE) - first // STRIDE - last // STRIDE
                cost += across * across + down * down
                if not best or cost < lowest:
                    best = cell
                    lowest = cost
        return 0 if has_edge and lowest >= _INLAND else best
