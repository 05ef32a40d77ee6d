"""Why a cell that only the odds show to be certain is so: suppose not, and see what breaks."""

from minesweeper.core.cells import GRID_SIZE
from minesweeper.core.viper import const
from minesweeper.solver import advice
from minesweeper.solver.advice import Advice
from minesweeper.solver.frontier import Frontier
from minesweeper.solver.kernels import MINE_WEIGHT, MINED, NUMBER, SAFE_WEIGHT, UNKNOWN
from minesweeper.solver.knowledge import distance
from minesweeper.solver.pace import within
from minesweeper.solver.sweep import Layer
from minesweeper.solver.walk import Walker, numbers_in

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.solver.knowledge import Knowledge
    from minesweeper.solver.pace import Work

_PLAIN_WALK_BUDGET = const(400)  # for each cell
_TRYING_BUDGET = const(3000)
_SHORTENING_BUDGET = const(1200)
_CASES_BUDGET = const(1500)

_NEAR_NUMBERS = const(20)  # that a plain walk looks at
_SHORT_WALK = const(4)  # deductions. No other cell is tried after that
_MOST_ALIKE = const(24)  # cells that a hint marks


def prove(known: "Knowledge", kind: int, cells: "Sequence[int]") -> "Work[Advice]":
    """A hint about whichever of these cells is the easiest to explain.

    They must all be SAFE, or all be a MINE, as `kind` says, and no single number may show that.
    """
    hint = Advice(kind, advice.NO_LAYOUT_FITS, cells[0])
    for cell in cells:
        walker = Walker(known, nearest_numbers(known, cell)[:_NEAR_NUMBERS])
        yield 25
        walk = yield from walker.refute(cell, kind == advice.SAFE, 0, _PLAIN_WALK_BUDGET)
        if walk and (not hint.walk or len(walk) < len(hint.walk)):
            hint.cell = cell
            hint.walk = walk
        if 0 < len(hint.walk) <= _SHORT_WALK:
            break
    if not hint.walk:
        yield from _prove_by_counting(known, hint)
    if hint.walk:
        hint.proof = numbers_in(hint.walk)
    hint.cells = _alike(known, hint.cell)
    yield 30
    return hint


def breaks_numbers(known: "Knowledge", cell: int, weight: int) -> "Work[bool]":
    """Whether the numbers nearby rule out this cell's being a mine, or being safe.

    This can often be told on a board that is too hard to count as a whole.
    """
    known.decide((cell,), weight)
    tried = yield from within(_TRYING_BUDGET, try_layouts(known, nearest_numbers(known, cell)))
    known.undecide(cell)
    return bool(tried and tried[0])


def try_layouts(known: "Knowledge", numbers: "Sequence[int]") -> "Work[tuple[list[int], int, int]]":
    """Some of these numbers that cannot all be right, or else the fewest and most mines."""
    frontier = Frontier(known, numbers)
    fewest = most = 0
    for number in numbers:
        if frontier.is_waiting(number):
            waiting = [other for other in numbers if frontier.is_waiting(other)]
            layer = Layer()
            for step in frontier.stretch(number):
                yield 10 + len(layer.advance(step)) // 2
                if not layer.states:
                    return [other for other in waiting if not frontier.is_waiting(other)], 0, 0
            fewest += min(layer.states)
            most += max(layer.states)
    return [], fewest, most + known.count(SAFE_WEIGHT) - len(frontier.cells)


def shorten(known: "Knowledge", clash: list[int]) -> "Work[None]":
    """Drop each number that these still cannot all be right without, the last first."""
    for dropped in clash[::-1]:
        if dropped in clash:
            rest = [number for number in clash if number != dropped]
            clash[:] = (yield from try_layouts(known, rest))[0] or clash


def _prove_by_counting(known: "Knowledge", hint: Advice) -> "Work[None]":
    # Counting outwards from the cell meets the trouble early, with few numbers involved.
    numbers = nearest_numbers(known, hint.cell)
    supposed = int(hint.kind == advice.SAFE)  # mines
    hint.left = known.mines - known.count(MINED)
    known.decide((hint.cell,), MINE_WEIGHT if supposed else SAFE_WEIGHT)
    tried = yield from within(_TRYING_BUDGET, try_layouts(known, numbers))
    clash, fewest, most = tried or ([], 0, GRID_SIZE)  # all the numbers and the count always do
    if clash:
        yield from within(_SHORTENING_BUDGET, shorten(known, clash))
    else:
        hint.reason = advice.COUNT_OF_MINES
        hint.needed = min(max(hint.left, supposed + fewest), supposed + most)
        apart, mines = numbers_apart(known, numbers)
        if apart and supposed + mines > hint.left:
            numbers = apart
            hint.apart = True
            hint.needed = supposed + mines
        yield 3 * len(numbers)
    known.undecide(hint.cell)
    hint.proof = clash or numbers
    for depth in (0, 1) if clash else ():
        if not hint.walk:
            walker = Walker(known, clash)
            hint.walk = yield from walker.refute(hint.cell, bool(supposed), depth, _CASES_BUDGET)


def numbers_apart(known: "Knowledge", numbers: "Sequence[int]") -> tuple[list[int], int]:
    """Some numbers that share no cell, and the mines that they need between them."""
    tally = known.tally
    apart = []
    taken: list[int] = []
    mines = 0
    # Those with the most mines to each cell go first.
    for _, number in sorted(
        [(tally[n] % MINE_WEIGHT - tally[n] // MINE_WEIGHT, n) for n in numbers]
    ):
        cells = known.around(number, UNKNOWN)
        if tally[number] >= MINE_WEIGHT and not any([cell in taken for cell in cells]):
            apart.append(number)
            taken += cells
            mines += tally[number] // MINE_WEIGHT
    return apart, mines


def nearest_numbers(known: "Knowledge", cell: int) -> list[int]:
    """The numbers that have unknown cells, nearest to this cell first."""
    numbers = [number for number in known.listed(NUMBER) if known.tally[number]]
    ordered = sorted([distance(cell, number) * GRID_SIZE + number for number in numbers])
    return [entry % GRID_SIZE for entry in ordered]


def _alike(known: "Knowledge", cell: int) -> list[int]:
    """This cell, and the others beside the very same numbers. What holds for one holds for all."""
    numbers = known.around(cell, NUMBER)
    cells = [cell]
    for other in known.around(numbers[0], UNKNOWN) if numbers else known.unknown():
        if len(cells) < _MOST_ALIKE and other != cell and known.around(other, NUMBER) == numbers:
            cells.append(other)
    return cells
