"""The viper compositor against a plain one that works out each pixel by itself."""

import random
from array import array
from pathlib import Path

import pytest

import minesweeper
from minesweeper.gfx.canvas import GRID, TEXT, Canvas
from minesweeper.gfx.scene import scene
from minesweeper.gfx.tiles import SIZES

PACKAGE = Path(minesweeper.__file__).parent


class Screen:
    width, height = 320, 240
    overlaps = True
    strip_pixels = 2560

    def __init__(self):
        self.pixels = bytearray(2 * 320 * 240)
        self.sent = []

    def begin(self, x, y, width, height):
        assert 0 <= x < x + width <= 320 and 0 <= y < y + height <= 240
        self.window, self.data = (x, y, width, height), b""

    def send(self, strip, size, strip_id):
        self.data += bytes(strip[:size])

    def end(self):
        x, y, width, height = self.window
        assert len(self.data) == 2 * width * height
        for row in range(height):
            at = 320 * (y + row) + x
            self.pixels[2 * at : 2 * (at + width)] = self.data[2 * width * row :][: 2 * width]
            self.sent += range(at, at + width)


@pytest.fixture
def canvas(monkeypatch):
    monkeypatch.chdir(PACKAGE.parent)
    screen = Screen()
    canvas = Canvas(screen)
    canvas.faces = bytearray(b"\x0f" * 1024)
    canvas.screen = screen
    canvas.board_width = canvas.board_height = 240
    canvas.art.use_theme(False, False)
    return canvas


def colour_at(canvas, item, x, y):
    """The colour number that an item gives this point of itself, or None if it leaves it."""
    kind, width, height, ink = item.kind, item.width, item.height, item.ink
    if kind not in (TEXT, GRID):
        from_edge = min(y, height - 1 - y)
        inset = max(0, 2 - from_edge) * kind
        return 4 * ink if inset <= x < width - inset else None
    if kind == TEXT:
        font, x = canvas.art.font, x - item.indent
        for code in item.text:
            glyph = int.from_bytes(font[2 * code - 64 :][:2], "little")
            advance, top, rows = font[glyph : glyph + 3]
            if 0 <= x < advance and top <= y < top + rows:
                return 4 * ink + (font[glyph + 3 + x // 4 * rows + y - top] >> x % 4 * 2 & 3)
            x -= advance
        return None
    size = canvas.art.tile_size
    (column, x), (row, y) = divmod(x + item.scroll[0], size), divmod(y + item.scroll[1], size)
    cell = 32 * row + column + 33 if 0 <= row < 30 and 0 <= column < 30 else 0
    if canvas.outlines[cell] and min(x, y, size - 1 - x, size - 1 - y) < (3 if size >= 24 else 2):
        return 4 * canvas.outlines[cell]
    file = TILES[size]
    line = int.from_bytes(file[512 + 2 * (canvas.faces[cell] * size + y) :][:2], "little")
    return file[2 * file[512 + line + x // 2] + x % 2]


TILES = {size: (PACKAGE / f"art/tiles{size}.bin").read_bytes() for size in SIZES}


def assert_matches(canvas, points):
    front_to_back = scene(canvas)[::-1]
    for x, y in points:
        for item in front_to_back:
            if 0 <= x - item.x < item.width and 0 <= y - item.y < item.height:
                number = colour_at(canvas, item, x - item.x, y - item.y)
                if number is not None:
                    break
        got = canvas.screen.pixels[2 * (320 * y + x) :][:2]
        assert got == canvas.art.colours[2 * number :][:2], (x, y)


@pytest.mark.parametrize("size", SIZES[:-1])
def test_any_window_of_any_scene_is_composed_rightly(canvas, size):
    chance = random.Random(size)
    canvas.art.use_tiles(size)
    for row in range(30):
        for cell in range(32 * row + 33, 32 * row + 63):
            canvas.faces[cell] = chance.randrange(15)
            canvas.outlines[cell] = chance.choice((0, 0, 0, 3, 9))
    canvas.box(240, 0, 80, 240, 5)
    grid = canvas.grid(0, 0, 240, 240)
    for y in range(0, 240, 30):
        left, ink = chance.randrange(150, 240), chance.randrange(17)
        canvas.box(left, y, 80, 28, ink, rounded=y % 60 == 0)
        text = chance.choice((b"Wgj|%@", b"\x80\x81\x9a", b"far too long for its box"))
        canvas.text(left + 3, y + 2, 73, text, ink, chance.randrange(3))
    canvas.flush()
    for _ in range(30):
        canvas.board_x = chance.randrange(2)  # a wrong guess at alignment must only cost time
        canvas.scroll(grid, chance.randrange(-100, 30 * size), chance.randrange(-100, 30 * size))
        canvas.damage_end = 0
        left, top = chance.randrange(310), chance.randrange(230)
        right = min(320, left + chance.choice((1, 2, 23, 24, 65, 200)))
        bottom = min(240, top + chance.randint(1, 30))
        canvas.damage(left, top, right, bottom)
        canvas.flush()
        assert_matches(canvas, [(x, y) for x in range(left, right) for y in range(top, bottom)])


@pytest.mark.parametrize("count", [2, 10, 200])
def test_damage_covers_all_that_changed_and_no_pixel_twice(canvas, count):
    chance = random.Random(count)
    canvas.box(0, 0, 320, 240, 0)
    canvas.flush()
    for _ in range(10):
        sent = canvas.screen.sent = []
        wanted = set()
        for _ in range(count):
            x, y = chance.randrange(300), chance.randrange(220)
            width, height = chance.randint(1, 20), chance.randint(1, 20)
            canvas.damage(x, y, x + width, y + height)
            wanted |= {320 * (y + b) + x + a for a in range(width) for b in range(height)}
        canvas.flush()
        assert len(sent) == len(set(sent)) and wanted <= set(sent)


def test_a_flood_sends_its_cells_only_in_few_windows(canvas):
    canvas.art.use_tiles(24)
    canvas.grid(0, 0, 320, 240)
    canvas.flush()
    canvas.board_x, canvas.board_y = 31, 5
    spots = [(x, y) for x in range(12) for y in range(12) if x < 3 or y > 6]
    random.Random(1).shuffle(spots)
    sent = canvas.screen.sent = []
    canvas.damage_cells(array("H", [32 * y + x + 33 for x, y in spots]), len(spots))
    assert canvas.damage_end == 2 * 4
    canvas.flush()
    in_view = [(x, y) for y in range(240) for x in range(240)]
    wanted = [320 * y + x for x, y in in_view if ((x + 31) // 24, (y + 5) // 24) in spots]
    assert sorted(sent) == wanted
