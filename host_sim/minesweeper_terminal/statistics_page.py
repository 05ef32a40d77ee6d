"""A level's recent averages, its records, and a chart of its latest winning times."""

import textwrap
from itertools import zip_longest

from minesweeper.core.levels import LEVEL_NAMES, LEVELS, level_of
from minesweeper.play.records import MOST_TIMES
from minesweeper.play.session import Session
from minesweeper.play.statistics import MOST_CHARTED, NO_WINS, Statistics, by_row
from minesweeper.play.words import level_name, seconds
from minesweeper.store.history import LATEST
from minesweeper.store.mistake_counter import MistakeCounter
from minesweeper_terminal.saves import Saves
from minesweeper_terminal.stage import Action, Prompt, Stage
from minesweeper_terminal.text_page import TextPage, table

_TABLE_WIDTH = 28
_CHART_WIDTH = 44
_LEAST_CHART_WIDTH = 30  # beside the tables
_GUTTER = 4
_PLACES = ("Best time", "Second best", "Third best")
_FASTEST = " fastest"


class StatisticsPage(TextPage):
    """It opens at the kind of game that is being played."""

    def __init__(self, stage: Stage, session: Session, saves: Saves) -> None:
        super().__init__(stage)
        game = session.game
        self._rows = by_row(saves.history.recent())
        self._history = saves.history
        self._counter = MistakeCounter(lambda: saves.history, session.adviser, self._read_again)
        self._counter.count_history()
        self._records = saves.records()
        self._level = max(0, level_of(game.width, game.height, game.mines))
        self._no_guess = session.is_no_guess()

    def worker(self) -> MistakeCounter:
        return self._counter

    def title(self) -> str:
        kind = "no guessing" if self._no_guess else "classic"
        heading = "" if self.stage.paper.is_narrow else "Statistics: "
        return f"{heading}{level_name(self._level)}, {kind}"

    def height(self) -> int:
        return max(MOST_CHARTED + 1, len(self.lines()))

    def lines(self) -> list[str]:
        paper = self.stage.paper
        bold = paper.term.bold
        recent = self._rows[self._level + len(LEVELS) * self._no_guess]
        tables = [
            bold(f"Last {LATEST} games of this kind"),
            *table(recent.lines(), _TABLE_WIDTH),
            *textwrap.wrap(recent.trend(), _TABLE_WIDTH),
            "",
            bold("Records"),
            *table(self._record_lines(), _TABLE_WIDTH),
        ]
        beside = min(paper.room - _TABLE_WIDTH - _GUTTER, _CHART_WIDTH)
        if beside < _LEAST_CHART_WIDTH:
            return [*tables, "", *self._chart(recent, _TABLE_WIDTH)]
        return [
            paper.term.ljust(left, _TABLE_WIDTH + _GUTTER) + paper.term.ljust(right, beside)
            for left, right in zip_longest(tables, self._chart(recent, beside), fillvalue="")
        ]

    def step(self, right: int, down: int) -> None:
        self._show((self._level + right) % len(LEVELS), self._no_guess)
        self.scroll(0, down)

    def prompt(self) -> Prompt:
        def shower(level: int, no_guess: bool) -> Action:
            return lambda: self._show(level, no_guess)

        keys = {
            str(level + 1): (name, shower(level, self._no_guess))
            for level, name in enumerate(LEVEL_NAMES)
        }
        other = "classic" if self._no_guess else "no guessing"
        keys["G"] = (other, shower(self._level, not self._no_guess))
        return Prompt("", keys | self.stage.way_back())

    def _read_again(self) -> None:
        self._rows = by_row(self._history.recent())
        self.stage.paper.forget()

    def _show(self, level: int, no_guess: bool) -> None:
        if (level, no_guess) != (self._level, self._no_guess):
            self._level, self._no_guess = level, no_guess
            self.stage.paper.forget()  # it may have fewer lines

    def _record_lines(self) -> list[tuple[str, str]]:
        games, wins, streak, best_streak, *times = self._records.row(self._level, self._no_guess)
        bests = [f"{seconds(time)} s" for time in times] + ["-"] * MOST_TIMES
        return [
            ("Won", f"{wins} of {games}"),
            ("Wins in a row", str(streak)),
            ("Most in a row", str(best_streak)),
            ("Games with hints", str(self._records.helped(self._level, self._no_guess))),
            *zip(_PLACES, bests, strict=False),
        ]

    def _chart(self, recent: Statistics, width: int) -> list[str]:
        """A bar for each win, as long as its time."""
        paper, times = self.stage.paper, recent.times
        if not times:
            return textwrap.wrap(NO_WINS, width)
        digits = len(seconds(max(times)))
        longest = width - digits - len(" s ") - len(_FASTEST)
        lines = [paper.term.bold("Latest wins, newest last")]
        for at, time in enumerate(times):
            bar = paper.theme.glyphs.bar[0] * max(1, round(longest * time / max(1, *times)))
            note = _FASTEST if at == times.index(min(times)) else ""
            lines.append(f"{seconds(time):>{digits}} s {bar}{note}")
        return lines
