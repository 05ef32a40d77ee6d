"""Keeps the last fifty games, and the three fastest wins of each level, a file to a game.

A game's name is its number, and for a win that counts also its row and its time, as in
`17-2-95310`. So the list of names alone says which games to keep.

When a game makes way for a newer one, its figures go into the results of its level. That way the
statistics of one level do not fade while the player is busy with another.
"""

import re
import struct

from minesweeper.core.game import LOST, RUNNING, WON
from minesweeper.core.viper import const
from minesweeper.play.figures import Figures, numbers_of
from minesweeper.play.moves import UNCOUNTED
from minesweeper.play.records import MOST_TIMES, ROWS
from minesweeper.store import savegame
from minesweeper.store.restore import Saved

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from minesweeper.play.history_row import HistoryRow
    from minesweeper.play.records import Records
    from minesweeper.play.session import Session
    from minesweeper.store.files import Files, Piece

VERSION = const(2)
LATEST = const(50)  # games in the history, and results of each level

_FIGURES = const("<5BHI3H")  # the numbers of `Figures`, but for the mistakes
FIGURES_SIZE = const(17)
# Version 2 starts with a zero and the mistakes. Version 1 starts with the state, which is never 0.
_MISTAKES = const("<BH")
_MISTAKES_SIZE = const(3)

RESULTS_VERSION = const(1)
_RESULTS = const("results-")  # and the row
_GAME_NUMBER = const(">I")  # high byte first, so that results sort by age
NUMBER_SIZE = const(4)
RESULT_SIZE = const(NUMBER_SIZE + _MISTAKES_SIZE + FIGURES_SIZE)

_NAME = re.compile("[0-9]+(-[0-5]-[0-9]+)?$")


class KeptGame:
    """`restore`, `moves` and `is_cut` are what a playback needs. `restore` may raise ValueError.

    It is made from the pieces of a file's payload, and raises ValueError if they are nonsense.
    """

    def __init__(self, first: bytes, *rest: bytes) -> None:
        if first[:1] != b"\0":
            first = struct.pack(_MISTAKES, 0, UNCOUNTED) + first
        self.figures = figures_in(first)
        self.saved = saved = Saved(first[_MISTAKES_SIZE + FIGURES_SIZE :], *rest)
        self.restore = saved.restore
        self.moves = saved.moves
        self.is_cut = saved.is_cut
        self.pieces = (first,) + rest


class History:
    def __init__(self, files: "Files") -> None:
        self._files = files

    def names(self) -> list[str]:
        """Newest first."""
        return sorted(filter(_NAME.match, self._files.names()), key=_number, reverse=True)

    def read(self, name: str) -> "KeptGame | None":
        """None if it is damaged, or of a newer version."""
        found: list[KeptGame] = []
        self._files.read(name, VERSION, lambda *pieces: found.append(KeptGame(*pieces)))
        return found[0] if found else None

    def rows(self, names: "Iterable[str]", records: "Records | None") -> "Iterator[HistoryRow]":
        """`records` may know of a faster win than any here, from before there was a history."""
        from minesweeper.play.history_row import HistoryRow

        fastest = record_games(self.names(), 1)
        for name in names:
            kept = self.read(name)
            figures = kept.figures if kept else None
            is_record = name in fastest
            if records and figures and is_record:
                is_record = records.times(figures.row())[:1] in ([], [figures.elapsed_ms])
            yield HistoryRow(name, figures, is_record)

    def best_times(self, row: int) -> list[int]:
        """As `Records.times`, for a front end that keeps only a history."""
        wins = [name.split("-") for name in record_games(self.names())]
        return [int(ms) for _, its_row, ms in wins if int(its_row) == row]

    def recent(self) -> "Iterator[Figures]":
        """Row by row, the last fifty games of each, newest first."""
        kept: list[list[bytes]] = [[] for _ in range(ROWS)]
        for name in self.names():
            row, result = self._result_of(name)
            if row >= 0:
                kept[row].append(result)
        for row in range(ROWS):
            for result in _latest(self._read_results(row) + kept[row]):
                yield figures_in(result[NUMBER_SIZE:])

    def add(self, session: "Session") -> bool:
        """Keep the session's game, and return whether that worked. If not, nothing has changed.

        After a restart an ended game is offered again, so the same as the newest is not added.
        """
        names = self.names()
        head, moves = _pack(session)
        if self.find_newest(KeptGame(head))[0]:
            return True
        name = str(_number(names[0]) + 1 if names else 1)
        figures = figures_in(head)
        if figures.state == WON and figures.row() >= 0:
            name += f"-{figures.row()}-{figures.elapsed_ms}"
        if not self._files.write(name, VERSION, head, *moves):
            return False
        self._trim([name] + names)
        return True

    def find_newest(self, game: KeptGame) -> "tuple[str | None, int]":
        """If this is the newest game here, its name and its mistakes. Else None and UNCOUNTED."""
        for name in self.names()[:1]:
            newest = self.read(name)
            if newest and _identity(newest) == _identity(game):
                return name, newest.figures.mistakes
        return None, UNCOUNTED

    def note_mistakes(self, name: str, kept: KeptGame) -> None:
        """Store `kept.figures.mistakes`, which have been counted since the game was read."""
        if name in self._files.names():  # another terminal or tab may have dropped it
            count = struct.pack(_MISTAKES, 0, kept.figures.mistakes)
            first = kept.pieces[0][_MISTAKES_SIZE:]
            self._files.write(name, VERSION, count, first, *kept.pieces[1:])

    def erase(self) -> None:
        for name in self._files.names():
            if _number(name) or name.startswith(_RESULTS):
                self._files.remove(name)

    def _trim(self, names: list[str]) -> None:
        """What a power cut or damage left behind grows old too, and goes the same way."""
        oldest = _number(names[LATEST - 1]) if len(names) >= LATEST else 0
        fastest = record_games(names)
        for name in self._files.names():
            if 0 < _number(name) < oldest and name not in fastest:
                if name not in names or self._keep_result(name):
                    self._files.remove(name)

    def _keep_result(self, name: str) -> bool:
        row, result = self._result_of(name)
        if row < 0:
            return True
        results = b"".join(_latest(self._read_results(row) + [result]))
        return self._files.write(_RESULTS + str(row), RESULTS_VERSION, results)

    def _result_of(self, name: str) -> "tuple[int, bytes]":
        """A game's row, which is -1 if it does not count, and its entry in the results."""
        kept = self.read(name)
        if not kept:
            return -1, b""
        result = struct.pack(_GAME_NUMBER, _number(name) & 0xFFFFFFF) + kept.pieces[0]
        return kept.figures.row(), result[:RESULT_SIZE]

    def _read_results(self, row: int) -> list[bytes]:
        results: list[bytes] = []

        def accept(*pieces: bytes) -> None:
            data = b"".join(pieces)
            found = [data[at : at + RESULT_SIZE] for at in range(0, len(data), RESULT_SIZE)]
            if any(figures_in(result[NUMBER_SIZE:]).row() != row for result in found):
                raise ValueError
            results.extend(found)

        self._files.read(_RESULTS + str(row), RESULTS_VERSION, accept)
        return results


def game_in_play(session: "Session") -> KeptGame:
    """As it would be kept, even if there is no room for it."""
    head, moves = _pack(session)
    return KeptGame(head, *map(bytes, moves))


def record_games(names: list[str], places: int = MOST_TIMES) -> list[str]:
    """The fastest wins of each row, fastest first. Of equals, the earlier comes first."""
    wins = [name.split("-") for name in names if "-" in name]
    wins.sort(key=lambda parts: (parts[1], int(parts[2]), int(parts[0])))
    return [
        "-".join(parts)
        for at, parts in enumerate(wins)
        if at < places or wins[at - places][1] != parts[1]
    ]


def _pack(session: "Session") -> "tuple[bytes, list[Piece]]":
    position, *moves = savegame.pack(session)
    figures = struct.pack(_FIGURES, *numbers_of(session))
    return struct.pack(_MISTAKES, 0, UNCOUNTED) + figures + position, moves


def _identity(game: KeptGame) -> bytes:
    """Its figures and its last position, with the clock to the millisecond."""
    return game.pieces[0][_MISTAKES_SIZE : _MISTAKES_SIZE + FIGURES_SIZE] + game.saved.position


def figures_in(data: bytes) -> Figures:
    if len(data) < _MISTAKES_SIZE + FIGURES_SIZE:
        raise ValueError("the kept game is damaged")
    figures = Figures(*struct.unpack_from(_FIGURES, data, _MISTAKES_SIZE))
    if not RUNNING <= figures.state <= LOST or max(figures.no_guess, figures.practice) > 1:
        raise ValueError("the kept game is damaged")
    figures.mistakes = struct.unpack_from(_MISTAKES, data)[1]
    return figures


def _latest(results: list[bytes]) -> list[bytes]:
    """A power cut can leave a game both in the results and in its own file. It counts once."""
    once = {result[:NUMBER_SIZE] + result[-FIGURES_SIZE:]: result for result in results}
    return sorted(once.values(), reverse=True)[:LATEST]


def _number(name: str) -> int:
    """0 for a file that is no game."""
    digits = name.split(".")[0].split("-")[0]
    return int(digits) if _NAME.match(digits) else 0
