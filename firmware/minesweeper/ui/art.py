"""The font, the theme's colours and one size of tiles, read into fixed buffers.

The files are made by `make art`:

font      A 16-bit offset for each code from 32 up. At that offset: the glyph's width, its first
          row, its number of rows, then two bits a pixel, leftmost lowest, rows padded to a byte.
themeN    RGB565 colours, high byte first: four for each ink, then those of the tiles.
tilesN    256 pairs of colour numbers, then a tile for each face. A tile's byte names a pair.
"""

from minesweeper.core.viper import const

_FOLDER = const("minesweeper/art/")
_LARGEST_TILE = const(32)
_FACES = const(16)
_MOST_COLOURS = const(160)


class Art:
    def __init__(self) -> None:
        self.tiles = bytearray(_FACES * _LARGEST_TILE * _LARGEST_TILE // 2)
        self.pairs = bytearray(256 * 4)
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
            numbers = file.read(512)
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
