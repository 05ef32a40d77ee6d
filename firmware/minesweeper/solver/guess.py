"""Where nothing is safe: which cell to dig, and whether a guess could ever have been avoided."""

from minesweeper.core.cells import BORDER, NEIGHBOURS
from minesweeper.core.viper import const, micropython, ptr8, ptr16
from minesweeper.solver import frontier, rules
from minesweeper.solver.knowledge import (
    BLOCK,
    MINE_WEIGHT,
    NOTES,
    NUMBER,
    SAFE_WEIGHT,
    STATE,
    TALLY,
    UNKNOWN,
)
from minesweeper.solver.odds import CERTAIN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minesweeper.solver.pace import Work

# Viper folds only a module's own constants, so these repeat those of other modules.
_STRIDE = const(32)
_DIAGONAL = const(_STRIDE + 1)
_UNKNOWN = const(17)
_CERTAIN = const(10_000)

# Risks, out of CERTAIN, that were tuned by playing.
_MOST_EXTRA_RISK = const(500)  # over that of the safest cell
_WORTH_OF_PROGRESS = const(800)


@micropython.viper
def _chance_clear(chances: object, cell: int, number: int) -> int:
    """Roughly the chance that a cell's doubtful neighbours are all safe, a number's aside."""
    state = ptr8(STATE)
    block = ptr8(BLOCK)
    chance = ptr16(chances)
    clear = _CERTAIN
    for side in range(9):
        near = cell - _DIAGONAL + block[side]
        offset = near + _DIAGONAL - number
        if number and 0 <= offset <= 2 * _DIAGONAL and offset & (_STRIDE - 1) <= 2:
            continue
        if near != cell and state[near] & _UNKNOWN and chance[near] < _CERTAIN:
            clear = clear * (_CERTAIN - chance[near]) // _CERTAIN
    return clear


def lowest_chance(chances: "Sequence[int]") -> int:
    return min(chances[cell] for cell in rules.listed(SAFE_WEIGHT))


def best_guess(chances: "Sequence[int]", lowest: int, cost: "Callable[[int], int]") -> "Work[int]":
    """The unknown cell with the best blend of low risk and likely progress. `cost` breaks ties.

    A dig makes progress if its number shows its neighbours to be safe. That is likelier where it
    touches all of another number's cells, since the mines in those are known and can be taken off.
    """
    riskiest = min(lowest + _MOST_EXTRA_RISK, CERTAIN - 1)
    frontier.fill(NOTES, UNKNOWN, 0)
    for number in rules.listed(NUMBER):
        if TALLY[number]:
            first = rules.around(number, UNKNOWN)[0]
            for cell in rules.around(first, UNKNOWN) + [first]:
                if chances[cell] <= riskiest and rules.own_cells(number, cell) in ([], [cell]):
                    NOTES[cell] = max(NOTES[cell], _chance_clear(chances, cell, number))
            yield 8
    best, best_score = 0, 2 * CERTAIN
    for cell in rules.listed(SAFE_WEIGHT):
        if chances[cell] <= riskiest:
            clear = max(NOTES[cell], _chance_clear(chances, cell, 0))
            if clear == CERTAIN:  # its number is known already, so it would tell nothing
                score = chances[cell] + _MOST_EXTRA_RISK
            else:
                score = chances[cell] - clear * _WORTH_OF_PROGRESS // CERTAIN
            if score < best_score or (score == best_score and cost(cell) < cost(best)):
                best, best_score = cell, score
            yield 1
    return best


def find_toss_up(
    faces: bytearray, chances: "Sequence[int]", cost: "Callable[[int], int]"
) -> "Work[int]":
    """The least costly cell of any toss-up, or 0."""
    best = 0
    for cell in rules.listed(SAFE_WEIGHT):
        if chances[cell] == CERTAIN // 2:
            if (not best or cost(cell) < cost(best)) and is_toss_up(cell, faces, chances):
                best = cell
            yield 15
    yield 30
    return best


def is_toss_up(cell: int, faces: bytearray, chances: "Sequence[int]") -> bool:
    """Whether a cell is part of a 50/50 that no other dig could ever tell anything about."""
    if chances[cell] != CERTAIN // 2:
        return False
    # A number with one mine in two cells puts them on opposite sides, and such numbers can chain.
    sides = {cell: 1}
    chain = [cell]
    for member in chain:  # which grows
        for number in rules.around(member, NUMBER):
            if TALLY[number] == MINE_WEIGHT + SAFE_WEIGHT:
                for other in rules.around(number, UNKNOWN):
                    if other not in sides:
                        sides[other] = -sides[member]
                        chain.append(other)
    twins = [near for near in rules.around(cell, UNKNOWN) if chances[near] == CERTAIN // 2]
    return _look_alike(sides, faces, chances) or any(
        _look_alike({cell: 1, twin: -1}, faces, chances) for twin in twins
    )


def _look_alike(sides: dict[int, int], faces: bytearray, chances: "Sequence[int]") -> bool:
    """Whether the count, and every number there could ever be, is the same for either side."""
    seen: dict[int, int] = {}
    for cell in sides:
        for step in NEIGHBOURS:
            near = cell + step
            if near not in sides and faces[near] != BORDER and chances[near] < CERTAIN:
                seen[near] = seen.get(near, 0) + sides[cell]
    return sum(sides.values()) == 0 and not any(seen.values())
