"""Reads the saved files at power-on. A reader here raises ValueError at nonsense."""

import json
import struct

from minesweeper.core.levels import check_size
from minesweeper.core.viper import const
from minesweeper.play import records
from minesweeper.store import savegame, settings
from minesweeper.store.restore import Saved
from minesweeper.store.storage import (
    CALIBRATION,
    CALIBRATION_VERSION,
    ERASED,
    FLAG_MODE,
    OVERVIEW,
    PLACE,
    SENT_VERSION,
    ZOOMS,
    Storage,
)

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.play.records import Records
    from minesweeper.play.session import Session
    from minesweeper.store.settings import SettingsFile

_ZOOM_BITS = const(10)


def open_saves(storage: Storage, session: "Session") -> None:
    """Fill the storage, and give the session its game."""
    read = storage.files.read
    read("settings", settings.VERSION, lambda data: unpack_settings(storage.settings_file, data))
    storage.apply_options()
    read("records", records.VERSION, lambda data: unpack_records(storage.records, data))
    read("calibration", CALIBRATION_VERSION, lambda data: _unpack_calibration(storage, data))
    read("sent", SENT_VERSION, lambda data: _unpack_sent(storage, data))
    resumed = read("game", savegame.VERSION, lambda *data: _unpack_game(storage, session, *data))
    game = session.game
    # An untouched board gives way to a size newly written in config.txt.
    current = game.has_mines or [game.width, game.height, game.mines] == storage.settings.board
    if not (resumed and current):
        session.new(*storage.settings.board)
        session.unsaved = False


def unpack_records(table: "Records", data: bytes) -> None:
    fields = json.loads(data)
    if len(fields) == 2:  # version 1 did not count helped games
        fields = fields + [[0] * records.ROWS]
    serial, rows, helped = fields
    if type(serial) is not int or not 0 <= serial < records.SERIALS:
        raise ValueError
    if not (_are_counts(helped) and len(rows) == len(helped) == records.ROWS):
        raise ValueError
    for row in rows:
        if not _are_counts(row):
            raise ValueError
        games, wins, streak, best_streak, *times = row
        is_in_order = times == sorted(times)[: records.MOST_TIMES]
        if not (is_in_order and streak <= best_streak <= wins <= games):
            raise ValueError
    table.replace(serial, rows, helped)


def _are_counts(numbers: object) -> bool:
    return type(numbers) is list and all(type(n) is int and 0 <= n < 10**9 for n in numbers)


def unpack_settings(file: "SettingsFile", data: bytes) -> None:
    stored = json.loads(data)
    # MicroPython's JSON reader takes a number for a key.
    if type(stored) is not dict or any(type(key) is not str for key in stored):
        raise ValueError
    json.loads(json.dumps(stored))  # 1e990 reads as infinity, which JSON cannot pass on
    file.stored = stored
    for key, entry in _with_rotation(stored).items():
        name = key.lower()
        if not (name in file.configured and _is_sound(name, entry, file.configured[name])):
            file.foreign[key] = entry
        elif entry[1:] == [file.configured[name], name in file.written]:
            setattr(file.settings, name, entry[0])


def _is_sound(name: str, entry: "Any", configured: object) -> bool:
    if type(entry) is not list or len(entry) != 3 or type(entry[0]) is not type(configured):
        return False
    value: "Any" = entry[0]
    if name == "board":
        try:
            check_size(*value)
        except (ValueError, TypeError):
            return False
        return all(type(number) is int for number in value)
    for its_name, _, steps, _ in settings.ROWS:
        if its_name == name:
            return bool(steps[0] <= value <= steps[-1])
    return name != "panel" or value in ("ili9341", "st7789", "st7796")


def _with_rotation(stored: "dict[str, Any]") -> "dict[str, Any]":
    """A file may hold the rotation as two switches, each stored only when it is on."""
    entries = stored.copy()
    for key, degrees in (("PORTRAIT", 90), ("TURNED", 180)):
        if entries.pop(key, None) == [True, False, False] and "ROTATION" not in stored:
            entries["ROTATION"] = [entries.get("ROTATION", [0])[0] + degrees, 0, False]
    return entries


def _unpack_game(storage: Storage, session: "Session", data: bytes, *rest: bytes) -> None:
    size = struct.calcsize(PLACE)
    if len(data) < size:
        raise ValueError
    serial, switches, x, y = struct.unpack_from(PLACE, data)
    Saved(data[size:], *rest).resume(session, serial)
    if switches & ERASED:
        session.unkept = False
        storage.erased_game = session.games_shown
    session.flag_mode = bool(switches & FLAG_MODE)
    place = storage.place
    place.zoom = ZOOMS.index(switches & _ZOOM_BITS)
    place.overview = bool(switches & OVERVIEW)
    place.scroll_x = x
    place.scroll_y = y
    place.shown_game = session.games_shown


def _unpack_sent(storage: Storage, data: bytes) -> None:
    storage.sent = data.decode()


def _unpack_calibration(storage: Storage, data: bytes) -> None:
    if len(data) != struct.calcsize(CALIBRATION):
        raise ValueError
    values = struct.unpack(CALIBRATION, data)
    _, xx, xy, x0, yx, yy, y0 = values
    # Beyond these bounds no real film gave it, and mapping a touch would leave the small ints.
    if xx * yy == xy * yx or max(abs(xx), abs(xy), abs(yx), abs(yy)) >= 1 << 15:
        raise ValueError
    if max(abs(x0), abs(y0)) >= 1 << 28:
        raise ValueError
    storage.calibration = values
