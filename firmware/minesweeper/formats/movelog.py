"""The lines of a move file, and a log that writes them while a game is played."""

from minesweeper.core.cells import column_of, row_of
from minesweeper.core.game import READY, REVEAL, Game
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Protocol

    class KeptMoves(Protocol):
        """A session's move list."""

        is_cut: bool

        def __iter__(self) -> Iterator[tuple[int, int, int]]: ...

    Moves = Iterable[tuple[int, int, int]]

MOVE_NAMES = ("reveal", "chord", "flag", "question", "clear")  # by the move's number
REBUILT = "# rebuilt"  # ends the line of a move that leads to the position, but was never played

# A DIG or a MARK is a click that changed nothing. On its cell, nor will these when replayed.
_WRITTEN_AS = MOVE_NAMES + ("reveal", "flag")


def move_line(move: int, x: int, y: int, ms: "int | None" = None) -> str:
    time = "" if ms is None else f" @{ms // 1000}.{ms % 1000:03}"
    return f"{_WRITTEN_AS[move]} {x} {y}{time}"


class MoveLog:
    """Calls `write` with each line of a move file, without its line end, so `print` will do.

    It must be told of each move through `moved`, once that move is in `moves`.
    """

    def __init__(self, game: Game, moves: "KeptMoves", write: "Callable[[str], object]") -> None:
        self._game = game
        self._moves = moves
        self._write = write
        self.restart()

    def restart(self) -> None:
        """Call after a new game, a resume, a take-back or a retry.

        A game under way is written from its `board` line on. A ready one waits for its first dig.
        """
        if self._game.state != READY:
            write_game(self._game, self._moves, self._moves.is_cut, False, self._write)

    def moved(self, move: int, cell: int) -> None:
        if move == REVEAL and cell == self._game.start:
            self.restart()
        elif self._game.state != READY:
            self._write(move_line(move, column_of(cell), row_of(cell)))


def write_game(
    game: Game, moves: "Moves", is_cut: bool, with_times: bool, write: "Callable[[str], object]"
) -> None:
    """Write the `board` line and the moves, which must bear being gone through twice.

    If later moves are missing, rebuilt ones lead on from the last that was kept to the position.
    """
    # Imported here, so that a board can let them go between games.
    from minesweeper.formats.gameid import game_id

    has_board = False
    for move, cell, ms in moves:
        if not has_board:
            has_board = True
            # An ID can name a safe first dig, unless other clicks came before it.
            is_start = move == REVEAL and cell == game.start and not game.is_mine(cell)
            write("board " + game_id(game, is_start))
            if is_start:
                continue
        write(move_line(move, column_of(cell), row_of(cell), ms if with_times else None))
    if not is_cut:
        if not has_board:
            write("board " + game_id(game, False))
        return
    from minesweeper.formats.rebuild import Rebuild

    def write_rebuilt(move: int, cell: int) -> None:
        write(move_line(move, column_of(cell), row_of(cell)) + " " + REBUILT)

    rebuild = Rebuild(game, write_rebuilt)
    if has_board:
        rebuild.follow(moves)
    else:
        write("board " + game_id(game, rebuild.open_start()))
    if not rebuild.open_cells():
        write("# some open cells could not be rebuilt")
    rebuild.finish()
