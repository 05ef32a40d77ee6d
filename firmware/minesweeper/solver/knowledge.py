"""What is known of a position, and what one number or a pair of them adds to that."""

from minesweeper.core.cells import NEIGHBOURS, STRIDE
from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const
from minesweeper.solver.kernels import (
    MINE_WEIGHT,
    MINED,
    NUMBER,
    SAFE_WEIGHT,
    UNKNOWN,
    add_around,
    find_partner,
    load,
    select,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from minesweeper.solver.pace import Work
    from minesweeper.solver.workspace import Workspace


_PIECE = const(128)  # cells


class Knowledge:
    """A position, held in a workspace. Call `begin` first.

    faces: what the player sees. Only the numbers are evidence, and some layout must fit them.
    mines: how many the whole board has.
    """

    def __init__(self, workspace: "Workspace", faces: bytearray, mines: int) -> None:
        self.state = workspace.state
        self.tally = workspace.tally
        self.roles = workspace.roles
        self.faces = faces
        self.mines = mines

    def begin(self) -> "Work[None]":
        """Know only the faces, and the mines beside each number that has no other choice."""
        tally = self.tally
        load(self.state, tally, self.faces, 0)
        yield 40
        for number in self.listed(NUMBER):
            if tally[number] % MINE_WEIGHT == 0:
                self.state[number] = 0
                if tally[number]:
                    self.decide(self.around(number, UNKNOWN), MINE_WEIGHT)
                    yield 4

    def settle(self) -> "Work[None]":
        """Decide every cell that single numbers and pairs can."""
        before = -1
        while before != (unknown := self.count(SAFE_WEIGHT)):
            before = unknown
            yield 10
            for number in self.listed(NUMBER):
                tally = self.tally[number]
                if tally < MINE_WEIGHT or tally % MINE_WEIGHT == 0:
                    self.state[number] = 0
                    if tally:
                        weight = SAFE_WEIGHT if tally < MINE_WEIGHT else MINE_WEIGHT
                        self.decide(self.around(number, UNKNOWN), weight)
                        yield 4
                    continue
                for first, second in self.pairs_with(number, number):
                    self.decide(self.own_cells(first, second), MINE_WEIGHT)
                    self.decide(self.own_cells(second, first), SAFE_WEIGHT)
                    yield 8
                yield 3

    def decide(self, cells: "Sequence[int]", weight: int) -> None:
        """Take these unknown cells to be mines, or to be safe."""
        for cell in cells:
            self.state[cell] = MINED if weight == MINE_WEIGHT else 0
            add_around(self.tally, cell, -weight)

    def undecide(self, cell: int) -> None:
        add_around(self.tally, cell, MINE_WEIGHT if self.state[cell] else SAFE_WEIGHT)
        self.state[cell] = SAFE_WEIGHT

    def count(self, bit: int) -> int:
        return select(CELLS, self.state, bit, bit)

    def listed(self, bit: int) -> "Sequence[int]":
        """Every cell that has this bit in its state."""
        return CELLS[: self.count(bit)]

    def unknown(self) -> "Iterator[int]":
        """The unknown cells. They can be most of a board, so they are held in small pieces."""
        count = self.count(SAFE_WEIGHT)
        for piece in [CELLS[at : min(at + _PIECE, count)] for at in range(0, count, _PIECE)]:
            yield from piece

    def unknown_at_once(self) -> "Sequence[int]":
        """The same with no copy, for a loop that neither pauses nor lists any other cells."""
        return memoryview(CELLS)[: self.count(SAFE_WEIGHT)]

    def around(self, cell: int, bits: int) -> list[int]:
        """The neighbours that have one of these bits in their state."""
        state = self.state
        found = []
        for step in NEIGHBOURS:  # a comprehension would leave a closure on the heap at each call
            if state[cell + step] & bits:
                found.append(cell + step)
        return found

    def own_cells(self, number: int, other: int) -> list[int]:
        """The unknown cells of one number that the other does not touch."""
        return [cell for cell in self.around(number, UNKNOWN) if cell - other not in NEIGHBOURS]

    def pairs_with(self, number: int, after: int) -> "Iterable[tuple[int, int]]":
        """Pairs of this number and another that lies beyond cell `after`.

        The first of a pair must put as many mines beside the second as the second needs. So the
        second's own cells are safe, and the first's own cells are mines.
        """
        # Most numbers have no partner, and a generator would cost time and heap.
        has_partner = find_partner(self.state, self.tally, number, after)
        return self._pairs_with(number, after) if has_partner else ()

    def _pairs_with(self, number: int, after: int) -> "Iterator[tuple[int, int]]":
        tally = self.tally
        while tally[number] >= MINE_WEIGHT:
            after = abs(find_partner(self.state, tally, number, after))
            if not after:
                return
            if tally[after] >= MINE_WEIGHT:
                surplus = tally[number] // MINE_WEIGHT - tally[after] // MINE_WEIGHT
                fills = surplus == len(self.own_cells(number, after))
                yield (number, after) if fills else (after, number)


def distance(cell: int, other: int) -> int:
    """In steps along rows and columns."""
    return abs(cell % STRIDE - other % STRIDE) + abs(cell // STRIDE - other // STRIDE)
