"""Works out what a backup adds to a board. Where the two differ, the board keeps its own."""

import json
import struct
from collections.abc import Callable
from dataclasses import dataclass, field

from minesweeper.config import reader
from minesweeper.config.keys import defaults
from minesweeper.config.lines import lines_of
from minesweeper.core.game import RUNNING, Game
from minesweeper.play import records
from minesweeper.store import history, savegame, settings
from minesweeper.store.restore import Saved
from minesweeper.store.storage import PLACE, SAVES_FOLDER
from minesweeper_host.envelope import seal, unseal
from minesweeper_host.merge import read_records, read_settings
from minesweeper_tools.device.joined_history import (
    History,
    Saves,
    game_of,
    join_games,
    join_records,
    mines_of,
)
from minesweeper_tools.device.player_files import CONFIG, IDENTITY, PROFILE

_GAME, _RECORDS, _SETTINGS, _CALIBRATION = (
    f"{SAVES_FOLDER}/{name}" for name in ("game", "records", "settings", "calibration")
)
# Set-up chose these for one panel, so like a calibration they do not travel.
_PANEL_SETTINGS = {"PANEL", "SWAP_XY", "MIRROR_X", "MIRROR_Y", "BGR", "INVERT"}
_KEYS_FOR_ANY_BOARD = {"ROW", "COL", "MINE_COUNT", "NO_GUESS", "SEED", "DEBUG"}


@dataclass
class Plan:
    """Rename first, and then write, each in order. Cut short anywhere, that loses nothing."""

    renames: dict[str, str] = field(default_factory=dict)
    writes: dict[str, bytes] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


def plan(board: Saves, backup: Saves) -> Plan:
    """Both are a player's files, by their paths on a board."""
    result = Plan()
    is_same_board = IDENTITY in board and board[IDENTITY] == backup.get(IDENTITY)
    backup = _usable(board, backup, result)
    ours, theirs = History(board), History(backup)
    result.remarks += map(_left_out, theirs.unreadable)
    result.renames, result.writes = join_games(ours, theirs)

    _add_config(board, backup, is_same_board, result)
    if _SETTINGS in backup:
        _add_settings(board.get(_SETTINGS), backup[_SETTINGS], is_same_board, result)
    if _CALIBRATION in backup and is_same_board and _CALIBRATION not in board:
        result.writes[_CALIBRATION] = backup[_CALIBRATION]
    _add_game(ours, theirs, result)
    _add_records(ours, theirs, is_same_board, result)
    result.remarks.append(_summary(result, ours, theirs))
    return result


def _usable(board: Saves, backup: Saves, result: Plan) -> Saves:
    """Without what cannot be read, or would replace a file on the board that cannot."""
    usable = dict(backup)
    readers: dict[str, Callable[[bytes], object]] = {
        _GAME: _game_in,
        _RECORDS: read_records,
        _SETTINGS: read_settings,
    }
    for path, read in readers.items():
        for whose, saves in (("backup", backup), ("board", board)):
            try:
                if path in usable and path in saves:
                    read(saves[path])
            except ValueError:
                del usable[path]
                result.remarks.append(_left_out(path, whose))
    return usable


def _add_config(board: Saves, backup: Saves, is_same_board: bool, result: Plan) -> None:
    if CONFIG not in backup:
        return
    text = backup[CONFIG]
    if not is_same_board and _wiring(board) != _wiring(backup):
        lines = lines_of(text, reader.MAX_BYTES, defaults(), [])
        unsuited = {number for number, values in lines if values.keys() - _KEYS_FOR_ANY_BOARD}
        text = b"".join(
            b"# for another board: " * (number in unsuited) + line
            for number, line in enumerate(text.splitlines(keepends=True), 1)
        )
        if unsuited and CONFIG not in board:
            result.remarks.append(
                f"The lines of {CONFIG} that are about the other board's hardware are now comments."
            )
    if CONFIG not in board:
        result.writes[CONFIG] = text
    elif board[CONFIG] != text:
        result.remarks.append(f"The board keeps its own {CONFIG}, which differs from the backup's.")


def _wiring(saves: Saves) -> object:
    return reader.read(PROFILE, saves.get(PROFILE, b""), defaults(), False)[0]


def _add_settings(own: bytes | None, other: bytes, is_same_board: bool, result: Plan) -> None:
    ours = read_settings(own)
    travelling = {
        key: entry
        for key, entry in read_settings(other).items()
        if is_same_board or key not in _PANEL_SETTINGS
    }
    if travelling.keys() - ours.keys():
        result.writes[_SETTINGS] = seal(settings.VERSION, json.dumps(travelling | ours).encode())


def _add_game(ours: History, theirs: History, result: Plan) -> None:
    if _GAME not in theirs.saves:
        return
    game = _game_in(theirs.saves[_GAME])
    own = _game_in(ours.saves[_GAME]) if _GAME in ours.saves else None
    is_untouched = own is None or not own.has_mines
    if game.state != RUNNING:
        # At a start, an ended game joins the history unless it is the newest there.
        if is_untouched and not ours.games:
            result.writes[_GAME] = theirs.saves[_GAME]
        return
    if mines_of(game) in {past.mines for past in theirs.lacks(ours)}:
        return  # it has since been finished on the board
    if own and mines_of(own) == mines_of(game):
        if own.state == RUNNING and own.opened < game.opened:
            result.writes[_GAME] = theirs.saves[_GAME]
        return
    is_kept = own and own.state != RUNNING and mines_of(own) in {past.mines for past in ours.games}
    if is_untouched or is_kept:
        result.writes[_GAME] = theirs.saves[_GAME]
    else:
        result.remarks.append(
            "The board keeps its own game. To have the backup's, finish that one and restore again."
        )


def _add_records(ours: History, theirs: History, is_same_board: bool, result: Plan) -> None:
    if _RECORDS not in theirs.saves:
        return
    own, other = ours.saves.get(_RECORDS), theirs.saves[_RECORDS]
    # The serial says whether the game in play has been counted, so it goes with that game.
    serial = read_records(other if _GAME in result.writes else own)[0]
    joined = [serial, *join_records(ours, theirs, (own, other), is_same_board)]
    if joined != read_records(own):
        result.writes[_RECORDS] = seal(records.VERSION, json.dumps(joined).encode())


def _game_in(file: bytes) -> Game:
    return game_of(Saved(unseal(file, savegame.VERSION)[struct.calcsize(PLACE) :]))


def _summary(result: Plan, ours: History, theirs: History) -> str:
    games = sum(bool(past.mines) for past in ours.lacks(theirs))
    names = {
        _GAME: "the game",
        _RECORDS: "the records",
        _SETTINGS: "the settings",
        _CALIBRATION: "the calibration",
        CONFIG: CONFIG,
    }
    parts = [name for path, name in names.items() if path in result.writes]
    parts += [f"{games} past game{'s' * (games > 1)}"] * bool(games)
    if not parts:
        return "The backup has nothing to add."
    summary = f"Restored: {', '.join(parts)}."
    if games and result.renames and len(result.renames) + games > history.LATEST:
        summary += (
            f" A board keeps its last {history.LATEST} games and its records' games, so the "
            "backup's oldest will make way. They stay in the backup."
        )
    return summary


def _left_out(path: str, whose: str = "backup") -> str:
    return f"The {whose}'s {path} is damaged, or from a newer release, so that was not restored."
