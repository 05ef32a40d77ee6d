"""Builds a font: ASCII, icons, large digits and marks. gfx/art.py gives the format."""

import struct
from collections.abc import Iterable

import numpy as np

from minesweeper.gfx import icons
from minesweeper.gfx.art import FIRST_CODE, FIRST_HUGE, LARGE_BLANK, LARGE_ZERO, PLACEHOLDER, huge
from minesweeper_tools.art.letters import LETTERS, width_of
from minesweeper_tools.art.shapes import Levels, circle, draw

_LENS = circle(10, 10, 7) + "; 15.5,15.5 21,21; 7,10 13,10"

# On a square of 24, stroked 2 wide.
_ICONS = {
    icons.MINE: f"F{circle(12, 12, 5.5)}; 12,3 12,21; 3,12 21,12; 6,6 18,18; 18,6 6,18",
    icons.FLAG: "F7,3 19,8 7,13 7,3; 7,3 7,21; 4,21 12,21",
    icons.SPADE: "17,3 21,7; 19,5 11,13;"
    "F8.5,10.5 13.5,15.5 10,19 ~7,21.5 3,21 ~2.5,17 5,14 8.5,10.5",
    icons.CLOCK: circle(12, 13, 8) + "; 12,9 12,13 15,15; 10,2 14,2",
    icons.BULB: "9,17 ~9,15 7.5,13 ~5.5,11 5.5,8.6 ~6,2.5 12,2.5 ~18,2.5 18.5,8.6 ~18.5,11 16.5,13"
    " ~15,15 15,17 9,17; 10,21 14,21",
    icons.PAUSE: "F7,5 9,5 9,19 7,19 7,5; F15,5 17,5 17,19 15,19 15,5",
    icons.ZOOM_IN: _LENS + "; 10,7 10,13",
    icons.ZOOM_OUT: _LENS,
    icons.NEW: "20,13 ~19,20 12,20 ~4,19.5 4,12 ~4.5,4 12,4 ~16,4 18.5,7.5;"
    "F20,3.5 20,9 14.5,9 20,3.5",
    icons.BACK: "11,5 4,12 11,19; 4,12 20,12",
    icons.STAR: "F12,3 14.6,9 21,9.6 16.2,14 17.6,20.4 12,17 6.4,20.4 7.8,14 3,9.6 9.4,9 12,3",
    icons.TARGET: circle(12, 12, 7) + "; 12,1 12,7; 12,17 12,23; 1,12 7,12; 17,12 23,12; 12,12",
    icons.MOVE: "12,2 12,22; 2,12 22,12; 9,5 12,2 15,5; 9,19 12,22 15,19; 5,9 2,12 5,15;"
    "19,9 22,12 19,15",
    icons.MENU: "4,6 20,6; 4,12 20,12; 4,18 20,18",
    icons.PLAY: "F8,5 19,12 8,19 8,5",
    icons.STEP_BACK: "15,5 8,12 15,19",
    icons.STEP_ON: "9,5 16,12 9,19",
    icons.ODDS: f"18,4 6,20; {circle(7, 7.5, 3)}; {circle(17, 16.5, 3)}",
    icons.RING: circle(11.5, 11.5, 9.6),
    icons.BOX: "2,2 21,2 21,21 2,21 2,2",
    icons.CORNERS: "2,7 2,2 7,2; 16,2 21,2 21,7; 21,16 21,21 16,21; 7,21 2,21 2,16",
    icons.UNDERLINE: "5,20 18,20",
    icons.TICK: "F4,12.5 9.5,18 19,5.5 9.5,16.5 4,12.5",
    icons.CROSS: "5,5 18,18; 18,5 5,18; 5.5,5 18,17.5; 17.5,5 5,17.5",
    icons.CORNER_DOT: "F" + circle(6, 5.5, 2.8),
    icons.CORNER_SQUARE: "14,3 20,3 20,9 14,9 14,3",
    icons.CORNER_TICK: "9.5,17 13,20.5 20,13",
    icons.CORNER_CROSS: "10,13 18,21; 18,13 10,21",
    icons.CORNER_FLAG: "2,12 2,21; F2,12 6.5,14.5 2,17 2,12",
}


def build_font(text: int, icon: int, readout: int, tallest: int) -> bytes:
    """The arguments are the heights of the four kinds of glyph."""
    # Capitals are a whole number of pixels high, and one edge of an upright stroke falls on a
    # pixel's edge. That keeps small text crisp.
    scale = (text + 4) / 20
    weight = 1.3 * scale
    offset = (weight / 2, text * 3 // 16 - weight / 2 + (text > 16))
    glyphs = {ord(" "): np.zeros((text, text // 4), np.int64)}
    for letter, paths in LETTERS.items():
        width = round(width_of(letter) * scale)
        across = width / width_of(letter) if width else 1
        size = (width + 2 + (width < 2 or text > 16), text)
        glyphs[ord(letter)] = draw(paths, size, weight, (across, scale), offset)
    box = "0,0 5,0 5,10 0,10 0,0"
    glyphs[PLACEHOLDER] = draw(box, (text // 2, text), 1, (scale, scale), (1.5, 2.5))

    for name, paths in _ICONS.items():
        glyphs[name[0]] = _icon(paths, icon)
    unit = icon / 24
    glyphs[icons.CORNER_QUESTION[0]] = draw(
        LETTERS["?"], (icon, icon), 1.5, (unit, 0.9 * unit), (1.5, 12 * unit)
    )
    glyphs[icons.SMALL_MINE[0]] = _icon(_ICONS[icons.MINE], readout)
    glyphs[icons.SMALL_CLOCK[0]] = _icon(_ICONS[icons.CLOCK], readout)

    for digit in range(10):
        glyphs[LARGE_ZERO + digit] = _digit(str(digit), readout * 3 // 5, readout)
        glyphs[huge(str(digit))[0]] = _digit(str(digit), tallest // 2, tallest)
    glyphs[LARGE_BLANK] = np.zeros((readout, readout * 3 // 5), np.int64)
    stop = (tallest / 14, tallest * 0.87)
    glyphs[huge(".")[0]] = draw("0,0", (tallest // 5 + 1, tallest), tallest / 7, offset=stop)

    codes = range(FIRST_CODE, max(glyphs) + 1)
    marks = range(icons.RING[0], icons.STEP_ON[0] + 1)  # and the keys of a review
    digits = range(FIRST_HUGE, codes.stop)
    offsets = {}

    def part(wanted: Iterable[int], start: int) -> bytes:
        body = b""
        for code in wanted:
            offsets[code] = start + len(body)
            body += _pack(glyphs.get(code, glyphs[ord(" ")]))
        return body

    usual = part(sorted({*codes} - {*marks, *digits}), 2 * len(codes))
    shared = [part(each, 2 * len(codes) + len(usual)) for each in (marks, digits)]
    index = struct.pack(f"<{len(codes)}H", *(offsets[code] for code in codes))
    return index + usual + b"".join(each.ljust(max(map(len, shared)), b"\0") for each in shared)


def _icon(paths: str, size: int) -> Levels:
    return draw(paths, (size, size), size / 12, (size / 24, size / 24))


def _digit(digit: str, width: int, height: int) -> Levels:
    weight = width / 5
    scale = ((width - weight - 2) / 5, (height * 0.9 - weight) / 10)
    return draw(
        LETTERS[digit], (width, height), weight, scale, (weight / 2, height / 20 + weight / 2)
    )


def _pack(levels: Levels) -> bytes:
    width = levels.shape[1]
    inked = np.flatnonzero(levels.any(axis=1))
    top, bottom = (inked[0], inked[-1] + 1) if len(inked) else (0, 0)
    fours = np.pad(levels[top:bottom], ((0, 0), (0, -width % 4)))
    columns = (fours.reshape(bottom - top, -(-width // 4), 4) @ (1, 4, 16, 64)).T
    return bytes([width, top, bottom - top, *columns.flat])
