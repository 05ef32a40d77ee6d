"""The move file of a whole game whose moves and times are at hand."""

from minesweeper.core.cells import column_of, row_of
from minesweeper.core.game import REVEAL, RUNNING, Game
from minesweeper.core.viper import const
from minesweeper.formats.gameid import game_id
from minesweeper.formats.movelog import MoveLog, move_line

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable


def move_file_of(game: Game, moves: "Iterable[tuple[int, int, int]]", is_cut: bool) -> str:
    """`game` is the last position, with its mines laid, and `moves` are (move, cell, ms).

    If later moves are missing, the file has others that lead to the same position, without times.
    """
    lines: list[str] = []
    if is_cut:
        MoveLog(game, lines.append)
        lines.insert(0, "# Not all moves were kept. These lead to the same position.")
    else:
        listed = list(moves)
        if listed and game.state > RUNNING:  # the clock is finer than a move's time
            listed[-1] = listed[-1][:2] + (game.elapsed_ms,)
        # An ID can name a safe first dig, unless marks came before it.
        has_start = listed[:1] == [(REVEAL, game.start, 0)] and not game.is_mine(game.start)
        lines.append("board " + game_id(game, has_start))
        for move, cell, ms in listed[has_start:]:
            lines.append(move_line(move, column_of(cell), row_of(cell), ms))
    return "\n".join(lines) + "\n"
