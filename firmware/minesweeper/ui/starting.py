"""Starts a game of a chosen size, after asking if that would end one that is under way."""

from minesweeper.core.game import RUNNING
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.play.session import Session
    from minesweeper.ui.screen import Parts, Stage


def replace_game(stage: "Stage", session: "Session", start: "Callable[[], None]") -> None:
    if session.phase == RUNNING:
        stage.open("abandon", start)
    else:
        start()
        stage.open("board")


def start_game(parts: "Parts", size: list[int]) -> None:
    def start() -> None:
        parts.storage.settings.board = size
        parts.session.new(*size)

    replace_game(parts.stage, parts.session, start)
