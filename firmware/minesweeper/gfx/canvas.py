"""What is on the screen, as a list of boxes, texts and windows onto the board.

No supported board has the memory for a frame buffer. Instead, changing an item marks its place as
damaged, and `flush` composes those places from the list, a strip at a time. So each pixel is sent
once, already in its final colour, and nothing flickers.
"""

from array import array

from minesweeper.core.cells import GRID_SIZE
from minesweeper.core.viper import const
from minesweeper.gfx import damage, paint
from minesweeper.gfx.art import Art

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.ui.ports import Display

LEFT = const(0)
CENTRE = const(1)
RIGHT = const(2)

_SCREEN_WIDTH = const(320)
_SCREEN_HEIGHT = const(240)
_STRIP_PIXELS = const(8 * _SCREEN_WIDTH)
_MOST_ITEMS = const(48)
_MOST_LETTERS = const(544)

# An item is this run of 16-bit fields, and is known by the index of the first.
_KIND = const(0)
_X = const(1)
_Y = const(2)
_WIDTH = const(3)
_HEIGHT = const(4)
_INK = const(5)
_DATA = const(6)  # a text's offset in `letters`; a grid's scroll to the right
_SHIFT = const(7)  # a text's indent; a grid's scroll down
_SHOWN = const(8)
_ALIGN = const(9)
_ITEM_SIZE = const(10)

# Kinds 0 and 1 are boxes with square and round corners.
_TEXT = const(2)
_GRID = const(3)
_SCROLL_BIAS = const(1024)  # keeps a negative scroll within an unsigned field


class Canvas:
    def __init__(self, display: "Display", faces: bytearray) -> None:
        self._display = display
        self._strips = (bytearray(2 * _STRIP_PIXELS + 4), bytearray(2 * _STRIP_PIXELS + 4))
        # A strip starts one pixel in when that puts the board's pixel pairs on word boundaries.
        self._sendable = [memoryview(strip)[skip:] for skip in (0, 2) for strip in self._strips]
        self._rectangles = array("H", bytes(8 * damage.MOST_RECTANGLES))
        self._row_masks = array("I", bytes(4 * 30))
        self._damage_end = 0
        self.art = Art()
        self.faces = faces
        self.outlines = bytearray(GRID_SIZE)  # for each cell, the ink of its frame or 0
        self.board_x = self.board_y = 0  # the scroll of the grid that fills the board's area
        self.items = array("H", bytes(2 * _ITEM_SIZE * _MOST_ITEMS))
        self.letters = bytearray(_MOST_LETTERS)
        self.clear()

    def clear(self) -> None:
        """Start a new screen, whose items must cover all of it."""
        self.items_end = self._letters_end = 0
        self.damage(0, 0, _SCREEN_WIDTH, _SCREEN_HEIGHT)

    def box(self, x: int, y: int, width: int, height: int, ink: int, rounded: bool = False) -> int:
        return self._add(int(rounded), x, y, width, height, ink)

    def grid(self, x: int, y: int, width: int, height: int) -> int:
        return self._add(_GRID, x, y, width, height, 0)

    def text(
        self,
        x: int,
        y: int,
        width: int,
        text: "str | bytes",
        ink: int,
        align: int = CENTRE,
        room: int = 0,
    ) -> int:
        """Add one line, 16 px high, or 24 px of icons or large digits.

        `room` is the length of the longest text that it will later be given.
        """
        if isinstance(text, str):
            text = text.encode()
        item = self._add(_TEXT, x, y, width, 24 if text and text[0] > 127 else 16, ink)
        self.items[item + _DATA] = self._letters_end
        self.items[item + _ALIGN] = align
        self._letters_end += max(room, len(text)) + 1
        self.set_text(item, text)
        return item

    def set_text(self, item: int, text: "bytes | bytearray") -> None:
        items = self.items
        letters = self.letters
        at = items[item + _DATA]
        for code in text:
            letters[at] = code
            at += 1
        letters[at] = 0
        if items[item + _ALIGN]:
            spare = max(0, items[item + _WIDTH] - self.art.measure(text))
            items[item + _SHIFT] = spare * items[item + _ALIGN] >> 1
        self._damage_item(item)

    def ink_of(self, item: int) -> int:
        return self.items[item + _INK]

    def set_ink(self, first: int, ink: int, count: int = 1) -> None:
        """Change `count` items that were added in a row, such as a box and its label."""
        for item in range(first, first + count * _ITEM_SIZE, _ITEM_SIZE):
            if self.items[item + _INK] != ink:
                self.items[item + _INK] = ink
                self._damage_item(item)

    def show(self, first: int, shown: bool, count: int = 1) -> None:
        for item in range(first, first + count * _ITEM_SIZE, _ITEM_SIZE):
            if self.items[item + _SHOWN] != shown:
                self._damage_item(item)
                self.items[item + _SHOWN] = shown
                self._damage_item(item)

    def place(self, item: int, x: int, y: int, width: int, height: int) -> None:
        items = self.items
        if (
            items[item + _X] != x
            or items[item + _Y] != y
            or items[item + _WIDTH] != width
            or items[item + _HEIGHT] != height
        ):
            self._damage_item(item)
            items[item + _X] = x
            items[item + _Y] = y
            items[item + _WIDTH] = width
            items[item + _HEIGHT] = height
            self._damage_item(item)

    def scroll(self, item: int, x: int, y: int) -> None:
        """Put this point of the board at a grid's top left corner."""
        self.items[item + _DATA] = x + _SCROLL_BIAS
        self.items[item + _SHIFT] = y + _SCROLL_BIAS
        self._damage_item(item)

    def damage(self, left: int, top: int, right: int, bottom: int) -> None:
        if left < right and top < bottom:
            self._damage_end = damage.add(
                self._rectangles, self._damage_end, left, top, right, bottom
            )

    def damage_cells(self, cells: "Sequence[int]", count: int) -> None:
        self._damage_end = damage.add_cells(
            self._row_masks,
            cells,
            count,
            self._rectangles,
            self._damage_end,
            self.art.tile_size,
            self.board_x,
            self.board_y,
        )

    def flush(self) -> None:
        """Send whatever has changed. One strip is composed while the other is on the wire."""
        end = self._damage_end
        if not end:
            return
        self._damage_end = 0
        display = self._display
        edges = self._rectangles
        # Each look-up left inside the loop would come out of a strip's 650 us.
        compose = paint.compose
        send = display.send
        items = self.items
        strips = self._strips
        sendable = self._sendable
        strip = 0
        for at in range(0, end, 4):
            x = edges[at]
            y = top = edges[at + 1]
            width = edges[at + 2] - x
            bottom = edges[at + 3]
            rows = _STRIP_PIXELS // width
            skip = (x + self.board_x) & 1
            while y < bottom:
                if rows > bottom - y:
                    rows = bottom - y
                compose(items, self, strips[strip], skip, x, y, width, rows)
                if y == top:
                    if at:
                        display.end()
                    display.begin(x, y, width, bottom - y)
                strip_id = strip + 2 * skip
                send(sendable[strip_id], 2 * width * rows, strip_id)
                strip ^= 1
                y += rows
        display.end()

    def _add(self, kind: int, x: int, y: int, width: int, height: int, ink: int) -> int:
        item = self.items_end
        self.items_end += _ITEM_SIZE
        for field, value in enumerate((kind, x, y, width, height, ink, 0, 0, 1)):
            self.items[item + field] = value
        return item

    def _damage_item(self, item: int) -> None:
        items = self.items
        if items[item + _SHOWN]:
            x = items[item + _X]
            y = items[item + _Y]
            self.damage(x, y, x + items[item + _WIDTH], y + items[item + _HEIGHT])
