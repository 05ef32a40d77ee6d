"""Draws the tiles at each size, in named colours that a theme fills in."""

from itertools import product

import numpy as np

from minesweeper.core import cells
from minesweeper.gfx import tiles as named
from minesweeper_tools.art.letters import LETTERS
from minesweeper_tools.art.shapes import Levels, circle, draw

# A pixel is one named colour over another, in thirds.
Shade = tuple[str, str, int]
Tile = list[list[Shade]]

# For each size: the stroke of a digit, and its width and height between stroke centres.
_DIGITS = {
    8: (1.2, 3, 4.8),
    12: (1.6, 4.4, 7.4),
    14: (2, 5, 8),
    18: (2, 6, 10),
    22: (3, 7, 12),
    24: (3, 8, 13),
    28: (3, 10, 16),
    32: (4, 11, 18),
    38: (5, 13, 21),
}

# On a square of 24.
_MINE = f"F{circle(12, 12, 5)}; 12,4 12,20; 4,12 20,12; 6.4,6.4 17.6,17.6; 17.6,6.4 6.4,17.6"
_PENNANT = "F9.5,4.5 18.5,9 9.5,13.5 9.5,4.5"
_POLE = "8,4.5 8,19; 6,19 13,19"
_LOW_PENNANT = "F9.5,10 15.5,13 9.5,16 9.5,10"
_SHORT_POLE = "8,13 8,19; 6,19 13,19"
_SLASH = "4,4 19,19"
_TICK = "6,12.5 10,17 18,6.5"
_DIAMOND = "F11.5,5 18,11.5 11.5,18 5,11.5 11.5,5"
_BURST = "F12,2 14,9 21,6 16,12 21,18 14,15 12,22 10,15 3,18 8,12 3,6 10,9 12,2"


def draw_tiles(size: int) -> list[Tile]:
    tiles = [_ground(size, "open", "grid") for _ in range(cells.CLOSED)]
    for number in range(1, cells.CLOSED):
        _ink(tiles[number], _letter(str(number), size), f"digit{number}")
    tiles += [_closed(size) for _ in (cells.CLOSED, cells.FLAG, cells.QUESTION)]
    tiles += [_ground(size, "open", "grid"), _ground(size, "blast", "grid"), _closed(size)]
    tiles.append(_ground(size, "backdrop", "backdrop"))

    _ink(tiles[cells.QUESTION], _letter("?", size), "pole")
    for face, pennant in ((cells.FLAG, "flag"), (cells.WRONG_FLAG, "white")):
        if size > 8:
            _ink(tiles[face], _shape(_PENNANT, size, 1), pennant)
            _ink(tiles[face], _shape(_POLE, size, 2), "pole")
        else:
            _ink(tiles[face], draw("F2,1 6,3.5 2,6 2,1", (8, 8), 0.6), pennant)
    _ink(tiles[cells.WRONG_FLAG], _shape(_SLASH, size, 2), "flag")
    for face, colour in ((cells.MINE, "mine"), (cells.EXPLODED, "black")):
        _ink(tiles[face], _shape(_MINE, size, 2), colour)
        if size > 12:
            _ink(tiles[face], _shape("10,10", size, 3), "glint" if face == cells.MINE else "blast")
    others = _other_tiles(size)
    return tiles + [others[number] for number in range(len(tiles), named.TILE_COUNT)]


def _other_tiles(size: int) -> dict[int, Tile]:
    tiles = {
        named.OPENING: _ground(size, "open", "grid"),
        named.FLASH: _ground(size, "flash", "grid"),
        named.BURST: _ground(size, "flash", "grid"),
        named.POLE: _closed(size),
        named.HALF_MAST: _closed(size),
        named.SURELY_SAFE: _closed(size, "safe"),
        named.SURELY_MINED: _closed(size),
    }
    middle = range(size // 4, size - 1 - size // 4)
    for y, x in product(middle, middle):
        tiles[named.OPENING][y][x] = _plain("closed")
    _ink(tiles[named.BURST], _shape(_BURST, size, 1), "blast", smooth=False)
    _ink(tiles[named.POLE], _shape(_SHORT_POLE, size, 2), "pole")
    _ink(tiles[named.HALF_MAST], _shape(_LOW_PENNANT, size, 1), "flag")
    _ink(tiles[named.HALF_MAST], _shape(_POLE, size, 2), "pole")
    # A light tick on green, or a solid diamond: they differ in shape and lightness too.
    _ink(tiles[named.SURELY_SAFE], _shape(_TICK, size, 3), "white")
    _ink(tiles[named.SURELY_MINED], _shape(_DIAMOND, size, 1), "flag")
    return tiles


def _ground(size: int, colour: str, line: str) -> Tile:
    """Each tile carries the line below it and to its right."""
    last = size - 1
    return [[_plain(line if last in (x, y) else colour) for x in range(size)] for y in range(size)]


def _closed(size: int, colour: str = "closed") -> Tile:
    tile = _ground(size, colour, "gap")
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


def _ink(tile: Tile, levels: Levels, colour: str, smooth: bool = True) -> None:
    """Each blend costs a colour and some pairs, of which there are only so many."""
    if not smooth:
        levels = levels // 2 * 3
    for y, x in np.argwhere(levels):
        under, over, level = tile[y][x]
        beneath = over if level >= 2 else under
        tile[y][x] = _plain(colour) if levels[y, x] == 3 else (beneath, colour, int(levels[y, x]))


def _plain(colour: str) -> Shade:
    return (colour, colour, 3)
