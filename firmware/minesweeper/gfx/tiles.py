"""The sizes of the tiles, and the tiles that come after the faces of core/cells.py."""

from minesweeper.core.viper import const

SIZES = const((8, 12, 14, 18, 22, 24, 28, 32, 38))  # pixels

# Frames of motion.
OPENING = const(16)
FLASH = const(17)
BURST = const(18)
POLE = const(19)
HALF_MAST = const(20)
# Closed cells whose odds are certain.
SURELY_SAFE = const(21)
SURELY_MINED = const(22)

TILE_COUNT = const(23)
