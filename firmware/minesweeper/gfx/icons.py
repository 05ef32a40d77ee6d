"""Icons are 24 x 24 glyphs of the font, after ASCII, so they are drawn as text."""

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
