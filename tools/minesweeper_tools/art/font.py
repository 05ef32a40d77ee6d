"""Builds font.bin: ASCII, icons, large digits and marks. gfx/art.py gives the format."""

import struct

import numpy as np

from minesweeper.gfx import icons
from minesweeper.gfx.art import FIRST_CODE, LARGE_BLANK, PLACEHOLDER, large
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


def build_font() -> bytes:
    glyphs = {ord(" "): np.zeros((16, 4), np.int64)}
    for letter, paths in LETTERS.items():
        # One edge of an upright stroke falls on a pixel's edge, which keeps small text crisp.
        width = width_of(letter) + 2 + (width_of(letter) < 2)
        glyphs[ord(letter)] = draw(paths, (width, 16), 1.3, offset=(0.65, 2.35))
    glyphs[PLACEHOLDER] = draw("0,0 5,0 5,10 0,10 0,0", (8, 16), 1, offset=(1.5, 2.5))
    for icon, paths in _ICONS.items():
        glyphs[icon[0]] = draw(paths, (24, 24), 2)
    glyphs[icons.CORNER_QUESTION[0]] = draw(LETTERS["?"], (24, 24), 1.5, (1, 0.9), (1.5, 12))
    for digit in "0123456789":
        glyphs[large(digit)[0]] = draw(LETTERS[digit], (12, 24), 2.4, (1.52, 1.56), (1.2, 4.2))
    glyphs[large(".")[0]] = draw("0,0", (5, 24), 3, offset=(1.5, 19.5))
    glyphs[LARGE_BLANK] = np.zeros((24, 12), np.int64)

    codes = range(FIRST_CODE, max(glyphs) + 1)
    index = body = b""
    for code in codes:
        index += struct.pack("<H", 2 * len(codes) + len(body))
        body += _pack(glyphs.get(code, glyphs[ord(" ")]))
    return index + body


def _pack(levels: Levels) -> bytes:
    width = levels.shape[1]
    inked = np.flatnonzero(levels.any(axis=1))
    top, bottom = (inked[0], inked[-1] + 1) if len(inked) else (0, 0)
    fours = np.pad(levels[top:bottom], ((0, 0), (0, -width % 4)))
    columns = (fours.reshape(bottom - top, -(-width // 4), 4) @ (1, 4, 16, 64)).T
    return bytes([width, top, bottom - top, *columns.flat])
