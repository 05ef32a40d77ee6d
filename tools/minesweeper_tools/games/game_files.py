"""Opens a file of games, whatever its format. docs/formats.md lists them."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minesweeper.core.cells import cell_at
from minesweeper.core.game import REVEAL
from minesweeper.formats import any_text, boards, gameid, movefile
from minesweeper.formats.movefile import Recording
from minesweeper_host.errors import UserError
from minesweeper_host.text import decode
from minesweeper_tools.games import binary, kept

HELP = (
    "a move file, a game from saves/history/, or AVF, RMV, MVF, EVF, RAWVF or MBF;"
    " - for standard input"
)

# What a file of each kind starts with, and then what else it holds.
_SIGNATURES = {
    "RMV": (b"*rmv",),
    "MVF": (b"\x11Minesweeper Clone",),
    "AVF": (b"", b"RealTime: ", b"Minesweeper Arbiter"),
}
_SUFFIXES = (*binary.KINDS, "MBF", "RAWVF", "MOVES", "SGTP", "TXT")
_CONTROL_CHARACTER = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f]")
_COLOUR = re.compile("\x1b\\[[0-9;]{0,20}m")  # which a captured console can hold
_BOARD_LINE = re.compile(r"^[ \t]{0,80}board[ \t:]", re.IGNORECASE | re.MULTILINE)


def read_games(path: str) -> list[Recording]:
    """At least one. A path of - is standard input."""
    with opened(path) as data:
        return parse(data, path)


@contextmanager
def opened(path: str) -> Iterator[bytes]:
    """Gives a file's bytes, and puts its name to any ValueError that comes of reading them."""
    name = "standard input" if path == "-" else path
    try:
        if path == "-":
            data = sys.stdin.buffer.read(movefile.LARGEST + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(movefile.LARGEST + 1)
        movefile.check_length(len(data))
        yield data
    except OSError as error:
        raise UserError(f"cannot read {name}: {error.strerror}") from error
    except ValueError as error:
        raise UserError(f"{name}: {error}") from error


def read_board(given: str, flag: str = "--game") -> gameid.GameId:
    """From a game ID, a link, or a file's last game, which starts where its player first dug."""
    if not (os.path.isfile(given) or (_suffix(given) in _SUFFIXES and "://" not in given)):
        try:
            return gameid.parse(given)
        except ValueError as error:
            raise UserError(f"{flag}: {error}" if flag else str(error)) from error
    recording = read_games(given)[-1]
    board = recording.board
    digs = [(x, y) for move, x, y in recording.moves if move == REVEAL]
    digs = [(x, y) for x, y in digs if 0 <= x < board.width and 0 <= y < board.height]
    if digs and not board.start and cell_at(*digs[0]) not in board.mines:
        board.start = digs[0]
    return board


def _suffix(path: str) -> str:
    return Path(path).suffix[1:].upper()


def parse(data: bytes, path: str) -> list[Recording]:
    suffix = _suffix(path)
    if not data:
        raise ValueError("the file is empty")
    if kept.is_save(data):
        return movefile.parse(kept.read(data))
    for kind, (start, *marks) in _SIGNATURES.items():
        if data.startswith(start) and all(mark in data for mark in marks):
            return [binary.read(kind, data)]
    if suffix not in binary.KINDS and boards.is_mbf(data):
        return [Recording(boards.read_mbf(data))]
    text = _COLOUR.sub("", decode(data))
    try:
        return any_text.read(text)
    except ValueError:
        seems_binary = suffix in (*binary.KINDS, "MBF") or _CONTROL_CHARACTER.search(text, 0, 1000)
        if not seems_binary or _BOARD_LINE.search(text):
            raise
    if suffix == "MBF":
        return [Recording(boards.read_mbf(data))]
    if suffix in binary.KINDS:  # EVF has no signature, nor has an old MVF, nor a cut AVF
        return [binary.read(suffix, data)]
    raise ValueError(
        "this is not a move file, nor AVF, RMV, MVF, RAWVF or MBF. An EVF's name must end in .evf"
    )
