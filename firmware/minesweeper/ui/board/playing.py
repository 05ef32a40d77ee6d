"""What the board has while a game is under way: its controls, its strokes and its coach."""

from minesweeper.core.viper import const
from minesweeper.ui.board.coach import Coach
from minesweeper.ui.board.controls import Controls
from minesweeper.ui.board.strokes import Strokes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.play.session import Session
    from minesweeper.store.settings import Settings
    from minesweeper.ui.board.pane import Pane
    from minesweeper.ui.screen import Screen


def build_play(
    screen: "Screen",
    session: "Session",
    settings: "Settings",
    pane: "Pane",
    play_tune: "Callable[[bytes], None]",
) -> "tuple[Coach, Controls, Strokes]":
    coach = Coach(session, settings, pane)
    controls = Controls(screen, session, pane)
    strokes = Strokes(screen.stage.gestures, session, pane, coach, play_tune)
    pane.grid.build_loupe()
    coach.describe_game()
    return coach, controls, strokes
