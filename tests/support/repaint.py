"""The whole screen painted afresh from a canvas's items, by a painter that shares no code with
the firmware's. The formats are those of gfx/art.py."""

from functools import lru_cache

import numpy as np

from minesweeper.core.cells import CLOSED
from minesweeper.gfx import inks as named
from minesweeper.gfx.canvas import FADED, FRAME, GRID, MAP, ROUNDED, TEXT
from minesweeper.gfx.scene import scene
from minesweeper.gfx.tiles import TILE_COUNT

_UNCOVERED = 0xA5A5


def shown_pixels(player):
    """What the fake panel's memory holds, to compare with a fresh repaint."""
    return player.simulator.panel._memory._ram


def fresh_repaint(canvas):
    """The pixels of RGB565."""
    art = canvas.art
    inks = np.frombuffer(art.colours, np.uint16).reshape(-1, 4)
    screen = np.full((canvas.height, canvas.width), _UNCOVERED, np.uint16)
    for item in scene(canvas):
        kind, x, y, width, height, ink = (
            item.kind,
            item.x,
            item.y,
            item.width,
            item.height,
            item.ink,
        )
        if not (width and height):
            continue
        area = screen[y : y + height, x : x + width]
        if kind == GRID:
            area[:] = _board(canvas, inks, *item.scroll, width, height)
        elif kind == MAP:
            faces = np.frombuffer(canvas.faces, np.uint8).reshape(32, 32)[1:, 1:]
            cells = inks[np.frombuffer(canvas.map_inks, np.uint8)[faces], 0]
            scale = 1 << item.indent
            area[:] = cells.repeat(scale, 0).repeat(scale, 1)[:height, :width]
        elif kind == TEXT:
            levels = _levels(bytes(art.font), item.text, item.indent, width, height)
            np.copyto(area, inks[ink][levels], where=levels >= 0)
        elif kind == FRAME:
            area[:2] = area[-2:] = area[:, :2] = area[:, -2:] = inks[ink][0]
        elif kind == ROUNDED:
            area[:, 2:-2] = area[1:-1, 1:-1] = area[2:-2] = inks[ink][0]
        else:
            area[:] = inks[ink][0]
    return screen.tobytes()


def _board(canvas, inks, x, y, width, height):
    art = canvas.art
    size = art.tile_size
    tiles = _tiles(bytes(art.tiles), bytes(art.pairs), size)
    rows = range(y // size, (y + height - 1) // size + 1)
    columns = range(x // size, (x + width - 1) // size + 1)
    picture = np.empty((len(rows) * size, len(columns) * size), np.uint16)
    edge = 3 if size >= art.icon_size else 2
    for down, row in enumerate(rows):
        for across, column in enumerate(columns):
            cell = 32 * row + column + 33 if 0 <= row < 30 and 0 <= column < 30 else 0
            place = picture[down * size : (down + 1) * size, across * size : (across + 1) * size]
            look = canvas.looks[cell]
            place[:] = tiles[look % 32 if look > FADED else canvas.faces[cell]]
            if look == FADED:
                faded = _tiles(bytes(art.tiles), bytes(art.faded_pairs), size)
                place[:] = faded[canvas.faces[cell]]
            elif 0 < look < FADED:
                _figure(place, canvas, inks, cell, look - 1)
            ink = canvas.outlines[cell]
            if ink and (badge := canvas.badges.get(cell)):
                place[:-1, :-1] = inks[badge[0]][0]
                for code in badge[1:] if size >= art.icon_size else ():
                    top = (size - (art.icon_size if code > 127 else art.text_height)) // 2
                    _stamp(place, art, bytes([code]), inks[badge[0]], top)
                ink *= ink != badge[0]
            if ink:
                place[:edge] = place[-edge:] = place[:, :edge] = place[:, -edge:] = inks[ink][0]
    return picture[y % size :, x % size :][:height, :width]


def _figure(place, canvas, inks, cell, percent):
    art, size = canvas.art, len(place)
    shades, top = inks[named.UNOPENED], (size - art.text_height) // 2
    if cell == canvas.best_figure:
        shades = inks[named.NOTICE]
        place[1:-2, 1:-2] = shades[0]
    elif canvas.faces[cell] != CLOSED and size >= art.icon_size:
        shades, top = inks[named.PANEL], size - art.text_height + 1
        place[top + 1 : -1, :-1] = shades[0]
    if size >= art.line:
        _stamp(place, art, b"%d" % percent, shades, top)
    else:
        top = size - 2 - (size - 2) * percent // 100
        place[top:-1, size // 2 - 2 : size // 2 + 1] = inks[named.INVERSE][0]


def _stamp(place, art, text, shades, top):
    """Centre a text across a cell."""
    size = len(place)
    indent = (size - art.measure(text, 0, len(text))) // 2
    levels = _levels(bytes(art.font), text, indent, size, size - top)
    np.copyto(place[top:], shades[levels], where=levels >= 0)


@lru_cache(16)
def _tiles(data, pairs, size):
    """Each tile, as pixels."""
    rows = [data[at : at + size // 2] for at in np.frombuffer(data, "<u2", TILE_COUNT * size)]
    codes = np.frombuffer(b"".join(rows), np.uint8)
    return np.frombuffer(pairs, np.uint16).reshape(-1, 2)[codes].reshape(TILE_COUNT, size, size)


@lru_cache(1024)
def _levels(font, text, pen, width, height):
    """Each pixel's shade from 0 to 3, or -1 where the text leaves what is behind it."""
    levels = np.full((height + 40, width + 40), -1)
    for code in text:
        at = int.from_bytes(font[2 * code - 64 : 2 * code - 62], "little")
        advance, top, rows = font[at : at + 3]
        for column, x in enumerate(range(pen, min(pen + advance, width), 4)):
            for y, four in enumerate(font[at + 3 + column * rows :][:rows], top):
                if four:
                    levels[y, x : x + 4] = [four >> bits & 3 for bits in (0, 2, 4, 6)]
        pen += advance
    return levels[:height, :width]
