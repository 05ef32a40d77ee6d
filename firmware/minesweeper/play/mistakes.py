"""Goes through a game's moves, and asks the judge which of its digs were mistakes."""

from array import array

from minesweeper.core.cells import cells_of
from minesweeper.core.game import CHORD, CLEAR, RUNNING, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.viper import const
from minesweeper.solver.judge import Judge

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from minesweeper.solver.pace import Job
    from minesweeper.solver.workspace import Workspace


def find_mistakes(
    played: Game, moves: "Iterable[tuple[int, int, int]]", workspace: "Workspace"
) -> "Job[list[int]]":
    """The numbers, from 0, of the digs that were needless guesses or provable mines.

    played: any game with the mines of this one. It is read at once, and is not changed.
    moves: the player's own, from the start, as a `MoveList` gives them.
    """
    game = Game(Pcg32())
    game.new(played.width, played.height, played.mines)
    game.lay(array("H", filter(played.is_mine, cells_of(game.width, game.height))))
    return _judge_all(game, moves, Judge(workspace, game.mines))


def _judge_all(
    game: Game, moves: "Iterable[tuple[int, int, int]]", judge: Judge
) -> "Job[list[int]]":
    mistakes = []
    dig = 0
    for move, cell, _ in moves:
        if move <= CHORD:
            if game.state == RUNNING and (yield from judge.dig(game.faces, cell, False)).is_mistake:
                mistakes.append(dig)
            dig += 1
            if dig % 8 == 0:  # a safe dig needs no slice of its own
                yield
        if move <= CLEAR:  # the others are clicks that changed nothing
            game.play_at(move, cell)
    return mistakes
