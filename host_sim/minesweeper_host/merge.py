"""Joins what two windows have done to one save file.

Each function takes the file as this window last knew it (`base`), as this window now has it
(`ours`) and as it is on disk (`theirs`), and returns `theirs` with this window's changes made to
it. A file that is absent is None. A file that is damaged, or of a newer version, is a ValueError.
"""

import json
from collections import Counter
from typing import Any

from minesweeper.play import records
from minesweeper.store import settings
from minesweeper.store.opening import unpack_records
from minesweeper_host.envelope import seal, unseal

_COUNTS = 4  # a row of records is games, wins, streak and best streak, then the best times
_MOST_TIMES = 3


def merge_settings(base: bytes | None, ours: bytes, theirs: bytes | None) -> bytes:
    before, after, merged = (read_settings(file) for file in (base, ours, theirs))
    for key in before.keys() - after.keys():
        merged.pop(key, None)
    merged.update((key, entry) for key, entry in after.items() if before.get(key) != entry)
    return _seal(settings.VERSION, merged)


def merge_records(base: bytes | None, ours: bytes, theirs: bytes | None) -> bytes:
    """The result has the serial of `ours`."""
    _, old_rows, old_helped = read_records(base)
    serial, new_rows, new_helped = read_records(ours)
    _, rows, helped = read_records(theirs)
    more_helped = [new - old for old, new in zip(old_helped, new_helped, strict=True)]
    more_games = [new[0] - old[0] for old, new in zip(old_rows, new_rows, strict=True)]
    if min(more_games + more_helped) < 0:  # the player has erased the records
        return ours
    for index, more in enumerate(more_helped):
        helped[index] += more
        rows[index] = _merge_row(old_rows[index], new_rows[index], rows[index], more > 0)
    return _seal(records.VERSION, [serial, rows, helped])


def with_serial_of(other: bytes | None, file: bytes | None) -> bytes:
    """The records of `file`, for the saved game that `other` goes with."""
    return _seal(records.VERSION, [read_records(other)[0], *read_records(file)[1:]])


def _merge_row(old: list[int], new: list[int], theirs: list[int], helped: bool) -> list[int]:
    if theirs == old:
        return new
    more_games, more_wins = new[0] - old[0], new[1] - old[1]
    games, wins, streak, best_streak = theirs[:_COUNTS]
    streak = new[2] if helped or more_games > more_wins else streak + more_wins
    if new[3] > old[3]:
        best_streak = max(best_streak, new[3])
    wins += more_wins
    best_streak = min(max(best_streak, streak), wins)  # the other window may have erased the wins
    new_times = Counter(new[_COUNTS:]) - Counter(old[_COUNTS:])
    times = sorted([*theirs[_COUNTS:], *new_times.elements()])[:_MOST_TIMES]
    return [games + more_games, wins, min(streak, best_streak), best_streak, *times]


def read_settings(file: bytes | None) -> dict[str, Any]:
    entries = {} if file is None else json.loads(unseal(file, settings.VERSION))
    if not isinstance(entries, dict):
        raise ValueError("not settings")
    return entries


def read_records(file: bytes | None) -> Any:
    """The serial, the rows and the helped games, from a file of any version so far."""
    table = records.Records()
    if file is not None:
        try:
            unpack_records(table, unseal(file, records.VERSION))
        except (TypeError, LookupError) as error:
            raise ValueError("not records") from error
    return json.loads(table.pack())


def _seal(version: int, value: object) -> bytes:
    return seal(version, json.dumps(value).encode())
