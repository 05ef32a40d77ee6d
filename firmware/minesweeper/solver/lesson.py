"""Chooses the proof that goes with the judgement of a dig."""

from minesweeper.core.cells import CLOSED, NEIGHBOURS, QUESTION
from minesweeper.core.viper import const
from minesweeper.solver.advice import CERTAIN, MINE, SAFE
from minesweeper.solver.kernels import MINED
from minesweeper.solver.knowledge import Knowledge, distance
from minesweeper.solver.pace import in_slices
from minesweeper.solver.reasons import Reasons

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.solver.advice import Advice
    from minesweeper.solver.judgement import Judgement
    from minesweeper.solver.pace import Job, Work
    from minesweeper.solver.workspace import Workspace

_PER_STEP_AWAY = const(2)  # what counts against a safe cell, on the scale of reasons.py
_BESIDE_THE_POINT = const(100)


def add_lesson(
    judgement: "Judgement", workspace: "Workspace", faces: bytearray, mines: int
) -> "Job[None]":
    """Give a judgement its proof, if it calls for one. Do this before the judge's next dig."""
    if judgement.chances:
        known = Knowledge(workspace, faces, mines)
        lesson = yield from in_slices(workspace, lambda: _lesson(known, judgement))
        judgement.lesson = lesson
        judgement.chances = ()
        if lesson and lesson.kind == SAFE:
            judgement.safest = lesson.cell


def _lesson(known: Knowledge, judgement: "Judgement") -> "Work[Advice | None]":
    """If the dig is sure to hit a mine, why. Otherwise why a cell near it was safe."""
    chances, dug, cell = judgement.chances, judgement.dug, judgement.cell
    is_sure = judgement.risk == CERTAIN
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
