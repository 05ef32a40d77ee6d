"""Adds a backup's past games, and the records that count them, to those that a board has."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from minesweeper.core.cells import cells_of
from minesweeper.core.game import WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play import records
from minesweeper.play.figures import Figures
from minesweeper.store import history
from minesweeper.store.restore import Saved
from minesweeper.store.storage import HISTORY_FOLDER
from minesweeper_host.envelope import seal, unseal
from minesweeper_host.merge import read_records

Saves = Mapping[str, bytes]  # by path on a board

_GAME = re.compile(rf"{HISTORY_FOLDER}/(\d+)((?:-[0-5]-\d+)?)")
_RESULTS = re.compile(rf"{HISTORY_FOLDER}/results-([0-5])")
_COUNTS = 4  # a row of records is games, wins, streak and best streak, then the best times


class Past(NamedTuple):
    """One past game, in the file at `path`.

    `result` is its mistakes and its figures, as they are stored. `mines` is empty where the game
    has grown old, and its result is all that is left of it.
    """

    number: int
    path: str
    result: bytes
    figures: Figures
    mines: tuple[int, ...] = ()

    @property
    def identity(self) -> bytes:
        """The figures hold the time to the millisecond, and so tell one game from another."""
        return self.result[-history.FIGURES_SIZE :]


class History:
    """`games` is oldest first. `unreadable` are the paths of damaged or newer files."""

    def __init__(self, saves: Saves) -> None:
        self.saves = saves
        self.games: list[Past] = []
        self.unreadable: list[str] = []
        for path, content in saves.items():
            try:
                self.games += _games_in(path, content)
            except ValueError:
                self.unreadable.append(path)
        self.games.sort(key=lambda game: game.number)

    def lacks(self, other: "History") -> list[Past]:
        known = {game.identity for game in self.games}
        return [game for game in other.games if game.identity not in known]


def join_games(ours: History, theirs: History) -> tuple[dict[str, str], dict[str, bytes]]:
    """What to rename on the board, in this order, and then what to write.

    The backup's games go in as the older ones, so that they are the first to make way for new ones.
    """
    added = [game for game in ours.lacks(theirs) if game.mines or game.path not in ours.unreadable]
    if not added:
        return {}, {}
    shift = added[-1].number
    numbered = [(int(name[1]), name) for name in map(_GAME.fullmatch, ours.saves) if name]
    renames = {
        name[0]: f"{HISTORY_FOLDER}/{number + shift}{name[2]}"
        for number, name in sorted(numbered, key=lambda pair: pair[0], reverse=True)
    }
    writes = {game.path: theirs.saves[game.path] for game in added if game.mines}
    results: dict[str, list[bytes]] = {}
    for game in [*added, *(game._replace(number=game.number + shift) for game in ours.games)]:
        if not game.mines:
            number = game.number.to_bytes(history.NUMBER_SIZE)
            results.setdefault(game.path, []).insert(0, number + game.result)
    for path, newest_first in results.items():
        writes[path] = seal(history.RESULTS_VERSION, b"".join(newest_first[: history.LATEST]))
    return renames, writes


def join_records(
    ours: History, theirs: History, files: tuple[bytes | None, bytes | None], is_same_board: bool
) -> tuple[list[list[int]], list[int]]:
    """The rows and the helped games. `files` are the board's records and the backup's.

    A game that both have must count once, however often a backup is restored.
    """
    (_, our_rows, our_helped), (_, their_rows, their_helped) = map(read_records, files)
    pairs = list(zip(our_rows, their_rows, strict=True))
    known = {game.identity for game in ours.games}
    last_shared = max(
        (game.number for game in theirs.games if game.identity in known), default=None
    )
    has_gone_on = all(_goes_on_from(our_row, their_row) for our_row, their_row in pairs)
    is_related = (
        last_shared is not None
        or any(set(our_row[_COUNTS:]) & set(their_row[_COUNTS:]) for our_row, their_row in pairs)
        or (has_gone_on and (is_same_board or not theirs.games))
    )
    since = [game.figures for game in theirs.games if last_shared and game.number > last_shared]

    rows = []
    for index, (our_row, their_row) in enumerate(pairs):
        more = their_row[:2]
        if is_related:
            states = [figures.state for figures in since if figures.row() == index]
            more = [len(states), states.count(WON)]
        games, wins = (max(our_row[at] + more[at], their_row[at]) for at in (0, 1))
        streak = (our_row if our_row[0] else their_row)[2]
        times = sorted([*our_row[_COUNTS:], *set(their_row[_COUNTS:]) - set(our_row[_COUNTS:])])
        best_streak = max(our_row[3], their_row[3])
        rows.append([games, wins, streak, best_streak, *times[: records.MOST_TIMES]])
    join = max if is_related else sum
    return rows, [join(pair) for pair in zip(our_helped, their_helped, strict=True)]


def game_of(saved: Saved | history.KeptGame) -> Game:
    """Raises ValueError if it is damaged."""
    game = Game(Pcg32())
    saved.restore(game)
    return game


def mines_of(game: Game) -> tuple[int, ...]:
    return tuple(cell for cell in cells_of(game.width, game.height) if game.is_mine(cell))


def _goes_on_from(row: list[int], earlier: list[int]) -> bool:
    """Whether more games could have turned the earlier row into this one."""
    times, earlier_times = row[_COUNTS:], earlier[_COUNTS:]
    return all(row[at] >= earlier[at] for at in (0, 1, 3)) and all(
        time <= earlier_time for time, earlier_time in zip(times, earlier_times, strict=False)
    )


def _games_in(path: str, content: bytes) -> list[Past]:
    if name := _GAME.fullmatch(path):
        kept = history.KeptGame(unseal(content, history.VERSION))
        return [_past(int(name[1]), kept.pieces[0], path)._replace(mines=mines_of(game_of(kept)))]
    if not _RESULTS.fullmatch(path):
        return []
    payload = unseal(content, history.RESULTS_VERSION)
    starts = range(0, len(payload), history.RESULT_SIZE)
    results = (payload[at : at + history.RESULT_SIZE] for at in starts)
    size = history.NUMBER_SIZE
    return [_past(int.from_bytes(result[:size]), result[size:], path) for result in results]


def _past(number: int, payload: bytes, path: str) -> Past:
    result = payload[: history.RESULT_SIZE - history.NUMBER_SIZE]
    return Past(number, path, result, history.figures_in(result))
