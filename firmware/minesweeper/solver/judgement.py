"""The judge's answer. It stays on show after the judge's code has gone, so it imports none."""

from minesweeper.core.cells import CLOSED, NEIGHBOURS
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.solver.advice import Advice


class Judgement:
    """Of a dig at `dug`, which opens the cells in `opened`. Chances are out of advice.CERTAIN.

    kind: one of those in judge.py.
    cell: the riskiest of those cells.
    risk: the chance that any of them is a mine.
    safest, lowest: a cell with the lowest chance on the board, and that chance.
    pair: for FIFTY_FIFTY, all of its cells.
    chances: those of every cell, while there is a lesson to be found from them.
    lesson: the proof that `safest` was safe, or for PROVABLE_MINE that `cell` was a mine. A chord
        can be sure to hit a mine with no one cell sure. Then it proves a flag wrong, if it can.
    """

    kind = 0
    risk = safest = lowest = 0
    exact = True
    is_mistake = False
    pair: "Sequence[int]" = ()
    chances: "Sequence[int]" = ()
    lesson: "Advice | None" = None

    def __init__(self, faces: bytearray, dug: int) -> None:
        self.dug = self.cell = dug
        self.opened = [dug]
        if faces[dug] < CLOSED:
            self.opened = [dug + step for step in NEIGHBOURS if faces[dug + step] == CLOSED]
