"""The odds as every front end shows them: figures where they differ, and the rest said once."""

from minesweeper.core.cells import CLOSED, FLAG, QUESTION
from minesweeper.core.kernels import touches_open
from minesweeper.core.viper import const
from minesweeper.solver.advice import percent
from minesweeper.solver.guess import find_guess
from minesweeper.solver.knowledge import Knowledge
from minesweeper.solver.odds import work_out
from minesweeper.solver.pace import in_slices

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.solver.pace import Job, Work
    from minesweeper.solver.workspace import Workspace

_ON_FRONTIER = const(128)  # added to a percent
_CELLS_A_SLICE = const(128)


class OddsView:
    """The odds of one position. A percent of 0 or 100 is certain.

    rest: the percent of every closed cell that touches no number, or -1 if there is no such cell.
    best: the best guess, which wears the frame of marks.py. It is 0 if some cell is safe.
    exact: False if the percents are estimates.
    """

    def __init__(self, faces: bytearray, percents: bytearray, exact: bool) -> None:
        self._faces = faces
        self._percents = percents
        self.exact = exact
        self.rest = -1
        self.best = 0

    def percent(self, cell: int) -> int:
        """The chance of a mine under any closed cell, or -1 for an open one."""
        return self._percents[cell] % _ON_FRONTIER if self._faces[cell] >= CLOSED else -1

    def figure(self, cell: int) -> int:
        """The percent to draw on a cell, or -1 to draw the cell as it is.

        A flag on a proven mine has none. Nor has a doubtful cell away from the numbers.
        """
        figure = self.percent(cell)
        if figure == 100:
            return -1 if self._faces[cell] == FLAG else figure
        return figure if not figure or self._percents[cell] >= _ON_FRONTIER else -1

    def caption(self) -> str:
        """A few words to keep in sight beside the figures. They change with each dig."""
        about = "" if self.exact else "about "
        return f"Other cells: {about}{self.rest}%" if 0 < self.rest < 100 else ""

    def sentence(self) -> str:
        """What the figures mean."""
        text = "Each figure is the percent chance of a mine."
        if not self.exact:
            text = "There are too many layouts to count, so these odds are estimates."
        if self.caption():
            text += f" {self.caption()}."
        return text + " The framed cell is the best guess." * bool(self.best)


def view_odds(workspace: "Workspace", faces: bytearray, mines: int) -> "Job[OddsView]":
    """The view reads `faces` afresh, so flags may come and go under it."""
    return in_slices(workspace, lambda: _view(Knowledge(workspace, faces, mines)))


def _view(known: Knowledge) -> "Work[OddsView]":
    odds = yield from work_out(known)
    faces = known.faces
    percents = bytearray(len(odds.chances))
    view = OddsView(faces, percents, odds.exact)
    lowest = 100
    for cell in range(len(percents)):
        if CLOSED <= faces[cell] <= QUESTION:
            if touches_open(faces, cell):
                figure = percent(odds.chances[cell])
                percents[cell] = figure + _ON_FRONTIER
            else:
                if view.rest < 0:
                    view.rest = percent(odds.chances[cell])
                percents[cell] = figure = view.rest
            if figure < lowest:
                lowest = figure
        if cell % _CELLS_A_SLICE == 0:
            yield 40
    if 0 < lowest < 100:
        view.best = (yield from find_guess(known, odds, lambda cell: faces[cell] != CLOSED)).cell
    return view
