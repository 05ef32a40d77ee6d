"""The move file of a whole game, from the moves that were kept of it."""

from minesweeper.core.game import RUNNING, Game
from minesweeper.core.viper import const
from minesweeper.formats.movelog import REBUILT, write_game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable


def move_file_of(
    game: Game, moves: "Iterable[tuple[int, int, int]]", is_cut: bool, clicks: int = 0
) -> str:
    """`game` is the last position, with its mines laid, and `moves` are (move, cell, ms).

    is_cut: later moves are missing.
    clicks: how many the player made, or 0 if that is not known.
    """
    listed = list(moves)
    if listed and game.state > RUNNING and not is_cut:  # the clock is finer than a move's time
        listed[-1] = listed[-1][:2] + (game.elapsed_ms,)
    lines: list[str] = []
    write_game(game, listed, is_cut, True, lines.append)
    if is_cut:  # no rebuilt move has a time, but the game's end does
        time = f"@{game.elapsed_ms // 1000}.{game.elapsed_ms % 1000:03} "
        lines[-1] = lines[-1].replace(REBUILT, time + REBUILT)
    if clicks and (is_cut or clicks != len(listed)):
        lines.insert(1, f"clicks {clicks}")
    return "\n".join(lines) + "\n"
