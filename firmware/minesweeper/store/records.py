"""Games, wins, streaks and best times for each level, with no-guess games kept apart."""

import json

from minesweeper.core.game import READY, WON, Game
from minesweeper.core.levels import level_of
from minesweeper.core.viper import const

VERSION = const(1)

# A row is these four counts, then up to three best times in milliseconds, fastest first.
_GAMES = const(0)
_WINS = const(1)
_STREAK = const(2)
_BEST_STREAK = const(3)
_TIMES = const(4)


class Records:
    def __init__(self) -> None:
        self.last_serial = 0
        self.reset()
        self.unsaved = False

    def reset(self) -> None:
        self._rows = [[0, 0, 0, 0] for _ in range(6)]
        self.unsaved = True

    def row(self, level: int, no_guess: bool) -> list[int]:
        return self._rows[level + 3 * no_guess]

    def count(self, game: Game, serial: int) -> None:
        """Count a game that has ended or is being abandoned.

        A serial at or before the last one counted does nothing, so a power cut between saving the
        game and saving the records is put right by counting at the next start.
        """
        level = level_of(game.width, game.height, game.mines)
        counted = (self.last_serial - serial) & 0xFFFF < 0x8000
        if level < 0 or game.practice or game.state == READY or counted:
            return
        self.last_serial = serial
        self.unsaved = True
        row = self.row(level, game.no_guess)
        row[_GAMES] += 1
        if game.state != WON:
            row[_STREAK] = 0
            return
        row[_WINS] += 1
        row[_STREAK] += 1
        row[_BEST_STREAK] = max(row[_BEST_STREAK], row[_STREAK])
        row[_TIMES:] = sorted(row[_TIMES:] + [game.elapsed_ms])[:3]

    def best_ms(self, game: Game) -> int:
        """The best time for games like this one, or -1 if there is none."""
        level = level_of(game.width, game.height, game.mines)
        times = self.row(level, game.no_guess)[_TIMES:] if level >= 0 else None
        return times[0] if times else -1

    def pack(self) -> bytes:
        return json.dumps([self.last_serial, self._rows]).encode()

    def unpack(self, data: bytes) -> None:
        serial, rows = json.loads(data)
        if type(serial) is not int or not 0 <= serial <= 0xFFFF or len(rows) != 6:
            raise ValueError
        for row in rows:
            if (
                type(row) is not list
                or not all(type(number) is int and 0 <= number < 10**9 for number in row)
                or not row[_STREAK] <= row[_BEST_STREAK] <= row[_WINS] <= row[_GAMES]
                or row[_TIMES:] != sorted(row[_TIMES:])[:3]
            ):
                raise ValueError
        self.last_serial = serial
        self._rows = rows
