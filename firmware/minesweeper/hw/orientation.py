"""How the picture lies on the glass, which the panel and the touch chip both follow."""

from minesweeper.core.viper import const

# An orientation is a sum of these.
SWAPPED = const(1)
MIRRORED_X = const(2)
MIRRORED_Y = const(4)
HALF_TURN = const(MIRRORED_X | MIRRORED_Y)
PORTRAIT = const(8)  # a quarter turn from the landscape picture that the others give
