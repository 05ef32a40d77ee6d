"""The font, the theme's colours and one size of tiles, read into fixed buffers.

The files are made by `make art`:

font      A 16-bit offset for each code from 32 up. At that offset: the glyph's width, its first
          row and its number of rows; then a byte a row for each column of four pixels, two bits a
          pixel, leftmost lowest.
themeN    RGB565 colours, high byte first: four for each ink, then those of the tiles.
tilesN    208 pairs of colour numbers, then the number of each row of each face's tile, then the
          distinct rows themselves. A row's byte names a pair.
"""

from minesweeper.core.viper import const

_FOLDER = const("minesweeper/art/")
_MOST_TILE_BYTES = const(4352)
_MOST_PAIRS = const(208)
_MOST_COLOURS = const(128)


class Art:
    def __init__(self) -> None:
        self.tiles = bytearray(_MOST_TILE_BYTES)
        self.pairs = bytearray(4 * _MOST_PAIRS)
        self.colours = bytearray(2 * _MOST_COLOURS)
        self.tile_size = 0
        with open(_FOLDER + "font.bin", "rb") as file:
            self.font = file.read()

    def use_theme(self, dark: bool, colour_blind: bool) -> None:
        with open(f"{_FOLDER}theme{dark + 2 * colour_blind}.bin", "rb") as file:
            file.readinto(self.colours)
        self.tile_size = 0

    def use_tiles(self, size: int) -> None:
        if size == self.tile_size:
            return
        with open(f"{_FOLDER}tiles{size}.bin", "rb") as file:
            numbers = file.read(2 * _MOST_PAIRS)
            file.readinto(self.tiles)
        pairs = self.pairs
        colours = self.colours
        at = 0
        for number in numbers:
            pairs[at] = colours[2 * number]
            pairs[at + 1] = colours[2 * number + 1]
            at += 2
        self.tile_size = size

    def measure(self, text: "bytes | bytearray") -> int:
        font = self.font
        width = 0
        for code in text:
            width += font[font[2 * code - 64] | font[2 * code - 63] << 8]
        return width
