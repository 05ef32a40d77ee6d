"""Runs on a board: the same work written the usual way, for comparison. Prints one line of JSON.

The board is nested lists, a flood is a list of tuples, and each cell is one window write of a
ready-made sprite. It draws only the board, and gets the same fast clock as the game does.
"""

import gc
import json
import random
import struct
from time import ticks_diff, ticks_us

from machine import Pin

from minesweeper.config import reader as config
from minesweeper.hw.hardware import Hardware

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

SPRITES = [bytes([shade * 20, shade * 20]) * (24 * 24) for shade in range(10)]


class PlainPanel:
    def __init__(self) -> None:
        profile = config.load()[0]
        self.hardware = Hardware(profile)
        self.hardware.reset_panel(profile["PANEL"])
        self.hardware.panel.start(profile["PANEL"])
        self.hardware.panel.orient(1, False, False)
        self.spi = self.hardware.panel_spi
        self.select = Pin(profile["PANEL_CS"])
        self.is_data = Pin(profile["PANEL_DC"])

    def write(self, is_data: int, data: "bytes | bytearray") -> None:
        self.is_data(is_data)
        self.select(0)
        self.spi.write(data)
        self.select(1)

    def draw_sprite(self, sprite: bytes, x: int, y: int) -> None:
        self.write(0, bytearray([0x2A]))
        self.write(1, struct.pack(">HH", x, x + 23))
        self.write(0, bytearray([0x2B]))
        self.write(1, struct.pack(">HH", y, y + 23))
        self.write(0, bytearray([0x2C]))
        self.write(1, sprite)


class PlainGame:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.counts = [[0] * width for _ in range(height)]
        self.mines = [[False] * width for _ in range(height)]
        self.opened = [[False] * width for _ in range(height)]

    def neighbours(self, x: int, y: int) -> "list[tuple[int, int]]":
        return [
            (x + dx, y + dy)
            for dy in (-1, 0, 1)
            for dx in (-1, 0, 1)
            if (dx or dy) and 0 <= x + dx < self.width and 0 <= y + dy < self.height
        ]

    def deal(self, count: int, start_x: int, start_y: int) -> None:
        while count:
            x, y = random.randrange(self.width), random.randrange(self.height)
            if not self.mines[y][x] and (abs(x - start_x) > 1 or abs(y - start_y) > 1):
                self.mines[y][x] = True
                count -= 1
                for near_x, near_y in self.neighbours(x, y):
                    self.counts[near_y][near_x] += 1

    def dig(self, x: int, y: int) -> "list[tuple[int, int]]":
        self.opened[y][x] = True
        changed = [(x, y)]
        for x, y in changed:
            if self.counts[y][x] == 0:
                for near_x, near_y in self.neighbours(x, y):
                    if not self.opened[near_y][near_x]:
                        self.opened[near_y][near_x] = True
                        changed.append((near_x, near_y))
        return changed

    def draw(self, panel: PlainPanel, cells: "list[tuple[int, int]]") -> None:
        for x, y in cells:
            if 10 <= x < 20 and 3 <= y < 13:
                sprite = SPRITES[self.counts[y][x] if self.opened[y][x] else 9]
                panel.draw_sprite(sprite, (x - 10) * 24, (y - 3) * 24)


def timed(work: "Callable[[], object]") -> int:
    gc.collect()
    started = ticks_us()
    work()
    return ticks_diff(ticks_us(), started)


def first_dig(panel: PlainPanel) -> int:
    game = PlainGame(30, 16)
    return timed(lambda: game.deal(99, 15, 8)) + timed(lambda: game.draw(panel, game.dig(15, 8)))


def flood(width: int, height: int) -> int:
    game = PlainGame(width, height)
    return timed(lambda: game.dig(width // 2, height // 2))


def main() -> None:
    random.seed(1)
    panel = PlainPanel()
    try:
        game = PlainGame(30, 16)
        game.counts[8][15] = 1
        in_view = [(x, y) for y in range(3, 13) for x in range(10, 20)]
        board_us = timed(lambda: game.draw(panel, in_view))
        figures = {
            "board_us": board_us,
            "repaint_us": board_us * 320 // 240,  # as if the side column were more cells
            "tap_us": timed(lambda: game.draw(panel, game.dig(15, 8))),
            "first_dig_us": max(first_dig(panel) for _ in range(12)),
            "flood_16x16_us": flood(16, 16),
            "flood_30x16_us": flood(30, 16),
        }
        print(json.dumps(figures))
    finally:
        panel.hardware.close()
