"""Averages, recent times and the trend of mistakes, from each level's own recent games."""

from minesweeper.core.game import WON
from minesweeper.core.viper import const
from minesweeper.play.figures import Figures
from minesweeper.play.moves import UNCOUNTED
from minesweeper.play.records import ROWS
from minesweeper.play.words import hundredths, seconds

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

MOST_CHARTED = const(16)
NO_WINS = const("Win a game at this level, without help, to start its chart.")

_FEWEST_FOR_A_TREND = const(6)  # games


class Statistics:
    """One level's games. An average is the mean of the figures that its games show.

    times: of the latest wins, oldest first, in milliseconds.
    mistakes: of each game whose mistakes have been counted, won or not, oldest first.
    """

    def __init__(self) -> None:
        self.games = self.wins = 0
        self.times: list[int] = []
        self.mistakes: list[int] = []
        self._ms = 0
        self._speeds: list[int] = []  # 3BV/s, in thousandths
        self._efficiencies: list[int] = []  # in hundredths of a percent

    def add_earlier(self, game: Figures) -> None:
        self.games += 1
        if game.mistakes != UNCOUNTED:
            self.mistakes.insert(0, game.mistakes)
        if game.state != WON:
            return
        self.wins += 1
        self._ms += game.elapsed_ms
        if game.elapsed_ms:
            self._speeds.append(1_000_000 * game.solved // game.elapsed_ms)
        if game.known_clicks():
            self._efficiencies.append(10_000 * game.solved // game.clicks)
        if len(self.times) < MOST_CHARTED:
            self.times.insert(0, game.elapsed_ms)

    def lines(self) -> "list[tuple[str, str]]":
        """The name and the value of each figure. Time, 3BV/s and efficiency are of the wins."""
        speeds, shares = self._speeds, self._efficiencies
        return [
            ("Recent wins", f"{self.wins} of {self.games}"),
            ("Average time", seconds(self._ms // self.wins) + " s" if self.wins else "-"),
            ("Average 3BV/s", hundredths(sum(speeds) // len(speeds) // 10) if speeds else "-"),
            ("Efficiency", f"{(sum(shares) // len(shares) + 50) // 100}%" if shares else "-"),
            ("Mistakes a game", _mean(self.mistakes) if self.mistakes else "-"),
        ]

    def trend(self) -> str:
        """Compares the mistakes of the later half of the games with those of the earlier half."""
        half = len(self.mistakes) // 2
        if 2 * half < _FEWEST_FOR_A_TREND:
            return ""
        before, lately = self.mistakes[:half], self.mistakes[-half:]
        if _mean(before) == _mean(lately):
            return f"Mistakes are steady, at {_mean(lately)} a game."
        amount, way = ("Fewer", "down") if sum(lately) < sum(before) else ("More", "up")
        return f"{amount} mistakes lately: {_mean(lately)} a game, {way} from {_mean(before)}."


def by_row(newest_first: "Iterable[Figures]") -> list[Statistics]:
    """For each `Figures.row`: the three levels, and then the same with no guessing."""
    rows = [Statistics() for _ in range(ROWS)]
    for game in newest_first:
        if game.row() >= 0:
            rows[game.row()].add_earlier(game)
    return rows


def _mean(counts: list[int]) -> str:
    tenths = (20 * sum(counts) + len(counts)) // (2 * len(counts))
    return f"{tenths // 10}.{tenths % 10}"
