"""Choosing a level, and whether its board may need a guess."""

from minesweeper.core.levels import LEVELS, level_of
from minesweeper.core.viper import const
from minesweeper.play.words import level_name
from minesweeper.ui.lists import ListPage, Row, on_off
from minesweeper.ui.starting import start_game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.store.settings import Settings
    from minesweeper.ui.screen import Parts, Stage


class NewGame(ListPage):
    name = "new_game"

    def __init__(
        self, stage: "Stage", settings: "Settings", start: "Callable[[list[int]], None]"
    ) -> None:
        ListPage.__init__(self, stage)
        self._settings = settings
        self._start = start

    def build(self) -> None:
        settings = self._settings
        current = level_of(*settings.board)
        rows = [
            Row(level_name(level), _describe(*size), self._start, list(size), level == current)
            for level, size in enumerate(LEVELS)
        ]
        custom = _describe(*settings.board) if current < 0 else "Choose a size"
        rows.append(Row("Custom", custom, self.stage.open, "custom", current < 0))
        rows.append(Row("Boards that need no guess", on_off(settings.no_guess), self._switch))
        self.rows(self.heading("New game", "board"), rows)

    def _switch(self, _: None) -> None:
        self._settings.no_guess = not self._settings.no_guess
        self.rebuild()


def _describe(width: int, height: int, mines: int) -> str:
    return f"{width} x {height},  {mines} mine" + "s" * (mines > 1)


def make(parts: "Parts", _: None) -> NewGame:
    return NewGame(parts.stage, parts.storage.settings, lambda size: start_game(parts, size))
