"""Why a cell that only the odds show to be certain is so: suppose not, and see what breaks."""

from minesweeper.core.cells import GRID_SIZE
from minesweeper.core.viper import const
from minesweeper.solver import advice, frontier, rules, sweep
from minesweeper.solver.advice import Advice
from minesweeper.solver.knowledge import (
    MINE_WEIGHT,
    MINED,
    NUMBER,
    SAFE_WEIGHT,
    STATE,
    add_around,
    select,
)
from minesweeper.solver.pace import within

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.solver.pace import Work

_TRYING_BUDGET = const(3000)
_SHORTENING_BUDGET = const(900)


def prove(kind: int, cell: int, mines: int) -> "Work[Advice]":
    """A hint that this cell of STATE is SAFE, or a MINE, as exact odds have shown it to be."""
    numbers = rules.listed(NUMBER)
    hint = Advice(kind, advice.COUNT_OF_MINES, cell, numbers)
    hint.left = mines - select(STATE, MINED, MINED)
    weight = MINE_WEIGHT if kind == advice.SAFE else SAFE_WEIGHT
    rules.decide((cell,), weight)

    # Counting outwards from the cell meets the trouble early, with few numbers involved.
    nearest = sorted([rules.distance(cell, number) * GRID_SIZE + number for number in numbers])
    numbers = [entry % GRID_SIZE for entry in nearest]
    tried = yield from within(_TRYING_BUDGET, _try_layouts(numbers))
    proof, fewest, most = tried or ([], 0, GRID_SIZE)  # all the numbers and the count always do
    if proof:
        yield from within(_SHORTENING_BUDGET, _shorten(proof, numbers))
        hint.reason = advice.NO_LAYOUT_FITS
        hint.proof = proof[:1] + proof[:0:-1]  # the nearest, then the farthest
    else:
        supposed = int(weight == MINE_WEIGHT)
        hint.needed = min(max(hint.left, supposed + fewest), supposed + most)

    STATE[cell] = SAFE_WEIGHT
    add_around(cell, weight)
    return hint


def _try_layouts(numbers: "Sequence[int]") -> "Work[tuple[list[int], int, int]]":
    """Some of these numbers that cannot all be right, or else the fewest and most mines."""
    stretches = yield from frontier.line_up(numbers)
    fewest, most = 0, frontier.count_inland()
    for stretch in stretches:
        layer = {0: 1}
        met: list[int] = []
        for leader in stretch:
            layer = sweep.advance(layer, frontier.step_at(leader))
            met += rules.around(leader, NUMBER)
            yield 6 + len(layer)
            if not layer:
                return [number for number in numbers if number in met], 0, 0
        fewest += min(layer)
        most += max(layer)
    return [], fewest, most


def _shorten(proof: list[int], numbers: "Sequence[int]") -> "Work[None]":
    """Drop each number that the proof holds without, the farthest first."""
    for dropped in proof[::-1]:
        if dropped in proof:
            rest = [number for number in proof if number != dropped]
            for number in numbers:
                STATE[number] = NUMBER if number in rest else 0
            yield 10
            proof[:] = (yield from _try_layouts(rest))[0] or proof
