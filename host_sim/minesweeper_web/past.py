"""What the page asks about past games: the history, one game's figures, and a level's averages."""

# These two rules ask for syntax that MicroPython lacks.
# ruff: noqa: B905, RUF005

from minesweeper.core.game import WON, Game
from minesweeper.core.levels import LEVELS
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats.timed import move_file_of
from minesweeper.play import words
from minesweeper.play.figures import EFFICIENCY
from minesweeper.play.moves import moves_in
from minesweeper.play.playback import Playback
from minesweeper.play.session import Session
from minesweeper.play.statistics import MOST_CHARTED, NO_WINS, by_row
from minesweeper.store.files import Files
from minesweeper.store.history import History, KeptGame, game_in_play, record_games


class Past:
    """A method that raises ValueError has changed nothing, and the player is shown the cause."""

    def __init__(self, session: Session, files: Files) -> None:
        self._session = session
        self._history = History(files)
        self._chosen: KeptGame | None = None
        self._has_lacked_room = False
        session.keeper = self._add

    def keep(self) -> bool:
        """Keep a game that has ended. Returns whether each since the last call has found room."""
        self._session.keep()
        has_lacked_room, self._has_lacked_room = self._has_lacked_room, False
        return not has_lacked_room

    def games(self) -> "list[dict[str, object]]":
        """Newest first. One that cannot be read has only its name and its number."""
        names = self._history.names()
        records = record_games(names, 1)
        return [self._summary(name, name in records) for name in names]

    def choose(self, name: str) -> "dict[str, object]":
        """Give the figures of a kept game, or with "" of the one in play.

        It is held for `move_file` and `playback`, since another tab may drop or replace it.
        """
        kept = self._history.read(name) if name else game_in_play(self._session)
        if not kept:
            raise ValueError("that game is no longer in the history")
        self._chosen = kept
        figures = kept.figures
        result = ", ".join([figures.outcome()] + figures.badges())
        return {
            "title": figures.title(),
            "lines": [("Result", result)] + figures.lines(),
            "note": f"{words.THREE_BV} {EFFICIENCY}",
        }

    def move_file(self) -> str:
        kept, game = self._chosen, Game(Pcg32())
        assert kept
        kept.restore(game)
        return move_file_of(game, moves_in(kept.moves), kept.is_cut, kept.figures.known_clicks())

    def playback(self) -> Playback:
        kept = self._chosen
        assert kept
        return Playback(kept.restore, kept.moves, kept.is_cut)

    def statistics(self) -> "dict[str, object]":
        """A row for each level, and then the same with no guessing."""
        best: list[list[str]] = [[] for _ in range(2 * len(LEVELS))]
        for name in record_games(self._history.names()):
            _, row, ms = name.split("-")
            best[int(row)].append(_time(int(ms)))
        rows = [
            {
                "lines": row.lines() + [("Best times", ", ".join(times) or "-")],
                "times": [(ms, _time(ms)) for ms in row.times],
            }
            for row, times in zip(by_row(self._history.recent()), best)
        ]
        return {"rows": rows, "mostCharted": MOST_CHARTED, "noWins": NO_WINS}

    def _add(self) -> None:
        if not self._history.add(self._session):
            self._has_lacked_room = True

    def _summary(self, name: str, is_record: bool) -> "dict[str, object]":
        summary: dict[str, object] = {"name": name, "number": name.split("-")[0]}
        kept = self._history.read(name)
        if kept:
            figures = kept.figures
            summary["title"] = figures.title()
            summary["badges"] = figures.badges()
            summary["outcome"] = figures.outcome()
            summary["time"] = _time(figures.elapsed_ms)
            summary["isWon"] = figures.state == WON
            summary["isRecord"] = is_record
        return summary


def _time(milliseconds: int) -> str:
    return words.seconds(milliseconds) + " s"
