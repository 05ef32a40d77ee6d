"""Finds a 50/50: a guess that no way of playing could avoid."""

from minesweeper.core.cells import BORDER, NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.solver.advice import CERTAIN
from minesweeper.solver.kernels import MINE_WEIGHT, NUMBER, SAFE_WEIGHT, UNKNOWN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.solver.knowledge import Knowledge


def toss_up(known: "Knowledge", cell: int, chances: "Sequence[int]") -> list[int]:
    """The cells of a 50/50 that no other dig could ever tell anything about, this one first.

    The list is empty if this cell is in no such 50/50. The chances must be exact.
    """
    if chances[cell] != CERTAIN // 2:
        return []
    # A number with one mine in two cells puts them on opposite sides, and such numbers can chain.
    sides = {cell: 1}
    chain = [cell]
    for member in chain:  # which grows
        for number in known.around(member, NUMBER):
            if known.tally[number] == MINE_WEIGHT + SAFE_WEIGHT:
                for other in known.around(number, UNKNOWN):
                    if other not in sides:
                        sides[other] = -sides[member]
                        chain.append(other)
    if _look_alike(sides, known.faces, chances):
        return chain
    for twin in known.around(cell, UNKNOWN):
        if chances[twin] == CERTAIN // 2 and _look_alike({cell: 1, twin: -1}, known.faces, chances):
            return [cell, twin]
    return []


def _look_alike(sides: dict[int, int], faces: bytearray, chances: "Sequence[int]") -> bool:
    """Whether the count, and every number there could ever be, is the same for either side."""
    seen: dict[int, int] = {}
    for cell in sides:
        for step in NEIGHBOURS:
            near = cell + step
            if near not in sides and faces[near] != BORDER and chances[near] < CERTAIN:
                seen[near] = seen.get(near, 0) + sides[cell]
    return sum(sides.values()) == 0 and not any(seen.values())
