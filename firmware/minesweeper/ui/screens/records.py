"""Games, wins, streaks and best times, for classic boards or no-guess ones."""

from minesweeper.core.levels import LEVEL_NAMES
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import LEFT, RIGHT
from minesweeper.ui.screens.page import Page, seconds


class Records(Page):
    """Its argument says whether to show the no-guess records."""

    def build(self) -> None:
        text = self.canvas.text
        no_guess = self.host.settings["NO_GUESS"] if self.argument is None else self.argument
        self.heading("Records", "menu")
        for x, label, kind in ((0, "Classic", False), (160, "No guessing", True)):
            ink = inks.ACCENT if kind == no_guess else inks.BUTTON
            self.button((x, 200, 160, 40), label, ink, self._switch, kind)
        for row, label in enumerate(("Games", "Won", "Streak", "Best streak", "Best times")):
            text(6, 66 + 19 * row, 76, label, inks.PAGE_DIM, LEFT)
        self.canvas.box(6, 62, 308, 1, inks.BUTTON)
        for level, name in enumerate(LEVEL_NAMES):
            games, wins, streak, best_streak, *times = self.host.records.row(level, no_guess)
            won = f"{(wins * 100 + games // 2) // games}%" if games else "-"
            values = [str(games), won, str(streak), str(best_streak)]
            values += [seconds(time) + " s" for time in times] or ["-"]
            right = (146, 246, 314)[level]
            text(right - 90, 44, 90, name[0].upper() + name[1:], inks.PAGE, RIGHT)
            for row, value in enumerate(values):
                text(right - 66, 66 + 19 * row, 66, value, inks.PAGE, RIGHT)

    def _switch(self, no_guess: bool) -> None:
        self.argument = no_guess
        self.rebuild()


SCREEN = Records
