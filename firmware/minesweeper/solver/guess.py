"""Where nothing is safe: which cell to dig, and whether a guess could ever have been avoided."""

from minesweeper.core.cells import BORDER, NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.solver import rules
from minesweeper.solver.knowledge import MINE_WEIGHT, NUMBER, SAFE_WEIGHT, TALLY, UNKNOWN
from minesweeper.solver.odds import CERTAIN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minesweeper.solver.pace import Work

# The risk worth taking for a cell that is sure to open its neighbours, out of CERTAIN.
_WORTH_OF_PROGRESS = const(1000)


def best_guess(chances: "Sequence[int]", cost: "Callable[[int], int]") -> "Work[int]":
    """The unknown cell with the best blend of low risk and likely progress. `cost` breaks ties."""
    cells = rules.listed(SAFE_WEIGHT)
    best = min(cells, key=lambda cell: chances[cell])
    riskiest = min(chances[best] + _WORTH_OF_PROGRESS // 2, CERTAIN - 1)
    lowest = CERTAIN
    yield len(cells) // 4
    for cell in cells:
        if chances[cell] <= riskiest:
            score = chances[cell] - _progress(cell, chances) * _WORTH_OF_PROGRESS // CERTAIN
            if score < lowest or (score == lowest and cost(cell) < cost(best)):
                best, lowest = cell, score
            yield 2
    return best


def _progress(cell: int, chances: "Sequence[int]") -> int:
    """Roughly the chance that a cell's number will show all its doubtful neighbours safe."""
    clear = CERTAIN
    for near in rules.around(cell, UNKNOWN):
        if chances[near] < CERTAIN:
            clear = clear * (CERTAIN - chances[near]) // CERTAIN
    return clear if clear < CERTAIN else 0  # with no such neighbour, it tells nothing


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
