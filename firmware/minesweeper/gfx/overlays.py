"""Paints what may lie over a cell's tile: a figure, a badge and a frame. See canvas.py.

The arguments are those of brushes.py, with `x` and `y` counted from the cell's corner.
"""

from minesweeper.core.viper import const, micropython, ptr8, ptr16, uint
from minesweeper.gfx.art import height_of
from minesweeper.gfx.brushes import fill, write

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any  # for the canvas, which imports this module

LEAST_LETTERED_CELL = const(24)  # smaller cells get only the colours
_DIGIT_WIDTH = const(7)
_DIGIT_MIDDLE = const(9)
_ZERO = const(48)


@micropython.viper
def draw_figure(
    strip: int,
    canvas: object,
    cell: int,
    at: int,
    stride: int,
    x: int,
    y: int,
    width: int,
    rows: int,
):
    """Write a cell's figure on a band along its foot, which leaves a flag in sight."""
    art = canvas.art
    size = int(art.tile_size)
    top = (size >> 1) - 2 - y
    if top < rows:
        figure = ptr8(canvas.figures)[cell] - 1
        ink = ptr8(canvas.figure_inks)[figure]
        _bar(strip, art, ink, at, stride, width, rows, 0 - x, top, size - 1 - x, size - 1 - y)
        if size >= LEAST_LETTERED_CELL:
            count = 1 if figure < 10 else 2 if figure < 100 else 3
            x -= size - count * _DIGIT_WIDTH >> 1
            y -= (3 * size >> 2) - _DIGIT_MIDDLE
            digits = ptr8(canvas.scratch)
            digits[count] = 0
            while count:
                count -= 1
                digits[count] = _ZERO + figure % 10
                figure //= 10
            _write_scratch(strip, canvas, ink, at, stride, x, y, width, rows)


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
        for index in range(1, len(badge) if size >= LEAST_LETTERED_CELL else 0):
            glyph[0] = badge[index]
            left = x - (size - art.measure(glyph, 0, 1)) // 2
            top = y - (size - height_of(glyph)) // 2
            _write_scratch(strip, canvas, badge[0], at, stride, left, top, width, rows)
        if ink == badge[0]:
            return
    edge = 3 if size >= LEAST_LETTERED_CELL else 2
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
