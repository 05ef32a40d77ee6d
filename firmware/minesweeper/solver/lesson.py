"""Chooses the proof that goes with the judgement of a dig."""

from minesweeper.core.cells import CLOSED, NEIGHBOURS, QUESTION
from minesweeper.core.viper import const
from minesweeper.solver.advice import CERTAIN, MINE, SAFE
from minesweeper.solver.kernels import MINED
from minesweeper.solver.knowledge import Knowledge, distance
from minesweeper.solver.reasons import Reasons

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.solver.advice import Advice
    from minesweeper.solver.pace import Work

_PER_STEP_AWAY = const(2)  # what counts against a safe cell, on the scale of reasons.py
_BESIDE_THE_POINT = const(100)


def find_lesson(
    known: Knowledge, chances: "Sequence[int]", dug: int, cell: int, is_sure: bool
) -> "Work[Advice | None]":
    """If the dig `is_sure` to hit a mine, why. Otherwise why a cell near it was safe.

    `cell` is the riskiest of those that the dig opens.
    """
    wanted = None
    if is_sure and chances[cell] < CERTAIN:
        # The chord's flags were in as much doubt as its cells, so look for one that was wrong.
        around = [dug + step for step in NEIGHBOURS]
        wanted = [at for at in around if CLOSED < known.faces[at] <= QUESTION and not chances[at]]
        if not wanted:
            return None

    def cost(at: int) -> int:
        is_unwanted = wanted and at not in wanted
        return _PER_STEP_AWAY * distance(at, cell) + (_BESIDE_THE_POINT if is_unwanted else 0)

    reasons = Reasons(known, cost)
    yield from known.begin()
    yield from reasons.search(0)
    lesson = reasons.best
    if wanted:
        if not (lesson and lesson.cell in wanted):
            lesson = yield from reasons.long_hint(SAFE, wanted)
    elif not is_sure:
        lesson = lesson or (yield from reasons.by_the_odds(SAFE, chances))
    elif known.state[cell] == MINED:
        lesson = reasons.mine_hint(cell)
    else:
        lesson = yield from reasons.long_hint(MINE, (cell,))
    assert lesson
    return (yield from reasons.with_grounds(lesson))
