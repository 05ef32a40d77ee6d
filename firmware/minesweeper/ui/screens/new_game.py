"""Choosing a level, and whether its board may need a guess."""

from minesweeper.core.game import RUNNING
from minesweeper.core.levels import LEVEL_NAMES, LEVELS, level_of
from minesweeper.core.viper import const
from minesweeper.ui.screens.page import Page, on_off

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.ports import Host


class NewGame(Page):
    def build(self) -> None:
        host = self.host
        self.heading("New game", "game")
        width, height, mines = host.settings["BOARD"]
        current = level_of(width, height, mines)
        for level, size in enumerate(LEVELS):
            name = LEVEL_NAMES[level]
            area = (0, 40 + 40 * level, 320, 40)
            label = name[0].upper() + name[1:]
            self.choice(area, label, _describe(*size), self._start, list(size), level == current)
        custom = _describe(width, height, mines) if current < 0 else "Choose a size"
        self.choice((0, 160, 320, 40), "Custom", custom, host.open, "custom", current < 0)
        no_guess = on_off(host.settings["NO_GUESS"])
        self.choice((0, 200, 320, 40), "Boards that need no guess", no_guess, self._switch)

    def _start(self, size: list[int]) -> None:
        start_after_asking(self.host, size)

    def _switch(self, _: None) -> None:
        self.host.settings["NO_GUESS"] = not self.host.settings["NO_GUESS"]
        self.rebuild()


def start_after_asking(host: "Host", size: list[int]) -> None:
    game = host.game
    if game.state != RUNNING:
        host.new_game(size)
        return
    counts = not game.practice and level_of(game.width, game.height, game.mines) >= 0
    cost = "The game in progress will be lost" + (",\nand will end your streak." if counts else ".")
    question = ("Abandon this game?", cost, "Keep playing", "Abandon")
    host.open("confirm", question + (lambda _: host.new_game(size), "game"))


def _describe(width: int, height: int, mines: int) -> str:
    return f"{width} x {height},  {mines} mine" + "s" * (mines > 1)


SCREEN = NewGame
