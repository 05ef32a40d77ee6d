"""Put the unknown cells beside numbers in an order that sweep.py can count them in.

Cells beside the very same numbers are alike, and form a group. Groups that numbers link together
form a stretch. Unknown cells beside no number are inland.
"""

from array import array
from struct import pack_into

from minesweeper.core.cells import GRID_SIZE, NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.solver.kernels import MINE_WEIGHT, UNKNOWN
from minesweeper.solver.pace import TooHard
from minesweeper.solver.sweep import MINES_BITS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from minesweeper.solver.knowledge import Knowledge
    from minesweeper.solver.sweep import Step

# What a cell or a number is to the frontier.
_WAITING_NUMBER = const(1)
_BEGUN_NUMBER = const(2)
_LISTED_CELL = const(4)

_MOST_BEGUN = const(14)  # the sweep would drown in states, so give up before trying
_MASKS = const(b"\x01\x01\x03\x03\x07\x07\x07\x07\x0f")  # of a field that can hold 0, 1, 2... mines


class Frontier:
    """Only these `numbers` count as evidence. A new frontier spoils the last one of its workspace.

    `cells` lists the cells of every group so far, in order, and `sizes` has each group's length.
    """

    def __init__(self, known: "Knowledge", numbers: "Sequence[int]") -> None:
        self.cells = array("H")
        self.sizes = bytearray()
        self._known = known
        self._roles = known.roles
        pack_into(f"{GRID_SIZE}s", self._roles, 0, b"")  # which zeroes it
        for number in numbers:
            if known.tally[number]:
                self._roles[number] = _WAITING_NUMBER

    def is_waiting(self, number: int) -> bool:
        """Whether this number has unknown cells, and is in no stretch so far."""
        return self._roles[number] == _WAITING_NUMBER

    def stretch(self, number: int) -> "Iterator[Step]":
        """The groups of a waiting number's stretch, as steps of the sweep.

        The sweep's work grows with the numbers that are begun and not finished, so the one with
        the fewest cells to go is always finished next.
        """
        roles = self._roles
        begun: list[list[int]] = []  # for each: its cells to go, its cell, its field's shift, mask
        while number:
            cells = [cell for cell in self._known.around(number, UNKNOWN) if not roles[cell]]
            touched = [self._numbers_at(cell) for cell in cells]
            for numbers in touched:
                size = 0
                for at in range(len(cells)):
                    if touched[at] == numbers and not roles[cells[at]]:
                        roles[cells[at]] = _LISTED_CELL
                        self.cells.append(cells[at])
                        size += 1
                if size:
                    self.sizes.append(size)
                    yield self._step(size, numbers, begun)
            number = min(begun, key=lambda entry: entry[0])[1] if begun else 0

    def _numbers_at(self, cell: int) -> list[int]:
        roles = self._roles
        found = []
        for step in NEIGHBOURS:
            if roles[cell + step] & (_WAITING_NUMBER | _BEGUN_NUMBER):
                found.append(cell + step)
        return found

    def _step(self, size: int, numbers: list[int], begun: list[list[int]]) -> "Step":
        opening = 0
        for number in numbers:
            if self._roles[number] == _WAITING_NUMBER:
                opening += self._begin(number, begun)
        change = 1
        limits = []
        for entry in begun[:]:
            if entry[1] in numbers:
                entry[0] -= size
                change -= 1 << entry[2]
                limits.append((entry[2], entry[3], entry[0]))
                if not entry[0]:
                    begun.remove(entry)
        ways = [1]
        for mines in range(size):
            ways.append(ways[-1] * (size - mines) // (mines + 1))
        return ways, opening, change, limits

    def _begin(self, number: int, begun: list[list[int]]) -> int:
        """Give a number the lowest free field of a state, and return its need in that field.

        Low fields keep a state small, and a small integer takes no room on the heap.
        """
        if len(begun) == _MOST_BEGUN:
            raise TooHard
        tally = self._known.tally[number]
        need = tally // MINE_WEIGHT
        taken = 0
        for entry in begun:
            taken |= entry[3] << entry[2]
        shift = MINES_BITS
        while taken >> shift & _MASKS[need]:
            shift += 1
        self._roles[number] = _BEGUN_NUMBER
        begun.append([need + tally % MINE_WEIGHT, number, shift, _MASKS[need]])
        return need << shift
