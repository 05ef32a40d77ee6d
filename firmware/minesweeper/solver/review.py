"""Judges a dig by what could be known before it, whatever it then turned up."""

from minesweeper.core.cells import CLOSED, NEIGHBOURS, cells_of
from minesweeper.core.viper import const
from minesweeper.solver import guess, odds
from minesweeper.solver.pace import in_slices
from minesweeper.solver.rules import distance

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.solver.pace import Job, Work

SAFE_DIG = const(0)
FORCED_GUESS = const(1)
TOSS_UP = const(2)  # forced too: a 50/50 that nothing could resolve, whatever was safe elsewhere
NEEDLESS_GUESS = const(3)
PROVABLE_MINE = const(4)


class Judgement:
    """`risk` is the dig's, and `lowest` that of `safest`. Both are out of odds.CERTAIN."""

    def __init__(self, kind: int, risk: int, safest: int, lowest: int, exact: bool) -> None:
        self.kind = kind
        self.risk = risk
        self.safest = safest
        self.lowest = lowest
        self.exact = exact


def judge_dig(faces: bytearray, width: int, height: int, mines: int, cell: int) -> "Job[Judgement]":
    """`faces` are those before the move. A chord is judged by the riskiest cell that it opens."""
    return in_slices(_judge(faces, width, height, mines, cell))


def _judge(faces: bytearray, width: int, height: int, mines: int, cell: int) -> "Work[Judgement]":
    weighed = yield from odds.work_out(faces, width, height, mines)
    chances = weighed.chances
    if faces[cell] < CLOSED:
        opened = [cell + step for step in NEIGHBOURS if faces[cell + step] == CLOSED]
        cell = max(opened, key=lambda at: chances[at])
    risk = chances[cell]
    if not risk:
        return Judgement(SAFE_DIG, 0, cell, 0, True)
    closed = (at for at in cells_of(width, height) if faces[at] >= CLOSED)
    lowest, _, safest = min((chances[at], distance(at, cell), at) for at in closed)
    if risk == odds.CERTAIN:
        kind = PROVABLE_MINE
    elif weighed.exact and guess.is_toss_up(cell, faces, chances):
        kind = TOSS_UP
    else:
        kind = FORCED_GUESS if lowest else NEEDLESS_GUESS
    return Judgement(kind, risk, safest, lowest, weighed.exact)
