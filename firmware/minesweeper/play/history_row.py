"""What a list of the history says of each game."""

from minesweeper.core.game import WON
from minesweeper.play.figures import Figures
from minesweeper.play.words import seconds

NO_GAMES = "Each game is kept here when it ends, so that you can go through it again."


class HistoryRow:
    """A wide list shows the texts in columns. A narrow one shows `title` and `summary`.

    name: what the history calls the game.
    figures: None if the game cannot be read.
    is_record: it is the fastest win of its level.
    """

    def __init__(self, name: str, figures: "Figures | None", is_record: bool) -> None:
        self.name = name
        self.number = name.split("-")[0]
        self.figures = figures
        self.is_record = is_record
        self.title = "Cannot be read"
        self.outcome = self.time = self.solved = self.badges = self.summary = ""
        if figures:
            self._describe(figures)

    def _describe(self, figures: Figures) -> None:
        self.title = figures.title()
        self.outcome = "Record" if self.is_record else figures.outcome()
        self.time = seconds(figures.elapsed_ms) + " s"
        self.solved = f"{figures.solved} of {figures.three_bv}"
        self.badges = ", ".join(figures.badges())
        if figures.practice:
            self.summary = self.outcome + ", practice"
        elif figures.state == WON:
            self.summary = f"{self.outcome}, {self.time}"
        else:
            self.summary = f"{self.outcome} at {100 * figures.solved // max(1, figures.three_bv)}%"
