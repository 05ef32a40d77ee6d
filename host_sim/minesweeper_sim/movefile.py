"""Read move files. `minesweeper.core.movelog.MoveLog` writes them.

The browser runs this file too, so all but `decode` keeps to the MicroPython subset.
"""

import re

from minesweeper.core.game import Game
from minesweeper.core.movelog import MOVE_NAMES
from minesweeper_sim import gameid

LARGEST_MB = 4  # over a thousand expert games
LARGEST = LARGEST_MB * 1024 * 1024

_COORDINATE = re.compile("-?[0-9]+$")
_LONGEST_WORD = 20


class Recording:
    """One game: a board, and (move, x, y) for each move on it."""

    def __init__(self, board: gameid.Board) -> None:
        self.board = board
        self.moves: list[tuple[int, int, int]] = []


def decode(data: bytes) -> str:
    """A file's text. Windows PowerShell's `>` writes UTF-16, and a serial line adds stray bytes."""
    _check_length(len(data))
    if data[:2] == b"\xff\xfe" or data[1:4:2] == b"\0\0" != data[0:4:2]:
        return data.decode("utf-16-le", "replace")
    if data[:2] == b"\xfe\xff" or data[0:4:2] == b"\0\0" != data[1:4:2]:
        return data.decode("utf-16-be", "replace")
    return data.decode("utf-8", "replace")


def parse(text: str) -> list[Recording]:
    """Every game in the text, at least one. Raises ValueError, naming the first bad line."""
    _check_length(len(text))
    # Files that were joined can have a byte order mark anywhere.
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    recordings: list[Recording] = []
    for number, line in enumerate(text.split("\n"), 1):
        words = line.split("#", 1)[0].lower().split()
        if words:
            try:
                _add_line(recordings, words)
            except ValueError as error:
                raise ValueError(f"line {number}: {error}") from None
    if not recordings:
        raise ValueError("there is no game here: a move file starts with `board` and a game ID")
    return recordings


def play(game: Game, recording: Recording) -> None:
    """Start a new game on the recording's board, and make its moves."""
    gameid.start(game, recording.board)
    for move, x, y in recording.moves:
        game.play(move, x, y)


def _check_length(length: int) -> None:
    if length > LARGEST:
        raise ValueError(f"too large: a move file is at most {LARGEST_MB} MB")


def _add_line(recordings: list[Recording], words: list[str]) -> None:
    name = words[0]
    if name == "board":
        if len(words) != 2:
            raise ValueError("`board` takes one game ID, with no spaces in it")
        recordings.append(Recording(gameid.parse(words[1])))
    elif name not in MOVE_NAMES:
        shown = name if len(name) <= _LONGEST_WORD else name[:_LONGEST_WORD] + "..."
        if re.match("[0-9]+x[0-9]", shown):
            raise ValueError("write `board` and a space before the game ID")
        raise ValueError(f"{shown!r} is not one of board, {', '.join(MOVE_NAMES)}")
    elif not recordings:
        raise ValueError(f"`{name}` comes before any `board` line")
    elif len(words) == 3 and _is_coordinate(words[1]) and _is_coordinate(words[2]):
        recordings[-1].moves.append((MOVE_NAMES.index(name), int(words[1]), int(words[2])))
    else:
        raise ValueError(f"`{name}` takes a column and a row, as in `{name} 3 0`")


def _is_coordinate(word: str) -> bool:
    return len(word) <= _LONGEST_WORD and bool(_COORDINATE.match(word))
