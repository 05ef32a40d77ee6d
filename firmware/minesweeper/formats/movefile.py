"""Move files: a board and the moves made on it. docs/formats.md has the format."""

import re

from minesweeper.core.game import Game
from minesweeper.formats import gameid
from minesweeper.formats.movelog import MOVE_NAMES, REBUILT, move_line

LARGEST_MB = 4  # over a thousand expert games
LARGEST = LARGEST_MB * 1024 * 1024

_COORDINATE = re.compile("-?[0-9]+$")
_LONGEST_WORD = 20
_MOST_CLICKS = 65_534  # as many as a game can count
# In files of release 6e399b2, this comes before a game all of whose moves are rebuilt.
_ALL_REBUILT = "# Not all moves were kept."


class Recording:
    """One game: a board, and (move, x, y) for each move on it.

    times: for each move, the milliseconds since the first dig, or None if that is not known.
    rebuilt: for each move, whether it only stands in for moves that were not kept. The player did
        not make it, so it must not be judged.
    clicks: how many the player made, where that is not one for each move and one for the start.
    """

    def __init__(self, board: gameid.GameId) -> None:
        self.board = board
        self.moves: list[tuple[int, int, int]] = []
        self.times: "list[int | None]" = []
        self.rebuilt: list[bool] = []
        self.clicks: "int | None" = None

    def add(self, move: int, x: int, y: int, ms: "int | None", is_rebuilt: bool = False) -> None:
        self.moves.append((move, x, y))
        self.times.append(ms)
        self.rebuilt.append(is_rebuilt)


def parse(text: str) -> list[Recording]:
    """Every game in the text, at least one. Raises ValueError, naming the first bad line."""
    check_length(len(text))
    # Files that were joined can have a byte order mark anywhere.
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    recordings: list[Recording] = []
    rebuilt_game = 0  # counted from 1
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith(_ALL_REBUILT):
            rebuilt_game = len(recordings) + 1
        words = line.split("#", 1)[0].lower().split()
        if len(words) == 2 and words[0] == "board" and "://" in words[1]:
            words[1] = line.split()[1]  # a link's # starts no comment
        if words:
            try:
                _add_line(recordings, words, REBUILT in line or len(recordings) == rebuilt_game)
            except ValueError as error:
                raise ValueError(f"line {number}: {error}")
    if not recordings:
        raise ValueError("there is no game here: a move file starts with `board` and a game ID")
    return recordings


def text_of(recording: Recording) -> str:
    lines = ["board " + gameid.id_of(recording.board)]
    if recording.clicks is not None:
        lines.append(f"clicks {recording.clicks}")
    for (move, x, y), ms, is_rebuilt in zip(recording.moves, recording.times, recording.rebuilt):
        lines.append(move_line(move, x, y, ms) + (" " + REBUILT) * is_rebuilt)
    return "\n".join(lines) + "\n"


def play(game: Game, recording: Recording) -> None:
    """Start a new game on the recording's board, and make its moves."""
    gameid.start(game, recording.board)
    for move, x, y in recording.moves:
        game.play(move, x, y)


def check_length(length: int) -> None:
    if length > LARGEST:
        raise ValueError(f"too large: a file of games is at most {LARGEST_MB} MB")


def _add_line(recordings: list[Recording], words: list[str], is_rebuilt: bool) -> None:
    name = words[0]
    time = words.pop() if len(words) == 4 and words[3].startswith("@") else ""
    if name == "board":
        if len(words) != 2:
            raise ValueError("`board` takes one game ID, with no spaces in it")
        recordings.append(Recording(gameid.parse(words[1])))
    elif name not in MOVE_NAMES and name != "clicks":
        shown = name if len(name) <= _LONGEST_WORD else name[:_LONGEST_WORD] + "..."
        if re.match("[0-9]+x[0-9]", shown):
            raise ValueError("write `board` and a space before the game ID")
        raise ValueError(f"{shown!r} is not one of board, {', '.join(MOVE_NAMES)}")
    elif not recordings:
        raise ValueError(f"`{name}` comes before any `board` line")
    elif name == "clicks":
        if not (len(words) == 2 and _is_coordinate(words[1]) and 0 < int(words[1]) <= _MOST_CLICKS):
            raise ValueError(f"`clicks` takes a number from 1 to {_MOST_CLICKS}")
        recordings[-1].clicks = int(words[1])
    elif len(words) == 3 and _is_coordinate(words[1]) and _is_coordinate(words[2]):
        ms = _milliseconds(time) if time else None
        recordings[-1].add(MOVE_NAMES.index(name), int(words[1]), int(words[2]), ms, is_rebuilt)
    else:
        raise ValueError(f"`{name}` takes a column and a row, as in `{name} 3 0`")


def _milliseconds(word: str) -> int:
    whole, _, fraction = word[1:].partition(".")
    if not _is_coordinate(whole + fraction) or "-" in word:
        raise ValueError("a move's time is in seconds, as in `reveal 3 0 @12.5`")
    return int(whole + (fraction + "000")[:3])


def _is_coordinate(word: str) -> bool:
    return len(word) <= _LONGEST_WORD and bool(_COORDINATE.match(word))
