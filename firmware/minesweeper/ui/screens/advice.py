"""Shows the solver's hints and verdicts on the board."""

from minesweeper.core.game import RUNNING
from minesweeper.core.solver import hints
from minesweeper.core.viper import const
from minesweeper.ui import inks
from minesweeper.ui.banner import UNTIL_DISMISSED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.board_screen import BoardScreen


def give_hint(screen: "BoardScreen") -> None:
    host = screen.host
    game = host.game
    hint = hints.find_hint(game.faces, game.width, game.height, game.mines)
    if game.state == RUNNING:
        game.practice = True
        host.changed()
    _show(screen, hint)
    shows = screen.board.viewport.shows
    if hint.cell and (host.place.overview or not all(map(shows, [hint.cell] + list(hint.proof)))):
        screen.move_view_to(hint.cell)


def give_verdict(screen: "BoardScreen") -> int:
    """Return the cell that it points at, or 0."""
    hint = hints.judge_loss(screen.host.game)
    _show(screen, hint)
    return hint.cell


def _show(screen: "BoardScreen", hint: hints.Hint) -> None:
    ink = inks.KEY
    screen.board.stop_pointing()
    if hint.cell:
        ink = inks.BAD if hint.kind == hints.MINE else inks.GOOD
        screen.board.point_at(hint.cell, ink, hint.proof)
    screen.banner.say(hint.text.encode(), ink, UNTIL_DISMISSED)
