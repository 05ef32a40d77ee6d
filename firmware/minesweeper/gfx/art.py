"""The font, the theme's colours and one size of tiles, read into fixed buffers.

The files are made by `make art`:

fontN     The font whose text is N pixels high. A 16-bit offset for each code from 32 up. At that
          offset: the glyph's width, its first row and its number of rows; then a byte a row for
          each column of four pixels, two bits a pixel, leftmost lowest. The file ends with two
          parts of equal length, the marks of advice and the huge digits. No screen has both, so
          their offsets all point into the first part, and only one is in memory at a time.
themeN    RGB565 colours, high byte first: four for each ink, then those of the tiles. Then the
          same again, with the digits faded.
tilesN    256 pairs of colour numbers, then a 16-bit offset for each row of each tile, then the
          distinct rows themselves. A row's byte names a pair.
"""

from minesweeper.core.viper import const, micropython, ptr8

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

LONGEST_LINE = const(64)  # glyphs

# The font has ASCII from the space up, a box for what it lacks, the icons, and two sizes of digits.
FIRST_CODE = const(32)
PLACEHOLDER = const(127)
FIRST_READOUT = const(176)
LARGE_BLANK = const(179)  # as wide as a large digit
LARGE_ZERO = const(180)
FIRST_HUGE = const(190)
HUGE_ZERO = const(192)

COLOUR_BYTES = const(384)  # of one of a theme's two tables
PAIR_BYTES = const(1024)  # 256 pairs of pixels

# The heights of text, an icon, a readout and a huge digit, and the bytes of the largest tiles.
# A 3.5" panel's pixels are 14% smaller than a 2.8" one's, so it needs more of them for each.
USUAL = const((16, 24, 20, 32, 6304))
ENLARGED = const((20, 28, 24, 38, 8800))

_FOLDER = const("minesweeper/art/")
_FROM_THE_END = const(2)


def glyphs(text: "str | bytes") -> bytes:
    """A text as codes of the font. Bytes are taken to be that already, as icons are."""
    if not isinstance(text, str):
        return text
    codes = text.encode()
    if not codes or FIRST_CODE <= min(codes) <= max(codes) < PLACEHOLDER:
        return codes
    return bytes(
        code if FIRST_CODE <= code < PLACEHOLDER else PLACEHOLDER for code in map(ord, text)
    )


def huge(number: str) -> bytes:
    """Digits and full stops, as huge glyphs."""
    return bytes(code - ord("0") + HUGE_ZERO for code in number.encode())


class Art:
    """`faded_pairs` is a table of its own only while numbers fade. Otherwise it is `pairs`."""

    def __init__(self, enlarged: bool, take: "Callable[[int], bytearray]" = bytearray) -> None:
        self.enlarged = enlarged
        sizes = ENLARGED if enlarged else USUAL
        self.text_height, self.icon_size, self._readout_height, self._huge_height, room = sizes
        self.line = self.text_height + 2  # from one line of text to the next
        with self._font_file() as file:
            file.seek(2 * (FIRST_HUGE - FIRST_CODE))
            self._shared_at = int.from_bytes(file.read(2), "little")
            self.font = take((self._shared_at + file.seek(0, _FROM_THE_END)) // 2)
            file.seek(0)
            file.readinto(self.font)
        self._has_huge = False
        self.tiles = take(room)
        self.pairs = self.faded_pairs = take(PAIR_BYTES)
        self.colours = take(COLOUR_BYTES)
        self._faded_colours = b""
        self.tile_size = 0

    def use_huge_digits(self, are_wanted: bool) -> None:
        """While they are in the font, the marks of advice are not."""
        if are_wanted != self._has_huge:
            with self._font_file() as file:
                file.seek(len(self.font) if are_wanted else self._shared_at)
                file.readinto(memoryview(self.font)[self._shared_at :])
            self._has_huge = are_wanted

    def use_theme(self, dark: bool, colour_blind: bool, fades: bool = False) -> None:
        self.tile_size = 0
        self.faded_pairs = bytearray(PAIR_BYTES) if fades else self.pairs
        with open(f"{_FOLDER}theme{dark + 2 * colour_blind}.bin", "rb") as file:
            file.readinto(self.colours)
            self._faded_colours = file.read(COLOUR_BYTES * fades)

    def use_tiles(self, size: int) -> None:
        if size == self.tile_size:
            return
        self.tile_size = 0  # until the new ones are whole
        with open(f"{_FOLDER}tiles{size}.bin", "rb") as file:
            numbers = file.read(PAIR_BYTES // 2)
            file.readinto(self.tiles)
        _paint_pairs(self.pairs, numbers, self.colours)
        if self._faded_colours:
            _paint_pairs(self.faded_pairs, numbers, self._faded_colours)
        self.tile_size = size

    def height_of(self, text: "bytes | bytearray") -> int:
        code = text[0] if text else 0
        if code >= FIRST_READOUT:
            return self._huge_height if code >= FIRST_HUGE else self._readout_height
        return self.icon_size if code > PLACEHOLDER else self.text_height

    def measure(self, text: "bytes | bytearray", start: int, end: int) -> int:
        """The width of that part of a text, in pixels."""
        return _width(text, self.font, start, end)

    def line_end(self, text: bytes, start: int, width: int) -> int:
        """Where to break a line that begins at `start`: at a space, unless one word is too wide."""
        end = _end_of_fit(text, self.font, start, min(len(text), start + LONGEST_LINE), width)
        space = text.rfind(b" ", start, end + 1)
        return space if space > start and end < len(text) else end

    def _font_file(self) -> "Any":
        return open(f"{_FOLDER}font{self.text_height}.bin", "rb")


@micropython.viper
def _width(text: ptr8, font: ptr8, start: int, end: int) -> int:
    """The sum of the widths of these glyphs."""
    width = 0
    while start < end:
        at = text[start] - FIRST_CODE << 1
        width += font[font[at] | font[at + 1] << 8]
        start += 1
    return width


@micropython.viper
def _end_of_fit(text: ptr8, font: ptr8, start: int, end: int, width: int) -> int:
    """The index of the first of these glyphs that passes the width, or else `end`."""
    while start < end:
        at = text[start] - FIRST_CODE << 1
        width -= font[font[at] | font[at + 1] << 8]
        if width < 0:
            break
        start += 1
    return start


def _paint_pairs(pairs: bytearray, numbers: bytes, colours: "bytes | bytearray") -> None:
    """Fill a table of pairs with the colours that these numbers stand for."""
    at = 0
    for number in numbers:
        pairs[at] = colours[2 * number]
        pairs[at + 1] = colours[2 * number + 1]
        at += 2
