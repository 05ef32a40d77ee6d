"""The inks of a theme. An ink is a background, a foreground and two blends between them.

A box is filled with the background. Text on it uses the same ink, which smooths its edges.
"""

from minesweeper.core.viper import const

PAGE = const(0)
PAGE_DIM = const(1)
BUTTON = const(2)
ACCENT = const(3)
PRESSED = const(4)
PANEL = const(5)
PANEL_DIM = const(6)
KEY = const(7)
BACKDROP = const(8)
BAD = const(9)
GOOD = const(10)
NOTICE = const(11)
RED = const(12)  # these five are the same in every theme, for checking a panel
GREEN = const(13)
BLUE = const(14)
WHITE = const(15)
BLACK = const(16)
FIRST = const(17)  # the cells of a hint's first number, of its second, and a supposed mine
SECOND = const(18)
SUPPOSED = const(19)
UNOPENED = const(20)  # a closed cell, and then an open one
OPENED = const(21)
INVERSE = const(22)  # dark in the light theme, and light in the dark one
