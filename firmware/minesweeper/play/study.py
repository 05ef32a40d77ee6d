"""A position whose mines are unknown. It can be flagged and asked about, but not dug."""

from minesweeper.core.cells import CLOSED, FLAG, QUESTION, column_of, row_of
from minesweeper.core.game import CLEAR, DIG, MARK, REVEAL, RUNNING, SET_FLAG, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.viper import const
from minesweeper.play.adviser import Adviser
from minesweeper.play.phrases import beside, some
from minesweeper.play.shown import ShownGame
from minesweeper.play.view import THINKING
from minesweeper.solver import impossible
from minesweeper.solver.pace import finish
from minesweeper.solver.workspace import Workspace

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from minesweeper.formats.minefile import Position

_CANNOT_DIG = "A position does not say where its mines are, so it cannot be dug."


class Study(ShownGame):
    """A front end draws this as it draws a session. It starts with its odds switched on.

    Raises ValueError, with a number that cannot be met, if the position is impossible.
    """

    def __init__(self, position: "Position") -> None:
        workspace = Workspace()
        fault = finish(impossible.find_fault(workspace, position.faces, position.mines))
        if fault:
            raise ValueError("this position is impossible: " + _cause(fault, position))
        # It may be smaller or denser than a board that could be dealt, so `Game.new` will not do.
        game = Game(Pcg32())
        game.width, game.height, game.mines = position.width, position.height, position.mines
        game.faces[:] = position.faces
        game.flags = sum([face == FLAG for face in game.faces])
        game.opened = sum([face < CLOSED for face in game.faces])
        game.state = RUNNING
        ShownGame.__init__(self, game, Adviser(game, lambda: None, workspace))
        self.phase = RUNNING
        self.switch_odds()

    def hint(self) -> None:
        self.job = self.adviser.hint_job()
        self.adviser.say(THINKING)

    def switch_odds(self) -> None:
        self.adviser.switch_odds()
        self.job = self.job or self.next_job()

    def next_job(self) -> "Iterator[None] | None":
        return self.adviser.due_job()

    def advance(self, milliseconds: int) -> None:
        """It has no clock."""

    def play(self, move: int, cell: int) -> bool:
        """MARK puts a flag on or takes it off. A dig is told why it does nothing."""
        face = self.game.faces[cell]
        if move in (DIG, REVEAL) and face == CLOSED:
            self.adviser.tell([(_CANNOT_DIG, {})])
        if move != MARK or not self.game.play_at(CLEAR if face == FLAG else SET_FLAG, cell):
            return False
        self.job = self.next_job()
        self.adviser.moved(cell)
        return True


def _cause(fault: impossible.Fault, position: "Position") -> str:
    if fault.why == impossible.WRONG_COUNT:
        count = some(position.mines, "mine")
        return (
            f"the numbers cannot be met with {count}. The nearest that could fit is {fault.nearest}"
        )
    faces = position.faces
    named = [f"the {faces[cell]} at {column_of(cell)},{row_of(cell)}" for cell in fault.numbers]
    if fault.why == impossible.TOO_FEW_CELLS:
        closed = len(beside(fault.numbers[0], faces, (CLOSED, FLAG, QUESTION)))
        why = f"since it touches {some(closed, 'closed cell')}"
    elif fault.why == impossible.OVERFILLED:
        why = "since the other numbers force too many mines beside it"
    elif fault.why == impossible.STARVED:
        why = "since the other numbers leave it too few cells for its mines"
    else:
        why = "along with " + " and ".join(named[1:])
    return f"{named[0]} cannot be met, {why}. Columns and rows count from 0"
