"""Prove a cell safe, or a mine, by showing that no layout of the mines has it otherwise.

Counting every layout takes too long, and is not needed: one layout that fits settles the question
for a cell, and at the same time for every other cell that it gives a value not seen before.
"""

from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const
from minesweeper.solver.knowledge import NOTES, STATE, select
from minesweeper.solver.search import fit, list_frontier

_SAFE_WEIGHT = const(1)
_MINE_WEIGHT = const(16)
_NUMBER = const(2)
_LISTED = const(4)
_CAN_BE_SAFE = const(64)
_CAN_BE_MINE = const(128)
_CLOCK = const(0)
_IMPOSSIBLE = const(1)
_UNDECIDED = const(2)

# In steps of the search. Other work is charged at what it takes on a Pico.
_BUDGET = const(38_000)
_FIRST_TRY = const(300)
_TIDYING = const(4000)
_LISTING = const(100)
_SCANNING = const(800)

_PLENTY = const(999)


class Prover:
    """Searches the position in STATE, in which `mines` are left to find, within one budget.

    After `find`, `unsure` says whether the budget left a cell open. If it found one, `proof` has
    the numbers that matter and `by_count` says whether the count of mines does too. That ends the
    prover's use, since STATE then holds no other numbers.
    """

    def __init__(self, faces: bytearray, mines: int, steps_used: int) -> None:
        self.faces = faces
        self.mines = mines
        self.safe = select(STATE, _SAFE_WEIGHT, _SAFE_WEIGHT) - mines
        self.unsure = False
        NOTES[_CLOCK] = min(steps_used, _BUDGET)
        NOTES[_SAFE_WEIGHT] = NOTES[_MINE_WEIGHT] = 0
        for index in range(select(STATE, _NUMBER, _NUMBER)):
            NOTES[CELLS[index]] = 0

    def find(self, weight: int, among: int, share: int) -> int:
        """A cell that cannot have this weight, or 0.

        `among` has a bit for each face worth trying. One `share` of the budget left may be used.
        """
        seen = _CAN_BE_MINE if weight == _MINE_WEIGHT else _CAN_BE_SAFE
        end = NOTES[_CLOCK] + (_BUDGET - NOTES[_CLOCK]) // share
        found = 0
        list_frontier(0, 1)
        # Short tries come first, so that one hard cell cannot hide an easy one.
        for allowance in (_FIRST_TRY, end):
            self.unsure = tried_inland = False
            NOTES[_CLOCK] += _SCANNING
            for cell in range(33, 991):
                if STATE[cell] & (_SAFE_WEIGHT | seen) != _SAFE_WEIGHT:
                    continue
                inland = not STATE[cell] & _LISTED  # next to no number, and so like all such cells
                if (inland and tried_inland) or not among >> self.faces[cell] & 1:
                    continue
                if NOTES[_CLOCK] >= end:
                    self.unsure = True
                    break
                outcome = self._suppose(cell, weight, True, allowance, end)
                if inland:
                    tried_inland = True
                    STATE[cell] ^= _LISTED
                if outcome == _UNDECIDED:
                    self.unsure = True
                elif outcome == _IMPOSSIBLE:
                    proof = self._objectors()
                    by_count = max(NOTES[_SAFE_WEIGHT], NOTES[_MINE_WEIGHT]) > self.began
                    if not found or len(proof) + by_count < len(self.proof) + self.by_count:
                        found = cell
                        self.proof: list[int] = proof
                        self.by_count: bool = by_count
                    allowance = _FIRST_TRY
            if found:
                self._tidy(found, weight)
            if found or not self.unsure or NOTES[_CLOCK] >= end:
                break
        return found

    def is_mine(self, cell: int) -> bool:
        return self._suppose(cell, _SAFE_WEIGHT, True, _TIDYING, 0xFFFF) == _IMPOSSIBLE

    def _suppose(self, cell: int, weight: int, counting: bool, allowance: int, end: int) -> int:
        count = list_frontier(cell, counting)
        NOTES[_CLOCK] = self.began = NOTES[_CLOCK] + _LISTING + count
        deadline = min(end, self.began + 2 * count + allowance)
        if counting:
            return fit(count, weight, self.mines, self.safe, deadline)
        return fit(count, weight, _PLENTY, _PLENTY, deadline)

    def _objectors(self) -> list[int]:
        """The numbers that refused a value in the last search. They alone would fail it again."""
        count = select(STATE, _NUMBER, _NUMBER)
        NOTES[_CLOCK] += _LISTING + count
        return [CELLS[index] for index in range(count) if NOTES[CELLS[index]] > self.began]

    def _tidy(self, cell: int, weight: int) -> None:
        """Drop from the proof whatever it holds without, as far as the time allows."""
        end = NOTES[_CLOCK] + _TIDYING
        for index in range(select(STATE, _NUMBER, _NUMBER)):
            if CELLS[index] not in self.proof:
                STATE[CELLS[index]] = 0
        if self.by_count:
            self.by_count = self._suppose(cell, weight, False, _FIRST_TRY, end) != _IMPOSSIBLE
        for number in self.proof[:]:
            if NOTES[_CLOCK] < end:
                STATE[number] = 0
                if self._suppose(cell, weight, self.by_count, _FIRST_TRY, end) == _IMPOSSIBLE:
                    self.proof.remove(number)
                else:
                    STATE[number] = _NUMBER
