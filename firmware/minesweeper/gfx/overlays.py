"""Paints what may lie over a cell's tile: a figure, a badge and a frame. See canvas.py.

The arguments are those of brushes.py, with `x` and `y` counted from the cell's corner.
"""

from minesweeper.core.cells import CLOSED
from minesweeper.core.viper import const, micropython, ptr16, uint
from minesweeper.gfx import inks
from minesweeper.gfx.brushes import fill, write

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any  # for the canvas, which imports this module

_ZERO = const(48)


def draw_figure(
    strip: int,
    canvas: "Any",
    cell: int,
    at: int,
    stride: int,
    x: int,
    y: int,
    width: int,
    rows: int,
) -> None:
    """Write a cell's percentage on it, or where that does not fit, draw it as a bar."""
    art = canvas.art
    size = art.tile_size
    percent = canvas.looks[cell] - 1
    right = size - 1 - x
    bottom = size - 1 - y
    ink = inks.UNOPENED
    top = (size - art.text_height) // 2
    if cell == canvas.best_figure:
        ink = inks.NOTICE
        _bar(strip, art, ink, at, stride, width, rows, 1 - x, 1 - y, right - 1, bottom - 1)
    elif canvas.faces[cell] != CLOSED and size >= art.icon_size:  # leave its mark in sight
        ink = inks.PANEL
        top = size - art.text_height + 1
        _bar(strip, art, ink, at, stride, width, rows, -x, top + 1 - y, right, bottom)
    if size < art.line:
        top = bottom - 1 - (size - 2) * percent // 100
        middle = size // 2 - x
        _bar(strip, art, inks.INVERSE, at, stride, width, rows, middle - 2, top, middle + 1, bottom)
    elif top < y + rows:
        digits = canvas.scratch
        count = 1 if percent < 10 else 2
        digits[0] = _ZERO + percent // 10
        digits[count - 1] = _ZERO + percent % 10
        digits[count] = 0
        left = x - (size - art.measure(digits, 0, count)) // 2
        _write_scratch(strip, canvas, ink, at, stride, left, y - top, width, rows)


def draw_outline(
    strip: int,
    canvas: "Any",
    cell: int,
    at: int,
    stride: int,
    x: int,
    y: int,
    width: int,
    rows: int,
) -> None:
    """Draw a cell's badge, and its frame if that has another ink. Few cells have either."""
    art = canvas.art
    size = art.tile_size
    ink = canvas.outlines[cell]
    badge = canvas.badges.get(cell)
    if badge:
        _bar(strip, art, badge[0], at, stride, width, rows, -x, -y, size - 1 - x, size - 1 - y)
        glyph = canvas.scratch
        glyph[1] = 0
        for index in range(1, len(badge) if size >= art.icon_size else 0):
            glyph[0] = badge[index]
            left = x - (size - art.measure(glyph, 0, 1)) // 2
            top = y - (size - art.height_of(glyph)) // 2
            _write_scratch(strip, canvas, badge[0], at, stride, left, top, width, rows)
        if ink == badge[0]:
            return
    edge = 3 if size >= art.icon_size else 2
    right = size - x
    bottom = size - y
    _bar(strip, art, ink, at, stride, width, rows, -x, -y, right, edge - y)
    _bar(strip, art, ink, at, stride, width, rows, -x, bottom - edge, right, bottom)
    _bar(strip, art, ink, at, stride, width, rows, -x, -y, edge - x, bottom)
    _bar(strip, art, ink, at, stride, width, rows, right - edge, -y, right, bottom)


@micropython.viper
def _write_scratch(
    strip: int,
    canvas: object,
    ink: int,
    at: int,
    stride: int,
    x: int,
    y: int,
    width: int,
    rows: int,
):
    art = canvas.art
    shades = uint(ptr16(art.colours)) + (ink << 3)
    write(strip, shades, canvas.scratch, art.font, at, stride, x, y, width, rows)


@micropython.viper
def _bar(
    strip: int,
    art: object,
    ink: int,
    at: int,
    stride: int,
    width: int,
    rows: int,
    left: int,
    top: int,
    right: int,
    bottom: int,
):
    """Fill as much of a rectangle as lies in the wanted part, from whose corner it is measured."""
    if left < 0:
        left = 0
    if top < 0:
        top = 0
    if right > width:
        right = width
    if bottom > rows:
        bottom = rows
    if top < bottom:
        colour = ptr16(art.colours)[ink << 2]
        fill(strip, colour, at + top * stride + left, stride, right - left, bottom - top)
