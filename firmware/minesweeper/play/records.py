"""Games, wins, streaks and best times for each level, with no-guess games kept apart."""

import json

from minesweeper.core.game import READY, WON, Game
from minesweeper.core.levels import LEVELS, level_of
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

VERSION = const(2)

# A row is the games, the wins, the streak and the best streak. Then come up to three best times in
# milliseconds, fastest first.
_STREAK = const(2)
_TIMES = const(4)
MOST_TIMES = const(3)
ROWS = const(6)  # the three levels, and then the same with no guessing
SERIALS = const(0x10000)


class Records:
    def __init__(self) -> None:
        self.last_serial = 0
        self.reset()
        self.unsaved = False

    def reset(self) -> None:
        self._rows, self._helped = [[0] * _TIMES for _ in range(ROWS)], [0] * ROWS
        self.unsaved = True

    def row(self, level: int, no_guess: bool) -> list[int]:
        return self._rows[_index(level, no_guess)]

    def helped(self, level: int, no_guess: bool) -> int:
        """Games in which help was taken. They are not among those of the row."""
        return self._helped[_index(level, no_guess)]

    def times(self, row: int) -> list[int]:
        """The best times of a row, fastest first. Row -1 has none."""
        return self._rows[row][_TIMES:] if row >= 0 else []

    def streak(self, game: Game) -> int:
        """The wins in a row at the level of a game that counts."""
        return self._rows[row_of_game(game)][_STREAK]

    def next_serial(self) -> int:
        return (self.last_serial + 1) % SERIALS

    def count(self, game: Game, serial: int) -> None:
        """Count a game that has ended or is being abandoned."""
        index = self._row_to_count(game, serial)
        if index < 0:
            return
        games, wins, streak, best_streak, *times = self._rows[index]
        if game.state == WON:
            times = sorted(times + [game.elapsed_ms])[:MOST_TIMES]
            counts = [games + 1, wins + 1, streak + 1, max(best_streak, streak + 1)]
        else:
            counts = [games + 1, wins, 0, best_streak]
        # The row is replaced in one step, so running out of memory cannot leave half a game.
        self._rows[index] = counts + times
        self._mark_counted(serial)

    def count_helped(self, game: Game, serial: int) -> None:
        """Help ends the streak, or it would be a way out of a coming loss."""
        index = self._row_to_count(game, serial)
        if index >= 0:
            self._helped[index] += 1
            self._rows[index][_STREAK] = 0
            self._mark_counted(serial)

    def _row_to_count(self, game: Game, serial: int) -> int:
        """The row for a game that is yet to be counted, or -1.

        A serial at or before the last one counted is refused, so a power cut between saving the
        game and saving the records is put right by counting again at the next start.
        """
        is_counted = (self.last_serial - serial) % SERIALS < SERIALS // 2
        return -1 if is_counted or game.state == READY else row_of_game(game)

    def _mark_counted(self, serial: int) -> None:
        self.last_serial = serial
        self.unsaved = True

    def pack(self) -> bytes:
        return json.dumps([self.last_serial, self._rows, self._helped]).encode()

    def replace(self, serial: int, rows: "list[list[int]]", helped: list[int]) -> None:
        """With what `pack` once gave, which `opening.unpack_records` has checked."""
        self.last_serial = serial
        self._rows = rows
        self._helped = helped


def row_of_game(game: "Any") -> int:
    """The row that a `Game` or its `Figures` counts for. -1 for practice and for custom boards."""
    level = level_of(game.width, game.height, game.mines)
    return -1 if level < 0 or game.practice else _index(level, game.no_guess)


def _index(level: int, no_guess: bool) -> int:
    return level + len(LEVELS) * no_guess
