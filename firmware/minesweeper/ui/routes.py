"""The screens that can be opened. shell.py makes the first two, and pages.py each further group."""

from minesweeper.core.viper import const

BOARD = const(1)  # the game, whether it is under way or over
MENU = const(2)

NEW_GAME = const(3)
CUSTOM = const(4)
DEALING = const(5)
ASK_TO_ABANDON = const(6)  # its argument starts the other game
ASK_TO_HELP = const(7)
ASK_FOR_ODDS = const(8)
SENT = const(9)

RECORDS = const(10)  # from here on, screens are away from the game
STATISTICS = const(11)
HISTORY = const(12)  # for these two the argument is a kept game's name, or none for that in play
FIGURES = const(13)
REVIEW = const(14)  # that name, and the `Saved` game

HELP = const(15)
SETTINGS = const(16)
DIAGNOSTICS = const(17)
CALIBRATE = const(18)
ASK_TO_RESET = const(19)
PROBLEMS = const(20)  # its argument is a list of messages
NO_TOUCH = const(21)
CRASH = const(22)  # its argument is the traceback's text

RETURN = const(23)  # the board, or the pause menu if the player may have looked away. Keep it last
