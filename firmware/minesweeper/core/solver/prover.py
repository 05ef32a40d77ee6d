"""Prove a cell safe, or a mine, by showing that no layout of the mines has it otherwise."""

from minesweeper.core.solver.knowledge import BLOCK, CELLS, NOTES, STATE, select
from minesweeper.core.solver.search import fit, list_frontier
from minesweeper.core.viper import const

_SAFE_WEIGHT = const(1)
_MINE_WEIGHT = const(16)
_NUMBER = const(2)
_LISTED = const(4)
_CAN_BE_SAFE = const(64)
_CAN_BE_MINE = const(128)
_CLOCK = const(0)
_COUNT_OBJECTED = const(1)
_FITS = const(0)
_IMPOSSIBLE = const(1)
_UNDECIDED = const(2)

_BUDGET = const(30_000)
_PROBE_STEPS = const(80)


class Prover:
    def __init__(self, mines: int) -> None:
        self.mines = mines
        self.safe = select(STATE, _SAFE_WEIGHT, _SAFE_WEIGHT) - mines
        self.unsure = False
        self.by_count = False
        self.proof: list[int] = []
        NOTES[_CLOCK] = NOTES[_COUNT_OBJECTED] = 0
        for index in range(select(STATE, _NUMBER, _NUMBER)):
            NOTES[CELLS[index]] = 0

    def find(self, weight: int, faces: bytearray, wanted: int, share: int = 1) -> int:
        seen = _CAN_BE_MINE if weight == _MINE_WEIGHT else _CAN_BE_SAFE
        end = _BUDGET // share
        for allowance in (600, end):
            self.unsure = False
            inland = 0
            for cell in range(33, 991):
                if STATE[cell] & (_SAFE_WEIGHT | seen) != _SAFE_WEIGHT:
                    continue
                if not wanted >> faces[cell] & 1:
                    continue
                for offset in BLOCK:
                    if STATE[cell - 33 + offset] & _NUMBER:
                        break
                else:
                    if inland:
                        continue
                    inland = cell
                began = NOTES[_CLOCK]
                if began >= end:
                    self.unsure = True
                    return 0
                outcome = self._suppose(cell, weight, 1, min(end, began + allowance))
                if outcome == _IMPOSSIBLE:
                    self.by_count = NOTES[_COUNT_OBJECTED] > began
                    numbers = range(select(STATE, _NUMBER, _NUMBER))
                    self.proof = [CELLS[i] for i in numbers if NOTES[CELLS[i]] > began]
                    return cell
                if outcome == _UNDECIDED:
                    self.unsure = True
            if not self.unsure:
                break
        return 0

    def _suppose(self, cell: int, weight: int, counting: int, deadline: int) -> int:
        count = list_frontier(cell, counting)
        NOTES[_CLOCK] += _PROBE_STEPS + count
        return fit(count, weight, self.mines, self.safe, deadline)
