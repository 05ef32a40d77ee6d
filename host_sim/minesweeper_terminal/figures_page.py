"""One game's figures, and what they mean."""

import textwrap

from minesweeper.play.figures import EFFICIENCY, MISTAKES, THREE_BV, Figures
from minesweeper.play.shown import Worker
from minesweeper_terminal.stage import Prompt, Stage
from minesweeper_terminal.text_page import TextPage, table

_WIDTH = 40


class FiguresPage(TextPage):
    def __init__(self, stage: Stage, figures: Figures, counter: Worker) -> None:
        """`counter` is still counting the mistakes of these figures, or has no job."""
        super().__init__(stage)
        self._counter = counter
        self._figures = figures

    def worker(self) -> Worker:
        return self._counter

    def title(self) -> str:
        return ", ".join([self._figures.title(), *self._figures.badges()])

    def lines(self) -> list[str]:
        figures, width = self._figures, min(_WIDTH, self.stage.paper.room)
        rows = table([("Result", figures.outcome()), *figures.lines()], width)
        return [*rows, "", *textwrap.wrap(f"{THREE_BV} {EFFICIENCY} {MISTAKES}", width)]

    def prompt(self) -> Prompt:
        return Prompt("", self.stage.way_back())
