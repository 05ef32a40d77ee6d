"""Checks a position that came from no game. The rest of the solver needs some layout to fit."""

from minesweeper.core.cells import CLOSED, GRID_SIZE, NEIGHBOURS, QUESTION
from minesweeper.core.viper import const
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.kernels import MINE_WEIGHT, MINED, NUMBER, SAFE_WEIGHT, UNKNOWN, load
from minesweeper.solver.knowledge import Knowledge
from minesweeper.solver.pace import in_slices, within
from minesweeper.solver.proof import nearest_numbers, numbers_apart, shorten, try_layouts
from minesweeper.solver.sweep import Layer
from minesweeper.solver.walk import broken_by

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.solver.pace import Job, Work
    from minesweeper.solver.workspace import Workspace

# Why a position is impossible.
TOO_FEW_CELLS = const(0)  # the number touches fewer closed cells than it says
OVERFILLED = const(1)  # the other numbers force too many mines beside it
STARVED = const(2)  # or leave it too few cells
CLASHES = const(3)  # with the others that are listed
WRONG_COUNT = const(4)  # of mines. `nearest` is the nearest count that could fit

_BUDGET = const(50_000)  # well over what the odds may take, so this never gives up before they do
_NEAR_NUMBERS = const(12)


class Fault:
    """The first of `numbers` is one that cannot be met."""

    def __init__(self, why: int, numbers: "Sequence[int]" = (), nearest: int = 0) -> None:
        self.why = why
        self.numbers = numbers
        self.nearest = nearest


def find_fault(workspace: "Workspace", faces: bytearray, mines: int) -> "Job[Fault | None]":
    """A fault that it finds is certain. It may miss one if the layouts are too many to count."""
    return in_slices(workspace, lambda: _fault(Knowledge(workspace, faces, mines)))


def _fault(known: Knowledge) -> "Work[Fault | None]":
    faces = known.faces
    for cell in range(GRID_SIZE):
        if faces[cell] < CLOSED:
            closed = sum([CLOSED <= faces[cell + step] <= QUESTION for step in NEIGHBOURS])
            if closed < faces[cell]:
                return Fault(TOO_FEW_CELLS, (cell,))
    load(known.state, known.tally, faces, 0)
    fault = yield from _settle_with_care(known)
    if fault:
        return fault

    numbers = [number for number in known.listed(NUMBER) if known.tally[number]]
    counts = yield from within(_BUDGET, _counts_that_fit(known, numbers))
    if counts is None:  # then look at each neighbourhood, and bound the count
        for number in numbers:
            tried = yield from within(
                _BUDGET, try_layouts(known, nearest_numbers(known, number)[:_NEAR_NUMBERS])
            )
            if tried and tried[0]:
                return (yield from _clash(known, tried[0]))
        counts = range(numbers_apart(known, numbers)[1], known.count(SAFE_WEIGHT) + 1)
    elif not counts:
        return (yield from _clash(known, (yield from try_layouts(known, numbers))[0]))
    proven = known.count(MINED)
    nearest = proven + min(counts, key=lambda count: abs(proven + count - known.mines))
    return None if nearest == known.mines else Fault(WRONG_COUNT, (), nearest)


def _settle_with_care(known: Knowledge) -> "Work[Fault | None]":
    """As `Knowledge.settle`, but it stops at a cell that two numbers disagree on."""
    before = -1
    while before != (unknown := known.count(SAFE_WEIGHT)):
        before = unknown
        for number in known.listed(NUMBER):
            tally = known.tally[number]
            mines: list[int] = []
            safe: list[int] = []
            if tally < MINE_WEIGHT:
                safe = known.around(number, UNKNOWN)
            elif tally % MINE_WEIGHT == 0:
                mines = known.around(number, UNKNOWN)
            else:
                for first, second in known.pairs_with(number, number):
                    mines, safe = known.own_cells(first, second), known.own_cells(second, first)
                    break
            for cell in mines + safe:
                broken = broken_by(known, cell, cell in mines)
                if broken:
                    return Fault(OVERFILLED if cell in mines else STARVED, (broken,))
                known.decide((cell,), MINE_WEIGHT if cell in mines else SAFE_WEIGHT)
            yield 3
    return None


def _counts_that_fit(known: Knowledge, numbers: list[int]) -> "Work[Sequence[int]]":
    """Every count of mines that the unknown cells could hold, in order."""
    frontier = Frontier(known, numbers)
    counts = {0}
    for number in numbers:
        if frontier.is_waiting(number):
            layer = Layer()
            for step in frontier.stretch(number):
                yield 10 + len(layer.advance(step)) // 2
                if not layer.states:
                    return ()
            counts = {count + more for count in counts for more in layer.states}
    inland = known.count(SAFE_WEIGHT) - len(frontier.cells)
    return sorted({count + more for count in counts for more in range(inland + 1)})


def _clash(known: Knowledge, numbers: list[int]) -> "Work[Fault]":
    yield from within(_BUDGET, shorten(known, numbers))
    return Fault(CLASHES, numbers)
