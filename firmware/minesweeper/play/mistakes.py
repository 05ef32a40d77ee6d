"""Goes through a game's moves, and asks the judge which of its digs were mistakes."""

from minesweeper.core.cells import GRID_SIZE
from minesweeper.core.game import CHORD, RUNNING, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.viper import const
from minesweeper.play.moves import changes_in
from minesweeper.solver.workspace import room_for_chances

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Iterator, Sequence

    from minesweeper.play.adviser import Adviser
    from minesweeper.solver.judge import Judge
    from minesweeper.solver.workspace import Workspace

_DIGS_A_SLICE = const(8)  # a safe dig needs no slice of its own


def game_to_replay(workspace: "Workspace") -> Game:
    """Nobody may ask for its faces before a loss, which go where the solver keeps its scratch."""
    grids = [bytearray(GRID_SIZE), workspace.borrow_grid(), bytearray(GRID_SIZE)]
    return Game(Pcg32(), lambda _: grids.pop())


class Survey:
    """`mistakes` has the numbers, from 0, of the needless guesses and provable mines so far.

    game: a ready one with the mines laid, on which the moves are made.
    moves: the player's own, from the start, as they are stored.
    adviser: lends its workspace.
    room: as for `Judge`.
    """

    def __init__(
        self,
        game: Game,
        moves: "Sequence[bytes]",
        adviser: "Adviser",
        room: "array[int] | None" = None,
    ) -> None:
        self.mistakes: list[int] = []
        self._game = game
        self._moves = changes_in(moves)
        self._workspace = adviser.workspace
        self._room = room or room_for_chances(game.faces)
        self._digs = 0
        self._waiting_dig: "tuple[int, int] | None" = None

    def job(self) -> "Iterator[None]":
        """It may be dropped at any point, which frees its memory. The next one carries on."""
        # Nearly every game needs the odds, and their code loads best before the heap is cut up.
        from minesweeper.solver import odds, toss_up  # noqa: F401
        from minesweeper.solver.judge import Judge

        judge = Judge(self._workspace, self._game.mines, self._room)
        yield from self._judge_and_dig(judge)
        for move, cell, _ in self._moves:
            if move > CHORD:
                self._game.play_at(move, cell)
            else:
                self._waiting_dig = move, cell
                yield from self._judge_and_dig(judge)

    def _judge_and_dig(self, judge: "Judge") -> "Iterator[None]":
        if not self._waiting_dig:
            return
        game = self._game
        move, cell = self._waiting_dig
        if game.state == RUNNING:  # a first dig is not judged
            judgement = yield from judge.dig(game.faces, cell)
            if judgement.is_mistake:
                self.mistakes.append(self._digs)
        game.play_at(move, cell)
        self._waiting_dig = None
        self._digs += 1
        if self._digs % _DIGS_A_SLICE == 0:
            yield
