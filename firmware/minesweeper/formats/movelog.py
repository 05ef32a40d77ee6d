"""Writes a move file while its game is played. movefile.py reads it."""

from minesweeper.core.cells import column_of, row_of
from minesweeper.core.game import READY, REVEAL, Game
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

MOVE_NAMES = ("reveal", "chord", "flag", "question", "clear")  # by the move's number


def move_line(move: int, x: int, y: int, ms: "int | None" = None) -> str:
    time = "" if ms is None else f" @{ms // 1000}.{ms % 1000:03}"
    return f"{MOVE_NAMES[move]} {x} {y}{time}"


class MoveLog:
    """Calls `write` with each line of a move file, without its line end, so `print` will do.

    It must be told of each move through `moved`.
    """

    def __init__(self, game: Game, write: "Callable[[str], object]") -> None:
        self._game = game
        self._write = write
        self._rebuilt: "tuple[str, bytes] | None" = None  # until the next move
        self.restart()

    def restart(self) -> None:
        """Call after a new game, a resume, a take-back or a retry.

        A game under way is written from its `board` line on. A ready one waits for its first dig.
        """
        game = self._game
        written, self._rebuilt = self._rebuilt, None
        if game.state == READY:
            return
        # Imported here, so that a board can let them go between games.
        from minesweeper.formats.gameid import game_id
        from minesweeper.formats.rebuild import Rebuild

        self._rebuilt = (game_id(game), bytes(game.faces))
        if self._rebuilt != written:  # a retry's own first dig has written it
            rebuild = Rebuild(game, self._write_move)
            self._write("board " + game_id(game, rebuild.opens_at_start))
            if not rebuild.open_cells():
                self._write("# some open cells could not be rebuilt")
            rebuild.finish()

    def moved(self, move: int, cell: int) -> None:
        self._rebuilt = None
        if move == REVEAL and cell == self._game.start:
            self.restart()
        elif self._game.state != READY:
            self._write_move(move, cell)

    def _write_move(self, move: int, cell: int) -> None:
        self._write(move_line(move, column_of(cell), row_of(cell)))
