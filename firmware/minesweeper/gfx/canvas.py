"""What is on the screen, as a list of boxes, texts and windows onto the board.

An RP2040 or a plain ESP32 has no memory for a frame buffer. Instead, changing an item marks its
place as damaged, and `flush` composes those places from the list, a strip at a time. So each pixel
is sent once, already in its final colour, and nothing flickers.
"""

from array import array
from collections import OrderedDict
from struct import pack_into

from minesweeper.core.cells import GRID_SIZE
from minesweeper.core.levels import MAX_SIDE
from minesweeper.core.viper import const
from minesweeper.gfx import damage, paint
from minesweeper.gfx.art import Art
from minesweeper.gfx.brushes import fill

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minesweeper.hw.panel import Panel

LEFT = const(0)
CENTRE = const(1)
RIGHT = const(2)

# A cell's look says what is drawn besides, or instead of, its face. 0 is nothing, and 1 to 100 are
# a figure.
FADED = const(128)
COVERED = const(128)  # added to the number of a tile, other than 0, which then hides the face
MOVING = const(192)  # the same for any tile, until motion.py replaces it

_LARGEST_USUAL_PANEL = const(256)  # pixels, on its short side
_MOST_ITEMS = const(64)
_MOST_LETTERS = const(896)

# An item is this run of 16-bit fields, and is known by the index of the first.
KIND = const(0)
X = const(1)
Y = const(2)
WIDTH = const(3)
HEIGHT = const(4)
INK = const(5)
DATA = const(6)  # a text's offset in `letters`; a grid's scroll to the right
SHIFT = const(7)  # a text's indent; a grid's scroll down; a map's scale
SHOWN = const(8)
_ALIGN = const(9)
_ROOM = const(10)  # the most letters that a text can hold
ITEM_SIZE = const(11)

# Kinds.
SQUARE = const(0)
ROUNDED = const(1)
TEXT = const(2)
GRID = const(3)
MAP = const(4)
FRAME = const(5)
SCROLL_BIAS = const(1024)  # keeps a negative scroll within an unsigned field


class Canvas:
    def __init__(self, panel: "Panel", take: "Callable[[int], bytearray]" = bytearray) -> None:
        self._panel = panel
        self.width = panel.width
        self.height = panel.height
        self.art = Art(min(self.width, self.height) > _LARGEST_USUAL_PANEL, take)
        strip = take(2 * panel.strip_pixels + 4)
        self._strips = (strip, take(len(strip)) if panel.overlaps else strip)
        # A strip starts one pixel in when that puts the board's pixel pairs on word boundaries.
        self._sendable = [memoryview(strip)[skip:] for skip in (0, 2) for strip in self._strips]
        self._rectangles = array("H", bytes(8 * damage.MOST_RECTANGLES))
        self.row_masks = array("I", bytes(4 * MAX_SIDE))  # a bit for each damaged cell
        self.damage_end = 0  # while nothing waits to be sent
        self.faces = bytearray()  # of the board that a grid shows
        self.outlines = take(GRID_SIZE)  # for each cell, the ink of its frame or 0
        # What hides a framed cell: an ink, then glyphs to stack. A board's plain dict has no order.
        self.badges: dict[int, bytes] = OrderedDict()
        self.looks = take(GRID_SIZE)
        self.best_figure = 0  # the cell whose figure stands out
        self.moving = False  # whether any look is MOVING
        self.map_inks = b""  # by face
        self.scratch = bytearray(4)
        # The scroll and the size of the grid in the top left corner, which `damage_cells` is about.
        self.board_x = self.board_y = self.board_width = self.board_height = 0
        self.items = array("H", bytes(2 * ITEM_SIZE * _MOST_ITEMS))
        self.letters = take(_MOST_LETTERS)
        self.clear()

    def clear(self) -> None:
        """Start a new screen, whose items must cover all of it."""
        self.items_end = self._letters_end = self.damage_end = 0
        fill(self.outlines, 0, 0, 0, GRID_SIZE // 2, 1)  # as one row of black pixels
        if not self.moving:  # the last move of a game plays on beside its result
            fill(self.looks, 0, 0, 0, GRID_SIZE // 2, 1)
        self.badges.clear()
        self.art.use_huge_digits(False)
        self.damage(0, 0, self.width, self.height)

    def box(self, x: int, y: int, width: int, height: int, ink: int, rounded: bool = False) -> int:
        return self._add(ROUNDED if rounded else SQUARE, x, y, width, height, ink)

    def frame(self, ink: int) -> int:
        """A box with nothing inside its edges. It has no size until it is placed."""
        return self._add(FRAME, 0, 0, 0, 0, ink)

    def grid(self, x: int, y: int, width: int, height: int) -> int:
        return self._add(GRID, x, y, width, height, 0)

    def map(self, x: int, y: int, width: int, height: int, shift: int) -> int:
        """The board, with a square of 1 << `shift` pixels for each cell."""
        item = self._add(MAP, x, y, width, height, 0)
        self.items[item + SHIFT] = shift
        return item

    def text(
        self, x: int, y: int, width: int, text: bytes, ink: int, align: int = CENTRE, room: int = 0
    ) -> int:
        """Add one line of glyphs. `room` is the length of the longest that it gets later."""
        item = self._add(TEXT, x, y, width, self.art.height_of(text), ink)
        self.items[item + DATA] = self._letters_end
        self.items[item + _ALIGN] = align
        self.items[item + _ROOM] = room = max(room, len(text))
        self._letters_end += room + 1
        self._spell(item, text, 0, len(text))
        return item

    def set_text(self, item: int, text: "bytes | bytearray", start: int = 0, end: int = -1) -> None:
        """Show a text, or the part of it from `start` to `end`."""
        end = min(len(text) if end < 0 else end, start + self.items[item + _ROOM])
        self._spell(item, text, start, end)
        self.damage_item(item)

    def ink_of(self, item: int) -> int:
        return self.items[item + INK]

    def set_ink(self, item: int, ink: int) -> None:
        if self.items[item + INK] != ink:
            self.items[item + INK] = ink
            self.damage_item(item)

    def show(self, item: int, shown: bool) -> None:
        if self.items[item + SHOWN] != shown:
            self.items[item + SHOWN] = True  # so that its place is damaged either way
            self.damage_item(item)
            self.items[item + SHOWN] = shown

    def place(self, item: int, x: int, y: int, width: int, height: int) -> None:
        items = self.items
        if (
            items[item + X] != x
            or items[item + Y] != y
            or items[item + WIDTH] != width
            or items[item + HEIGHT] != height
        ):
            self.damage_item(item)
            items[item + X] = x
            items[item + Y] = y
            items[item + WIDTH] = width
            items[item + HEIGHT] = height
            self.damage_item(item)

    def scroll(self, item: int, x: int, y: int) -> None:
        """Put this point of the board at a grid's top left corner."""
        self.items[item + DATA] = x + SCROLL_BIAS
        self.items[item + SHIFT] = y + SCROLL_BIAS
        self.damage_item(item)

    def damage(self, left: int, top: int, right: int, bottom: int) -> None:
        if left < right and top < bottom:
            self.damage_end = damage.add(
                self._rectangles, self.damage_end, left, top, right, bottom
            )

    def damage_item(self, item: int) -> None:
        items = self.items
        if items[item + SHOWN]:
            x = items[item + X]
            y = items[item + Y]
            self.damage(x, y, x + items[item + WIDTH], y + items[item + HEIGHT])

    def damage_cells(self, cells: "Sequence[int]", count: int) -> None:
        """Damage these cells, and any that have a bit in `row_masks`."""
        self.damage_end = damage.add_cells(
            self.row_masks,
            cells,
            count,
            self._rectangles,
            self.damage_end,
            self.art.tile_size,
            self.board_x,
            self.board_y,
            self.board_width,
            self.board_height,
        )

    def flush(self) -> None:
        """Send whatever has changed. One strip is composed while the other is on the wire."""
        end = self.damage_end
        if not end:
            return
        self.damage_end = 0
        panel = self._panel
        edges = self._rectangles
        # Each look-up left inside the loop would come out of a strip's 650 us on a Pico.
        compose = paint.compose
        send = panel.send
        items = self.items
        strips = self._strips
        sendable = self._sendable
        strip = 0
        for at in range(0, end, 4):
            x = edges[at]
            y = top = edges[at + 1]
            width = edges[at + 2] - x
            bottom = edges[at + 3]
            rows = panel.strip_pixels // width
            skip = (x + self.board_x) & 1
            while y < bottom:
                if rows > bottom - y:
                    rows = bottom - y
                compose(items, self, strips[strip], skip, x, y, width, rows)
                if y == top:
                    if at:
                        panel.end()
                    panel.begin(x, y, width, bottom - y)
                strip_id = strip + 2 * skip
                send(sendable[strip_id], 2 * width * rows, strip_id)
                strip ^= 1
                y += rows
        panel.end()

    def _spell(self, item: int, text: "bytes | bytearray", start: int, end: int) -> None:
        items = self.items
        letters = self.letters
        at = items[item + DATA]
        for index in range(start, end):
            letters[at] = text[index]
            at += 1
        letters[at] = 0
        if items[item + _ALIGN]:
            spare = max(0, items[item + WIDTH] - self.art.measure(text, start, end))
            items[item + SHIFT] = spare * items[item + _ALIGN] >> 1

    def _add(self, kind: int, x: int, y: int, width: int, height: int, ink: int) -> int:
        item = self.items_end
        self.items_end += ITEM_SIZE
        pack_into("9H", self.items, 2 * item, kind, x, y, width, height, ink, 0, 0, 1)
        return item
