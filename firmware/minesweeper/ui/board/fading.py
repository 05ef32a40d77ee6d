"""Keeps finished numbers faded. It is loaded only while that option is on."""

from array import array

from minesweeper.core.cells import GRID_SIZE, NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.gfx.canvas import FADED
from minesweeper.play.finished import is_finished

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.gfx.canvas import Canvas


class Fading:
    def __init__(self, canvas: "Canvas") -> None:
        self._canvas = canvas
        self._one_cell = array("H", [0])

    def everywhere(self) -> None:
        for cell in range(GRID_SIZE):
            self._update(cell)

    def around(self, cells: "Sequence[int]", count: int) -> None:
        for index in range(count):
            self._update(cells[index])
            for step in NEIGHBOURS:
                self._update(cells[index] + step)

    def _update(self, cell: int) -> None:
        canvas = self._canvas
        if is_finished(canvas.faces, cell) != (canvas.looks[cell] == FADED):
            canvas.looks[cell] = 0 if canvas.looks[cell] == FADED else FADED
            self._one_cell[0] = cell
            canvas.damage_cells(self._one_cell, 1)
