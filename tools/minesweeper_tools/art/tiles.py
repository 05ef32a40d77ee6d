"""Draws the sixteen tiles at each size, in named colours that a theme fills in."""

import numpy as np

from minesweeper.core import cells
from minesweeper_tools.art.letters import LETTERS
from minesweeper_tools.art.shapes import Levels, circle, draw

# A pixel is one named colour over another, in thirds.
Shade = tuple[str, str, int]
Tile = list[list[Shade]]

# For each size: the stroke of a digit, and its width and height between stroke centres.
_DIGITS = {8: (1.2, 3, 4.8), 12: (1.6, 4.4, 7.4), 24: (3, 8, 13), 32: (4, 11, 18)}
SIZES = tuple(_DIGITS)

# On a square of 24.
_MINE = f"F{circle(12, 12, 5)}; 12,4 12,20; 4,12 20,12; 6.4,6.4 17.6,17.6; 17.6,6.4 6.4,17.6"
_PENNANT = "F9.5,4.5 18.5,9 9.5,13.5 9.5,4.5"
_POLE = "8,4.5 8,19; 6,19 13,19"
_CROSS = "4,4 20,20; 20,4 4,20"


def draw_tiles(size: int) -> list[Tile]:
    tiles = [_ground(size, "open", "grid") for _ in range(cells.CLOSED)]
    for number in range(1, cells.CLOSED):
        _ink(tiles[number], _letter(str(number), size), f"digit{number}")
    tiles += [_closed(size) for _ in (cells.CLOSED, cells.FLAG, cells.QUESTION)]
    tiles += [_ground(size, "open", "grid"), _ground(size, "blast", "grid"), _closed(size)]
    tiles.append(_ground(size, "backdrop", "backdrop"))

    _ink(tiles[cells.QUESTION], _letter("?", size), "pole")
    for face in (cells.FLAG, cells.WRONG_FLAG):
        if size > 8:
            _ink(tiles[face], _shape(_PENNANT, size, 1), "flag" if face == cells.FLAG else "lit")
            _ink(tiles[face], _shape(_POLE, size, 2), "pole" if face == cells.FLAG else "lit")
        elif face == cells.FLAG:
            _ink(tiles[face], draw("F2,1 6,3.5 2,6 2,1", (8, 8), 0.6), "flag")
    _ink(tiles[cells.WRONG_FLAG], _shape(_CROSS, size, 3), "flag")
    for face, colour in ((cells.MINE, "mine"), (cells.EXPLODED, "black")):
        _ink(tiles[face], _shape(_MINE, size, 2), colour)
        if size > 12:
            _ink(tiles[face], _shape("10,10", size, 3), "glint" if face == cells.MINE else "blast")
    return tiles


def _ground(size: int, colour: str, line: str) -> Tile:
    """Each tile carries the line below it and to its right."""
    last = size - 1
    return [[_plain(line if last in (x, y) else colour) for x in range(size)] for y in range(size)]


def _closed(size: int) -> Tile:
    tile = _ground(size, "closed", "gap")
    bevel = (size + 4) // 14
    for y in range(size - 1):
        for x in range(size - 1):
            if min(x, y) < bevel and x + y < size - 2:
                tile[y][x] = _plain("lit")
            elif max(x, y) >= size - 1 - bevel and x + y > size - 2:
                tile[y][x] = _plain("shade")
    return tile


def _letter(letter: str, size: int) -> Levels:
    weight, width, height = _DIGITS[size]
    corner = ((size - 1 - width) / 2, (size - 1 - height) / 2)
    # Whole-pixel edges for the outer strokes.
    x, y = (round(edge - weight / 2 + 0.01) + weight / 2 for edge in corner)
    return draw(LETTERS[letter], (size, size), weight, (width / 5, height / 10), (x, y))


def _shape(paths: str, size: int, weight: float) -> Levels:
    scale = size / 24
    shift = 0 if size > 12 else -0.5
    return draw(paths, (size, size), max(1, weight * scale), (scale, scale), (shift, shift))


def _ink(tile: Tile, levels: Levels, colour: str) -> None:
    for y, x in np.argwhere(levels):
        under, over, level = tile[y][x]
        beneath = over if level >= 2 else under
        tile[y][x] = _plain(colour) if levels[y, x] == 3 else (beneath, colour, int(levels[y, x]))


def _plain(colour: str) -> Shade:
    return (colour, colour, 3)
