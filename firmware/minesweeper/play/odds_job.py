"""Works out an `OddsView`, which can then stay on show without this code or the solver's."""

from minesweeper.core.cells import CLOSED, QUESTION
from minesweeper.core.kernels import touches_open
from minesweeper.core.viper import const
from minesweeper.play.odds_view import ON_FRONTIER, OddsView
from minesweeper.solver.advice import percent
from minesweeper.solver.knowledge import Knowledge
from minesweeper.solver.odds import work_out
from minesweeper.solver.pace import in_slices

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.solver.pace import Job, Work
    from minesweeper.solver.workspace import Workspace

_CELLS_A_SLICE = const(128)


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
                percents[cell] = figure + ON_FRONTIER
            else:
                if view.rest < 0:
                    view.rest = percent(odds.chances[cell])
                percents[cell] = figure = view.rest
            if figure < lowest:
                lowest = figure
        if cell % _CELLS_A_SLICE == 0:
            yield 40
    if 0 < lowest < 100:
        from minesweeper.solver.guess import find_guess  # now that the counting's memory is free

        view.best = (yield from find_guess(known, odds, lambda cell: faces[cell] != CLOSED)).cell
    return view
