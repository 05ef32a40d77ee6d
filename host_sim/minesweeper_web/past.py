"""What the page asks about games that have ended: the result, the history and the statistics."""

# This rule asks for syntax that MicroPython lacks.
# ruff: noqa: RUF005

from minesweeper.core.game import WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats.timed import move_file_of
from minesweeper.play import words
from minesweeper.play.figures import EFFICIENCY, MISTAKES, THREE_BV
from minesweeper.play.history_row import NO_GAMES, HistoryRow
from minesweeper.play.moves import moves_in
from minesweeper.play.playback import Playback
from minesweeper.play.session import Session
from minesweeper.play.standing import place_of, standing
from minesweeper.play.statistics import MOST_CHARTED, NO_WINS, by_row
from minesweeper.store import savegame
from minesweeper.store.files import Files
from minesweeper.store.history import History, KeptGame, game_in_play
from minesweeper.store.mistake_counter import MistakeCounter

_ON_THE_RESULT = ("3BV/s", "Efficiency", "Mistakes")


class Past:
    """A method that raises ValueError has changed nothing, and the player is shown the cause.

    counter: counts the mistakes of kept games, when the page has nothing else to do.
    chosen: the kept game whose figures were last asked for. It is held here, since another tab
        may drop it from the history.
    """

    def __init__(self, session: Session, files: Files) -> None:
        self._session = session
        self._history = History(files)
        self.counter = MistakeCounter(lambda: self._history, session.adviser, lambda: None)
        self.chosen: KeptGame | None = None
        self._reviewed: tuple[KeptGame, Playback] | None = None
        self._has_lacked_room = False
        session.keeper = self._add

    def keep(self) -> bool:
        """Keep a game that has ended. Returns whether each since the last call has found room."""
        self._session.keep()
        has_lacked_room, self._has_lacked_room = self._has_lacked_room, False
        return not has_lacked_room

    def count_mistakes(self) -> None:
        self.counter.count_history()

    def stop_counting(self) -> None:
        self.counter.job = None

    def result(self) -> "dict[str, object]":
        """Of the game in play, which has been won and offered to the history."""
        kept = self._copy_of_own_game()
        figures = (kept or game_in_play(self._session)).figures
        best = self._history.best_times(figures.row()) if kept else []
        lines = [line for line in figures.lines() if line[0] in _ON_THE_RESULT and line[1] != "-"]
        return {
            "time": _time(figures.elapsed_ms),
            "standing": standing(best, figures.elapsed_ms) or figures.outcome(),
            "isRecord": place_of(best, figures.elapsed_ms) == 1,
            "figures": [f"{name} {value}" for name, value in lines],
        }

    def games(self) -> "dict[str, object]":
        """Newest first."""
        rows = [_plain(row) for row in self._history.rows(self._history.names(), None)]
        return {"rows": rows, "note": "" if rows else NO_GAMES}

    def choose(self, name: str) -> None:
        kept = self._history.read(name)
        if not kept:
            raise ValueError("that game is no longer in the history")
        self.chosen = kept
        self.counter.count_game(kept, name)

    def review(self, kept: KeptGame) -> Playback:
        playback = Playback(kept.restore, kept.moves, kept.is_cut)
        self._reviewed = kept, playback
        return playback

    def figures(self, name: "str | None") -> "dict[str, object]":
        """Of the chosen game, which has this name, or with None of the game under review."""
        figures = self._game(name).figures
        result = ", ".join([figures.outcome()] + figures.badges())
        # A move file need not have times.
        lines = [
            line for line in figures.lines() if line[0] != "Time" or figures.elapsed_ms or name
        ]
        return {
            "title": figures.title(),
            "lines": [("Result", result)] + lines,
            "note": f"{THREE_BV} {EFFICIENCY} {MISTAKES}",
        }

    def move_file(self, name: "str | None") -> str:
        kept, game = self._game(name), Game(Pcg32())
        kept.restore(game)
        return move_file_of(game, moves_in(kept.moves), kept.is_cut, kept.figures.known_clicks())

    def statistics(self) -> "dict[str, object]":
        """A row for each level, and then the same with no guessing."""
        rows = []
        for row, statistics in enumerate(by_row(self._history.recent())):
            best = ", ".join([_time(ms) for ms in self._history.best_times(row)])
            rows.append(
                {
                    "lines": [("Best times", best or "-")] + statistics.lines(),
                    "times": [(ms, _time(ms)) for ms in statistics.times],
                    "trend": statistics.trend(),
                }
            )
        return {"rows": rows, "mostCharted": MOST_CHARTED, "noWins": NO_WINS}

    def _game(self, name: "str | None") -> KeptGame:
        """With its mistakes, if they have been counted by now."""
        if name is None:
            assert self._reviewed
            kept, playback = self._reviewed
            if playback.mistakes is not None and not kept.is_cut:
                kept.figures.mistakes = len(playback.mistakes)
            return kept
        assert self.chosen
        return self.chosen

    def _copy_of_own_game(self) -> "KeptGame | None":
        """It is the newest in the history, unless another tab has ended a game since."""
        position = bytes(savegame.pack(self._session)[0])
        for name in self._history.names():
            kept = self._history.read(name)
            if kept and position.startswith(kept.saved.position):
                return kept
        return None

    def _add(self) -> None:
        if self._history.add(self._session):
            self.counter.count_game(game_in_play(self._session))
        else:
            self._has_lacked_room = True


def _plain(row: HistoryRow) -> "dict[str, object]":
    return {
        "name": row.name,
        "number": row.number,
        "title": row.title,
        "badges": row.badges,
        "outcome": row.outcome,
        "time": row.time,
        "isReadable": row.figures is not None,
        "isWon": row.figures is not None and row.figures.state == WON,
        "isRecord": row.is_record,
    }


def _time(milliseconds: int) -> str:
    return words.seconds(milliseconds) + " s"
