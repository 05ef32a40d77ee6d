"""Says what a dig was, by what could be known before it and whatever it then turned up.

The verdict on a loss, the review and the count of mistakes all ask this one judge.
"""

from minesweeper.core.cells import CLOSED, QUESTION
from minesweeper.core.viper import const
from minesweeper.solver.advice import CERTAIN
from minesweeper.solver.judgement import Judgement
from minesweeper.solver.kernels import MINE_WEIGHT, MINED, SAFE_WEIGHT, UNKNOWN
from minesweeper.solver.knowledge import Knowledge, distance
from minesweeper.solver.pace import in_slices

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Sequence

    from minesweeper.solver.advice import Odds
    from minesweeper.solver.pace import Job, Work
    from minesweeper.solver.workspace import Workspace

SAFE_DIG = const(0)
FORCED_GUESS = const(1)  # no cell was safe
FIFTY_FIFTY = const(2)  # forced too: nothing could ever resolve it, whatever was safe elsewhere
UNSURE_GUESS = const(3)  # the odds were only estimates, so it is neither excused nor blamed
NEEDLESS_GUESS = const(4)  # this and the next are mistakes
PROVABLE_MINE = const(5)


class Judge:
    """For one run through one game. It remembers what was safe, so it must not be taken back.

    room: is from `room_for_chances`. A review takes it early, while there is such a block.
    settled_turn: until another job takes a turn after this, the workspace shows what was safe. One
        judge may hand it on to the next, for the same run.
    """

    def __init__(
        self,
        workspace: "Workspace",
        mines: int,
        room: "array[int] | None" = None,
        settled_turn: int = -1,
    ) -> None:
        self._room = room
        self._workspace = workspace
        self._mines = mines
        self.settled_turn = settled_turn

    def dig(self, faces: bytearray, dug: int) -> "Job[Judgement]":
        """Judge a dig or a chord, from the faces before it. They must not change meanwhile.

        It must be a move that the player made, that opens something, and that is not the first.
        The proof of a mistake is a job of its own: see lesson.py.
        """
        judgement = Judgement(faces, dug)
        if self.settled_turn == self._workspace.turn and self._are_safe(judgement.opened):
            return judgement  # as for most digs, which spares the solver
        known = Knowledge(self._workspace, faces, self._mines)
        return (yield from in_slices(self._workspace, lambda: self._judge(known, dug)))

    def _are_safe(self, cells: list[int]) -> bool:
        state = self._workspace.state
        return not any([state[cell] & (UNKNOWN | MINED) for cell in cells])

    def _judge(self, known: Knowledge, dug: int) -> "Work[Judgement]":
        judgement = Judgement(known.faces, dug)
        yield from known.begin()
        yield from known.settle()
        if self._are_safe(judgement.opened):
            self.settled_turn = self._workspace.turn
            return judgement
        odds = yield from _weigh(known, self._room)
        yield from _weigh_up(judgement, known, odds)
        was_another_safe = judgement.risk and not judgement.lowest and not judgement.pair
        if judgement.kind == PROVABLE_MINE or was_another_safe:
            judgement.chances = odds.chances
        return judgement


def _weigh(known: Knowledge, room: "array[int] | None" = None) -> "Work[Odds]":
    from minesweeper.solver.odds import weigh  # most digs can be judged without it

    return weigh(known, room, False)  # a count of mistakes is stored, so it must not vary


def _toss_up(known: Knowledge, cell: int, chances: "Sequence[int]") -> list[int]:
    from minesweeper.solver.toss_up import toss_up

    return toss_up(known, cell, chances)


def _weigh_up(judgement: Judgement, known: Knowledge, odds: "Odds") -> "Work[None]":
    chances = odds.chances
    if not odds.exact:
        from minesweeper.solver.proof import breaks_numbers

        for cell in [cell for cell in judgement.opened if known.state[cell] & UNKNOWN]:
            if (yield from breaks_numbers(known, cell, SAFE_WEIGHT)):
                chances[cell] = CERTAIN
            elif (yield from breaks_numbers(known, cell, MINE_WEIGHT)):
                chances[cell] = 0
    judgement.cell = cell = max(judgement.opened, key=lambda at: chances[at])
    if not chances[cell]:
        return
    faces = known.faces
    closed = (at for at in range(len(chances)) if CLOSED <= faces[at] <= QUESTION)
    judgement.lowest, _, judgement.safest = min(
        (chances[at], distance(at, cell), at) for at in closed
    )
    yield len(chances) // 2
    judgement.exact = odds.exact
    is_even = odds.exact and chances[cell] == CERTAIN // 2
    pair = _toss_up(known, cell, chances) if is_even else []
    yield from _find_risk(judgement, known, chances)
    if judgement.risk == CERTAIN:
        judgement.kind = PROVABLE_MINE
    elif not judgement.exact:
        judgement.kind = UNSURE_GUESS
    elif pair and judgement.risk == CERTAIN // 2:
        judgement.kind = FIFTY_FIFTY
        judgement.pair = pair
    else:
        judgement.kind = FORCED_GUESS if judgement.lowest else NEEDLESS_GUESS
    judgement.is_mistake = judgement.kind >= NEEDLESS_GUESS


def _find_risk(judgement: Judgement, known: Knowledge, chances: "Sequence[int]") -> "Work[None]":
    """A chord survives if its riskiest cell is safe, and then the next, given that, and so on."""
    survives = CERTAIN
    while True:
        doubtful = [cell for cell in judgement.opened if chances[cell]]
        cell = max(judgement.opened, key=lambda at: chances[at])
        if chances[cell] == CERTAIN:
            survives = 0
        else:
            survives = max(1, survives * (CERTAIN - chances[cell]) // CERTAIN)
        if not survives or len(doubtful) < 2 or not judgement.exact:
            judgement.risk = CERTAIN - survives
            return
        known.decide((cell,), SAFE_WEIGHT)
        odds = yield from _weigh(known)
        chances = odds.chances
        judgement.exact = odds.exact
