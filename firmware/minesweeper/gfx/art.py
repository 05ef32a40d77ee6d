"""The font, the theme's colours and one size of tiles, read into fixed buffers.

The files are made by `make art`:

font      A 16-bit offset for each code from 32 up. At that offset: the glyph's width, its first
          row and its number of rows; then a byte a row for each column of four pixels, two bits a
          pixel, leftmost lowest.
themeN    RGB565 colours, high byte first: four for each ink, then those of the tiles. Then the
          same again, with the digits faded.
tilesN    208 pairs of colour numbers, then the number of each row of each face's tile, then the
          distinct rows themselves. A row's byte names a pair.
"""

from minesweeper.core.viper import const, micropython, ptr8

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

TEXT_HEIGHT = const(16)
LONGEST_LINE = const(64)  # glyphs
ICON_SIZE = const(24)  # large digits are this high too

# The font has ASCII from the space up, a box for what it lacks, the icons, large digits and marks.
FIRST_CODE = const(32)
PLACEHOLDER = const(127)
LARGE_BLANK = const(143)  # as wide as a large digit
LARGE_ZERO = const(144)

COLOUR_BYTES = const(280)  # of one of a theme's two tables
PAIR_BYTES = const(832)  # 208 pairs of pixels

_FOLDER = const("minesweeper/art/")
_MOST_TILE_BYTES = const(4352)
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


def large(number: str) -> bytes:
    """Digits and full stops, as large glyphs."""
    return bytes(code - ord("0") + LARGE_ZERO for code in number.encode())


def height_of(text: "bytes | bytearray") -> int:
    return ICON_SIZE if text and text[0] > PLACEHOLDER else TEXT_HEIGHT


class Art:
    """`colours` and `pairs` each hold a second table, for faded cells."""

    def __init__(self, take: "Callable[[int], bytearray]" = bytearray) -> None:
        self.tiles = take(_MOST_TILE_BYTES)
        self.pairs = take(2 * PAIR_BYTES)
        self.colours = take(2 * COLOUR_BYTES)
        self.tile_size = 0
        self._fades = False
        with open(_FOLDER + "font.bin", "rb") as file:
            self.font = take(file.seek(0, _FROM_THE_END))
            file.seek(0)
            file.readinto(self.font)

    def use_theme(self, dark: bool, colour_blind: bool, fades: bool = False) -> None:
        self._fades = fades
        with open(f"{_FOLDER}theme{dark + 2 * colour_blind}.bin", "rb") as file:
            file.readinto(self.colours)
        self.tile_size = 0

    def use_tiles(self, size: int) -> None:
        if size == self.tile_size:
            return
        self.tile_size = 0  # until the new ones are whole
        with open(f"{_FOLDER}tiles{size}.bin", "rb") as file:
            numbers = file.read(PAIR_BYTES // 2)
            file.readinto(self.tiles)
        pairs = self.pairs
        colours = self.colours
        at = 0
        for table in (0, COLOUR_BYTES) if self._fades else (0,):
            for number in numbers:
                pairs[at] = colours[table + 2 * number]
                pairs[at + 1] = colours[table + 2 * number + 1]
                at += 2
        self.tile_size = size

    def measure(self, text: "bytes | bytearray", start: int, end: int) -> int:
        """The width of that part of a text, in pixels."""
        return _width(text, self.font, start, end)

    def line_end(self, text: bytes, start: int, width: int) -> int:
        """Where to break a line that begins at `start`: at a space, unless one word is too wide."""
        end = _end_of_fit(text, self.font, start, min(len(text), start + LONGEST_LINE), width)
        space = text.rfind(b" ", start, end + 1)
        return space if space > start and end < len(text) else end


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
