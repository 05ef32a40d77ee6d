"""Averages and recent times for each level, from the games of the history."""

from minesweeper.core.game import WON
from minesweeper.core.levels import LEVELS
from minesweeper.core.viper import const
from minesweeper.play.figures import Figures, efficiency
from minesweeper.play.moves import UNCOUNTED
from minesweeper.play.words import rate, seconds

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

MOST_CHARTED = const(16)
NO_WINS = "Win a game at this level, without help, to start its chart."


class Statistics:
    """The averages are over the wins. `times` has the latest of those, oldest first, in ms."""

    def __init__(self) -> None:
        self.games = self.wins = 0
        self.times: list[int] = []
        self._ms = self._three_bv = self._clicks = self._clicked_three_bv = 0

    def add_earlier(self, game: Figures) -> None:
        self.games += 1
        if game.state == WON:
            self.wins += 1
            self._ms += game.elapsed_ms
            self._three_bv += game.three_bv
            if game.clicks != UNCOUNTED:
                self._clicks += game.clicks
                self._clicked_three_bv += game.three_bv
            if len(self.times) < MOST_CHARTED:
                self.times.insert(0, game.elapsed_ms)

    def lines(self) -> "list[tuple[str, str]]":
        """The name and the value of each figure."""
        return [
            ("Recent wins", f"{self.wins} of {self.games}"),
            ("Average time", seconds(self._ms // self.wins) + " s" if self.wins else "-"),
            ("Average 3BV/s", rate(self._three_bv, self._ms)),
            ("Efficiency", efficiency(self._clicked_three_bv, self._clicks)),
        ]


def by_row(newest_first: "Iterable[Figures]") -> list[Statistics]:
    """For each `Figures.row`: the three levels, and then the same with no guessing."""
    rows = [Statistics() for _ in range(2 * len(LEVELS))]
    for game in newest_first:
        if game.row() >= 0:
            rows[game.row()].add_earlier(game)
    return rows
