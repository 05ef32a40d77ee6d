"""Judges a dig by what could be known before it, whatever it then turned up."""

from minesweeper.core.cells import CLOSED, NEIGHBOURS, QUESTION, cell_at
from minesweeper.core.viper import const
from minesweeper.solver import guess, odds, rules
from minesweeper.solver.knowledge import MINED, STATE, UNKNOWN
from minesweeper.solver.pace import in_slices

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.solver.pace import Job, Work

SAFE_DIG = const(0)
FORCED_GUESS = const(1)
TOSS_UP = const(2)  # forced too: a 50/50 that nothing could resolve, whatever was safe elsewhere
NEEDLESS_GUESS = const(3)  # this and the next are mistakes
PROVABLE_MINE = const(4)


class Judgement:
    """`risk` is that of `cell`, and `lowest` that of `safest`. Both are out of odds.CERTAIN."""

    def __init__(
        self, kind: int, cell: int, risk: int, safest: int, lowest: int, exact: bool
    ) -> None:
        self.kind = kind
        self.cell = cell
        self.risk = risk
        self.safest = safest
        self.lowest = lowest
        self.exact = exact


def judge_dig(
    faces: bytearray, width: int, height: int, mines: int, cell: int, proven: bytearray
) -> "Job[Judgement]":
    """`faces` are those before the move. A chord is judged by the riskiest cell that it opens.

    proven: a byte for each cell, set here for those found safe. They stay safe, so one grid that
        is passed along a game spares the solver most of its digs.
    """
    return in_slices(_judge(faces, width, height, mines, cell, proven))


def opened_by(cell: int, faces: bytearray) -> list[int]:
    if faces[cell] >= CLOSED:
        return [cell]
    return [cell + step for step in NEIGHBOURS if faces[cell + step] == CLOSED]


def _judge(
    faces: bytearray, width: int, height: int, mines: int, cell: int, proven: bytearray
) -> "Work[Judgement]":
    opened = opened_by(cell, faces)
    safe = Judgement(SAFE_DIG, cell, 0, cell, 0, True)
    if all(proven[at] for at in opened):
        return safe
    yield from rules.begin(faces)
    yield from rules.settle()
    for at in range(cell_at(0, height)):
        proven[at] |= not STATE[at] & (UNKNOWN | MINED)
    yield 70
    if all(proven[at] for at in opened):
        return safe

    weighed = yield from odds.weigh(width, height, mines)
    chances = weighed.chances
    cell = max(opened, key=lambda at: chances[at])
    risk = chances[cell]
    if not risk:
        return safe
    closed = (at for at in range(cell_at(0, height)) if CLOSED <= faces[at] <= QUESTION)
    lowest, _, safest = min((chances[at], rules.distance(at, cell), at) for at in closed)
    if risk == odds.CERTAIN:
        kind = PROVABLE_MINE
    elif weighed.exact and guess.is_toss_up(cell, faces, chances):
        kind = TOSS_UP
    else:
        kind = FORCED_GUESS if lowest else NEEDLESS_GUESS
    return Judgement(kind, cell, risk, safest, lowest, weighed.exact)
