"""What one number, or a pair of them, proves about the cells around it."""

from minesweeper.core.cells import NEIGHBOURS, STRIDE
from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const
from minesweeper.solver.knowledge import (
    MINE_WEIGHT,
    MINED,
    NUMBER,
    SAFE_WEIGHT,
    STATE,
    TALLY,
    UNKNOWN,
    USER,
    add_around,
    find_partner,
    load,
    select,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from minesweeper.solver.pace import Work


def around(cell: int, bits: int) -> list[int]:
    """The neighbours that have one of these bits in STATE."""
    found = []
    for step in NEIGHBOURS:  # a comprehension would leave a closure on the heap at each call
        if STATE[cell + step] & bits:
            found.append(cell + step)
    return found


def distance(cell: int, other: int) -> int:
    """In steps along rows and columns."""
    return abs(cell % STRIDE - other % STRIDE) + abs(cell // STRIDE - other // STRIDE)


def listed(bit: int) -> "Sequence[int]":
    """Every cell that has this bit in STATE."""
    return CELLS[: select(STATE, bit, bit)]


def own_cells(number: int, other: int) -> list[int]:
    """The unknown cells of one number that the other does not touch."""
    return [cell for cell in around(number, UNKNOWN) if cell - other not in NEIGHBOURS]


def decide(cells: "Sequence[int]", weight: int) -> None:
    """Take these unknown cells to be mines, or to be safe."""
    for cell in cells:
        STATE[cell] = MINED if weight == MINE_WEIGHT else 0
        add_around(cell, -weight)


def begin(faces: bytearray) -> "Work[None]":
    """Know these faces, and the mines beside each number that has no other choice."""
    USER[0] = 0
    load(faces, 0)
    yield 40
    for number in listed(NUMBER):
        if TALLY[number] % MINE_WEIGHT == 0:
            STATE[number] = 0
            if TALLY[number]:
                decide(around(number, UNKNOWN), MINE_WEIGHT)
                yield 4


def pairs_with(number: int) -> "Iterator[tuple[int, int]]":
    """Pairs of this number and another, in which the first must share mines that fill the second.

    So the second's own cells are safe, and the first's own cells are mines.
    """
    partner = number
    while TALLY[number] >= MINE_WEIGHT:
        partner = abs(find_partner(number, partner))
        if not partner:
            return
        if TALLY[partner] >= MINE_WEIGHT:
            surplus = TALLY[number] // MINE_WEIGHT - TALLY[partner] // MINE_WEIGHT
            fills = surplus == len(own_cells(number, partner))
            yield (number, partner) if fills else (partner, number)


def settle() -> "Work[None]":
    """Decide every cell that single numbers and pairs can."""
    before = -1
    while before != (unknown := select(STATE, SAFE_WEIGHT, SAFE_WEIGHT)):
        before = unknown
        yield 10
        for number in listed(NUMBER):
            tally = TALLY[number]
            if tally < MINE_WEIGHT or tally % MINE_WEIGHT == 0:
                STATE[number] = 0
                if tally:
                    weight = SAFE_WEIGHT if tally < MINE_WEIGHT else MINE_WEIGHT
                    decide(around(number, UNKNOWN), weight)
                    yield 4
                continue
            for first, second in pairs_with(number):
                decide(own_cells(first, second), MINE_WEIGHT)
                decide(own_cells(second, first), SAFE_WEIGHT)
                yield 8
            yield 3
