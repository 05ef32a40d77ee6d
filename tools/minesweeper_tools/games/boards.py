"""Boards with no moves: from a list of mines, an MBF file, or a game saved by Tatham's Mines."""

import re
from array import array
from collections.abc import Collection

from minesweeper.core.cells import cell_at
from minesweeper.core.levels import MAX_SIDE, check_size
from minesweeper.formats import gameid


def board_with(width: int, height: int, mines: Collection[tuple[int, int]]) -> gameid.GameId:
    if max(width, height) > MAX_SIDE:
        raise ValueError(
            f"its {width}x{height} board is too large: the most is {MAX_SIDE}x{MAX_SIDE}"
        )
    check_size(width, height, len(mines))
    if len(set(mines)) < len(mines) or not all(x < width and y < height for x, y in mines):
        raise ValueError("it is damaged: a mine is listed twice, or lies off the board")
    return gameid.GameId(width, height, array("H", sorted(cell_at(*mine) for mine in mines)), None)


def is_mbf(data: bytes) -> bool:
    """It has no signature, but its length follows from its count of mines."""
    return len(data) > 4 and len(data) == 4 + 2 * int.from_bytes(data[2:4])


def read_mbf(data: bytes) -> gameid.GameId:
    if not is_mbf(data):
        raise ValueError("this MBF file is cut short or damaged")
    return board_with(data[0], data[1], list(zip(data[4::2], data[5::2], strict=True)))


def read_tatham_save(text: str) -> gameid.GameId:
    """Each line is KEY:length:value."""
    fields = dict(re.findall(r"^(\w+) *:\d+:(.*?)\r?$", text, re.MULTILINE))
    if fields.get("GAME") != "Mines":
        raise ValueError("this was saved by another of Tatham's puzzles, not Mines")
    if not fields.keys() >= {"PARAMS", "DESC"}:
        raise ValueError("this saved game is cut short")
    return gameid.parse(f"{fields['PARAMS']}:{fields['DESC']}")
