"""Chooses the hint: the simplest step that makes progress, or else the best guess.

A player who flags mines is first shown any mine that the safe cell's proof rests on. A player who
does not is shown the safe cell at once. Flags choose among the things that are proven, and never
prove anything.
"""

from minesweeper.core.cells import BORDER, CLOSED, EXPLODED, FLAG, QUESTION
from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const
from minesweeper.solver import advice
from minesweeper.solver.advice import MINE, NOTHING_CERTAIN, SAFE, Advice, Odds
from minesweeper.solver.kernels import MINED, select
from minesweeper.solver.knowledge import Knowledge
from minesweeper.solver.pace import in_slices
from minesweeper.solver.reasons import FEW_MINES, NEEDS_A_PAIR, Reasons

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.solver.pace import Job, Work
    from minesweeper.solver.workspace import Workspace

# What counts against a cell, on the scale of reasons.py. So a wrong flag comes first.
_QUESTIONED = const(2)
_OUT_OF_VIEW = const(8)
_UNFLAGGED = const(16)

# A player who leaves more proven mines than this unflagged, for each flag, has no use for flags.
_STRAYS_A_FLAG = const(3)
_BUT_THE_MARK = const(13)  # the bits that CLOSED and QUESTION share
_BELOW_EIGHT = const(8)  # the bit that the faces 0 to 7 lack


def find_hint(
    workspace: "Workspace",
    faces: bytearray,
    mines: int,
    in_view: "Callable[[int], bool] | None" = None,
) -> "Job[Advice]":
    """It prefers a cell that is `in_view`. The other arguments are as for `Knowledge`."""
    hint = yield from hint_from(workspace, faces, mines, in_view)
    if not hint:
        from minesweeper.solver.odds import find_odds

        odds = yield from find_odds(workspace, faces, mines)
        hint = yield from hint_from(workspace, faces, mines, in_view, odds)
    assert hint
    return hint


def hint_from(
    workspace: "Workspace",
    faces: bytearray,
    mines: int,
    in_view: "Callable[[int], bool] | None" = None,
    odds: "Odds | None" = None,
) -> "Job[Advice | None]":
    """One try at `find_hint`. Most hints need no odds, and one that lacks them is None."""

    def cost(cell: int) -> int:
        face = faces[cell]
        marking = 0 if face == FLAG else _UNFLAGGED + _QUESTIONED * (face == QUESTION)
        return marking + (_OUT_OF_VIEW if in_view and not in_view(cell) else 0)

    known = Knowledge(workspace, faces, mines)
    return in_slices(workspace, lambda: _hint(Reasons(known, cost), odds))


def _hint(reasons: Reasons, odds: "Odds | None") -> "Work[Advice | None]":
    known = reasons.known
    faces = known.faces
    if not (select(CELLS, faces, _BELOW_EIGHT, 0) or _count(faces, 8)):
        return Advice(NOTHING_CERTAIN, advice.FIRST_DIG_IS_SAFE)
    flags = CELLS[: _count(faces, FLAG)]
    closed = len(flags) + select(CELLS, faces, _BUT_THE_MARK, CLOSED)
    if closed == known.mines or _count(faces, EXPLODED):
        return Advice(NOTHING_CERTAIN, advice.GAME_OVER)
    yield 15
    yield from known.begin()
    proven_flags = sum([known.state[cell] == MINED for cell in flags])
    yield from reasons.search(NEEDS_A_PAIR + (_UNFLAGGED if proven_flags == len(flags) else 0))

    hint = reasons.best
    if not hint:
        if not odds:
            return None
        hint = yield from reasons.by_the_odds(SAFE, odds.chances)
    strays = reasons.strays()
    most_strays = min(FEW_MINES, _STRAYS_A_FLAG * len(flags))
    uses_flags = 0 < len(flags) < known.mines and len(strays) <= most_strays
    if hint and (faces[hint.cell] == FLAG or not uses_flags):
        if faces[hint.cell] == FLAG and hint is reasons.best:
            hint.rests_on = reasons.mines_used(hint)  # or why believe the other flags?
        hint = yield from reasons.with_grounds(hint)
    elif uses_flags:
        hint = yield from _simplest(reasons, hint and reasons.first_step(hint), strays)
        if odds and not hint:
            hint = yield from reasons.by_the_odds(MINE, odds.chances)
    if not hint:
        assert odds
        from minesweeper.solver.guess import find_guess

        def cost(cell: int) -> int:
            return reasons.cost(cell) + (2 * _UNFLAGGED if faces[cell] == FLAG else 0)

        return (yield from find_guess(known, odds, cost))
    if hint.kind == SAFE and faces[hint.cell] != CLOSED:
        hint.kind = advice.WRONG_FLAG
    return hint


def _count(faces: bytearray, face: int) -> int:
    """How many cells have this face. They are listed in CELLS."""
    return select(CELLS, faces, BORDER, face)


def _simplest(reasons: Reasons, hint: "Advice | None", strays: list[int]) -> "Work[Advice | None]":
    """A mine that leads nowhere is the hint when it is all there is, or easier to see."""

    def rank(given: Advice) -> tuple[bool, int]:
        return reasons.cost(given.cell) >= _UNFLAGGED + _OUT_OF_VIEW, len(given.proof)

    if not hint or rank(hint) > (False, 1):
        for cell in strays:
            stray = reasons.first_step(reasons.mine_hint(cell))
            if not hint or rank(stray) < rank(hint):
                hint = stray
            yield 12
    return hint
