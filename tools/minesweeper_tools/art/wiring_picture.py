"""Draws a Pico wired to the red module, from the table that `minesweeper boards NAME` prints."""

import re
from itertools import cycle

from PIL import Image, ImageDraw, ImageFont

from minesweeper_host import profiles
from minesweeper_tools.commands.boards import title, wiring

Point = tuple[int, int]

_SCALE = 3  # it is drawn this much larger and then shrunk, which smooths the lines
_SIZE = (900, 760)
_PINS_A_SIDE = 20
_PICO_LEFT, _PICO_RIGHT, _PICO_TOP, _PICO_PITCH = 130, 410, 130, 26
_PICO_BOTTOM = _PICO_TOP + _PINS_A_SIDE * _PICO_PITCH
_MODULE_LEFT, _MODULE_TOP, _MODULE_PITCH = 700, 170, 42
_INK, _PIN, _UNUSED_PIN = "#101828", "#e8c35a", "#5b7f66"
_SUPPLY_WIRES = {"VCC": "#e5261a", "GND": _INK}
_SIGNAL_WIRES = ("#1570ef", "#f79009", "#079455", "#7f56d9", "#06aed4", "#dd2590")


class _Sheet:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (_SIZE[0] * _SCALE, _SIZE[1] * _SCALE), "white")
        self._draw = ImageDraw.Draw(self.image)

    def box(self, corners: tuple[int, int, int, int], colour: str) -> None:
        self._draw.rounded_rectangle([at * _SCALE for at in corners], 8 * _SCALE, colour)

    def text(self, x: int, y: int, text: str, anchor: str, colour: str = "white") -> None:
        font = ImageFont.load_default(16 * _SCALE)
        self._draw.text((x * _SCALE, y * _SCALE), text, colour, font, anchor)

    def pin(self, x: int, y: int, colour: str = _PIN) -> None:
        self._draw.circle((x * _SCALE, y * _SCALE), 7 * _SCALE, colour, _INK, _SCALE)

    def wire(self, points: list[Point], colour: str) -> None:
        scaled = [(x * _SCALE, y * _SCALE) for x, y in points]
        self._draw.line(scaled[1:-1], "white", 8 * _SCALE, "curve")  # so that crossings are plain
        self._draw.line(scaled, colour, 4 * _SCALE, "curve")


def wiring_picture(board: str) -> Image.Image:
    rows = wiring(profiles.load_profile(board))
    sheet = _Sheet()
    sheet.text(_SIZE[0] // 2, 30, title(board), "mm", _INK)
    _draw_pico(sheet)
    bottom = _MODULE_TOP + _MODULE_PITCH * len(rows) - 16
    sheet.box((_MODULE_LEFT - 16, _MODULE_TOP - 70, _SIZE[0] - 20, bottom), "#b42318")
    sheet.text(_MODULE_LEFT, _MODULE_TOP - 44, "Red module", "lm")
    signal_colours = cycle(_SIGNAL_WIRES)
    loops = 0
    for index, (label, place) in enumerate(rows):
        end = (_MODULE_LEFT, _MODULE_TOP + _MODULE_PITCH * index)
        if number := re.search(r"pin (\d+)", place):
            x, y = _place_of(int(number[1]))
            if x == _PICO_LEFT:  # the wire goes round the foot of the board, each outside the last
                room = 28 + 14 * loops
                loops += 1
                below = _PICO_BOTTOM + room - 4
                path = [(x - room, y), (x - room, below), (_PICO_RIGHT + 60, below)]
                sheet.text(x + 16, y, place, "lm")
            else:
                path = [(x + 40, y)]
                sheet.text(x - 16, y, place, "rm")
            colour = _SUPPLY_WIRES.get(label) or next(signal_colours)
            sheet.wire([(x, y), *path, (end[0] - 40, end[1]), end], colour)
            sheet.pin(x, y)
        sheet.pin(*end)
        sheet.text(end[0] + 16, end[1], label if number else f"{label}: no wire", "lm")
    return sheet.image.resize(_SIZE, Image.Resampling.LANCZOS).quantize(
        method=Image.Quantize.FASTOCTREE
    )


def _draw_pico(sheet: _Sheet) -> None:
    middle = (_PICO_LEFT + _PICO_RIGHT) // 2
    sheet.box((_PICO_LEFT - 16, _PICO_TOP - 40, _PICO_RIGHT + 16, _PICO_BOTTOM), "#14532d")
    sheet.box((middle - 40, _PICO_TOP - 56, middle + 40, _PICO_TOP - 6), "#c0c5ce")
    sheet.text(middle, _PICO_TOP - 31, "USB", "mm", _INK)
    sheet.text(middle, _PICO_TOP + 200, "Pico, seen from above", "mm")
    for number in range(1, 2 * _PINS_A_SIDE + 1):
        sheet.pin(*_place_of(number), _UNUSED_PIN)


def _place_of(number: int) -> Point:
    """A Pico's pins count down its left side from the USB socket, and back up its right."""
    if number <= _PINS_A_SIDE:
        return _PICO_LEFT, _PICO_TOP + _PICO_PITCH * (number - 1)
    return _PICO_RIGHT, _PICO_TOP + _PICO_PITCH * (2 * _PINS_A_SIDE - number)
