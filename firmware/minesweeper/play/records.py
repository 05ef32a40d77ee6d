"""Games, wins, streaks and best times for each level, with no-guess games kept apart."""

import json

from minesweeper.core.game import READY, WON, Game
from minesweeper.core.levels import LEVELS, level_of
from minesweeper.core.viper import const

VERSION = const(2)

# A row is these four counts, then up to three best times in milliseconds, fastest first.
_GAMES = const(0)
_WINS = const(1)
_STREAK = const(2)
_BEST_STREAK = const(3)
_TIMES = const(4)
MOST_TIMES = const(3)
_ROWS = const(6)
_SERIALS = const(0x10000)


class Records:
    def __init__(self) -> None:
        self.last_serial = 0
        self.reset()
        self.unsaved = False

    def reset(self) -> None:
        self._rows = [[0] * _TIMES for _ in range(_ROWS)]
        self._helped = [0] * _ROWS
        self.unsaved = True

    def row(self, level: int, no_guess: bool) -> list[int]:
        return self._rows[_index(level, no_guess)]

    def helped(self, level: int, no_guess: bool) -> int:
        """Games in which help was taken. They are not among those of the row."""
        return self._helped[_index(level, no_guess)]

    def best_ms(self, game: Game) -> int:
        """The best time for games like this one, or -1 if there is none."""
        level = level_of(game.width, game.height, game.mines)
        times = self.row(level, game.no_guess)[_TIMES:] if level >= 0 else None
        return times[0] if times else -1

    def next_serial(self) -> int:
        return (self.last_serial + 1) % _SERIALS

    def count(self, game: Game, serial: int) -> None:
        """Count a game that has ended or is being abandoned."""
        index = self._claim(game, serial)
        if index < 0:
            return
        row = self._rows[index]
        row[_GAMES] += 1
        if game.state != WON:
            row[_STREAK] = 0
            return
        row[_WINS] += 1
        row[_STREAK] += 1
        row[_BEST_STREAK] = max(row[_BEST_STREAK], row[_STREAK])
        row[_TIMES:] = sorted(row[_TIMES:] + [game.elapsed_ms])[:MOST_TIMES]

    def count_helped(self, game: Game, serial: int) -> None:
        """Help ends the streak, or it would be a way out of a coming loss."""
        index = self._claim(game, serial)
        if index >= 0:
            self._helped[index] += 1
            self._rows[index][_STREAK] = 0

    def _claim(self, game: Game, serial: int) -> int:
        """The row for a game that is yet to be counted, or -1.

        A serial at or before the last one counted is refused, so a power cut between saving the
        game and saving the records is put right by counting again at the next start.
        """
        level = level_of(game.width, game.height, game.mines)
        counted = (self.last_serial - serial) % _SERIALS < _SERIALS // 2
        if level < 0 or game.practice or game.state == READY or counted:
            return -1
        self.last_serial = serial
        self.unsaved = True
        return _index(level, game.no_guess)

    def pack(self) -> bytes:
        return json.dumps([self.last_serial, self._rows, self._helped]).encode()

    def unpack(self, data: bytes) -> None:
        fields = json.loads(data)
        if len(fields) == 2:  # version 1 did not count helped games
            fields = fields + [[0] * _ROWS]
        serial, rows, helped = fields
        if type(serial) is not int or not 0 <= serial < _SERIALS:
            raise ValueError
        if len(rows) != _ROWS or not _are_counts(helped) or len(helped) != _ROWS:
            raise ValueError
        for row in rows:
            if (
                not _are_counts(row)
                or not row[_STREAK] <= row[_BEST_STREAK] <= row[_WINS] <= row[_GAMES]
                or row[_TIMES:] != sorted(row[_TIMES:])[:MOST_TIMES]
            ):
                raise ValueError
        self.last_serial = serial
        self._rows = rows
        self._helped = helped


def _index(level: int, no_guess: bool) -> int:
    return level + len(LEVELS) * no_guess


def _are_counts(numbers: object) -> bool:
    return type(numbers) is list and all(type(n) is int and 0 <= n < 10**9 for n in numbers)
