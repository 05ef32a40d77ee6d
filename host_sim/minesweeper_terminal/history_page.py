"""The kept games, newest first."""

import textwrap

from minesweeper.play.history_row import NO_GAMES
from minesweeper.play.session import Session
from minesweeper_terminal.review import open_review
from minesweeper_terminal.saves import Saves
from minesweeper_terminal.stage import Action, Prompt, Stage, dismiss
from minesweeper_terminal.text_page import ListPage

_HEAD = ("No.", "Board", "Result", "Time", "3BV solved", "")
_NUMBERS = (0, 3, 4)  # the columns that line up on the right
_LEAST_NEEDED = (4, 5, 0, 3)  # the columns that a narrow terminal gives up, in order
_LEAP = 10


class HistoryPage(ListPage):
    """The games are read once, so another terminal cannot take one from under the cursor."""

    def __init__(self, stage: Stage, session: Session, saves: Saves) -> None:
        super().__init__(stage)
        self._session = session
        self._saves = saves
        self._names = names = saves.history.names()
        self._games = [saves.history.read(name) for name in names]
        self._rows = [
            (row.number, row.title, row.outcome, row.time, row.solved, row.badges)
            for row in saves.history.rows(names, saves.records())
        ]

    def title(self) -> str:
        return "History"

    def head(self) -> list[str]:
        return ["  " + self._table()[0]] if self._games else []

    def items(self) -> list[str]:
        return self._table()[1:]

    def lines(self) -> list[str]:
        return super().lines() or textwrap.wrap(NO_GAMES, self.stage.paper.room)

    def activate(self) -> None:
        chosen = self.chosen
        open_review(
            self.stage, self._session, self._saves, self._games[chosen], self._names[chosen]
        )

    def prompt(self) -> Prompt:
        def move(lines: int) -> Action:
            return lambda: self.scroll(0, lines)

        keys: dict[str, tuple[str, Action]] = {}
        if count := len(self._games):
            keys["Arrows"] = ("choose", dismiss)  # only a label
            keys["Enter"] = ("review", self.activate)
            keys["V"] = ("", self.activate)
            leaps = {"Home": -count, "End": count, "KEY_PGUP": -_LEAP, "KEY_PGDOWN": _LEAP}
            keys |= {key: ("", move(lines)) for key, lines in leaps.items()}
        return Prompt("", keys | self.stage.way_back())

    def _table(self) -> list[str]:
        rows = [_HEAD, *self._rows]
        widths = {at: max(len(row[at]) for row in rows) for at in range(len(_HEAD))}
        for at in _LEAST_NEEDED:
            if sum(width + 2 for width in widths.values()) > self.stage.paper.room:
                del widths[at]
        return [
            "  ".join(
                row[at].rjust(width) if at in _NUMBERS else row[at].ljust(width)
                for at, width in widths.items()
            )
            for row in rows
        ]
