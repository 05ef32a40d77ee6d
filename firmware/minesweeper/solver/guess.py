"""Where nothing is safe: which cell to dig."""

from minesweeper.core.viper import const
from minesweeper.solver import advice
from minesweeper.solver.advice import CERTAIN, Advice
from minesweeper.solver.kernels import NUMBER, SAFE_WEIGHT, UNKNOWN
from minesweeper.solver.toss_up import toss_up

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minesweeper.solver.advice import Odds
    from minesweeper.solver.knowledge import Knowledge
    from minesweeper.solver.pace import Work

# Risks, out of CERTAIN, that were tuned by playing.
_MOST_EXTRA_RISK = const(500)  # over that of the safest cell
_WORTH_OF_PROGRESS = const(800)


def find_guess(known: "Knowledge", odds: "Odds", cost: "Callable[[int], int]") -> "Work[Advice]":
    """The best guess, where no cell is safe. Of equally good cells it takes the least costly."""
    chances = odds.chances
    lowest = min(chances[cell] for cell in known.unknown())
    yield known.count(SAFE_WEIGHT) // 8
    # A toss-up must be taken some time, and what it opens may spare another guess.
    cells: list[int] = []
    for cell in known.unknown() if odds.exact else ():
        if chances[cell] == CERTAIN // 2:
            if not cells or cost(cell) < cost(cells[0]):
                cells = toss_up(known, cell, chances) or cells
            yield 15
    if cells:
        hint = Advice(advice.GUESS, advice.TOSS_UP, cells[0])
        hint.cells = cells
    else:
        cell = yield from _best_guess(known, chances, lowest, cost)
        hint = Advice(advice.GUESS, advice.MUST_GUESS, cell)
    hint.chance = chances[hint.cell]
    hint.lowest = lowest
    hint.exact = odds.exact
    return hint


def _best_guess(
    known: "Knowledge", chances: "Sequence[int]", lowest: int, cost: "Callable[[int], int]"
) -> "Work[int]":
    """The unknown cell with the best blend of low risk and likely progress.

    A dig makes progress if its number shows its neighbours to be safe. That is likelier where it
    touches all of another number's cells, since the mines in those are known and can be taken off.
    """
    riskiest = min(lowest + _MOST_EXTRA_RISK, CERTAIN - 1)
    helped: dict[int, int] = {}  # the chance of progress, for the cells that a number helps so
    for number in known.listed(NUMBER):
        if known.tally[number]:
            its_cells = known.around(number, UNKNOWN)
            for cell in known.around(its_cells[0], UNKNOWN) + its_cells[:1]:
                if chances[cell] <= riskiest and known.own_cells(number, cell) in ([], [cell]):
                    clear = _chance_clear(known, chances, cell, its_cells)
                    helped[cell] = max(helped.get(cell, 0), clear)
            yield 8
    best, best_score = 0, 2 * CERTAIN
    for cell in known.unknown():
        if chances[cell] <= riskiest:
            clear = helped.get(cell) or _chance_clear(known, chances, cell, ())
            if clear == CERTAIN:  # its number is known already, so it would tell nothing
                score = chances[cell] + _MOST_EXTRA_RISK
            else:
                score = chances[cell] - clear * _WORTH_OF_PROGRESS // CERTAIN
            if score < best_score or (score == best_score and cost(cell) < cost(best)):
                best, best_score = cell, score
            yield 3
    return best


def _chance_clear(
    known: "Knowledge", chances: "Sequence[int]", cell: int, aside: "Sequence[int]"
) -> int:
    """Roughly the chance that a cell's doubtful neighbours are all safe, with some set aside."""
    clear = CERTAIN
    for near in known.around(cell, UNKNOWN):
        if chances[near] < CERTAIN and near not in aside:
            clear = clear * (CERTAIN - chances[near]) // CERTAIN
    return clear
