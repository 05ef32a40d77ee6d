"""Icons are square glyphs of the font, after ASCII, so they are drawn as text."""

from minesweeper.core.viper import const

MINE = const(b"\x80")
FLAG = const(b"\x81")
SPADE = const(b"\x82")
CLOCK = const(b"\x83")
BULB = const(b"\x84")
PAUSE = const(b"\x85")
ZOOM_IN = const(b"\x86")
ZOOM_OUT = const(b"\x87")
NEW = const(b"\x88")
BACK = const(b"\x89")
STAR = const(b"\x8a")
TARGET = const(b"\x8b")
MOVE = const(b"\x8c")
MENU = const(b"\x8d")
PLAY = const(b"\xa6")
STEP_BACK = const(b"\xa7")
STEP_ON = const(b"\xa8")
ODDS = const(b"\x8e")

# A little smaller, to stand beside large digits.
SMALL_MINE = const(b"\xb0")
SMALL_CLOCK = const(b"\xb1")

# Marks for a cell. Those in different corners can be drawn over one another.
RING = const(b"\x9a")
BOX = const(b"\x9b")
CORNERS = const(b"\x9c")
UNDERLINE = const(b"\x9d")
TICK = const(b"\x9e")
CROSS = const(b"\x9f")
CORNER_DOT = const(b"\xa0")
CORNER_SQUARE = const(b"\xa1")
CORNER_TICK = const(b"\xa2")
CORNER_CROSS = const(b"\xa3")
CORNER_FLAG = const(b"\xa4")
CORNER_QUESTION = const(b"\xa5")
