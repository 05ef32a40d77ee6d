"""The screens that can be opened. shell.py makes each one."""

from minesweeper.core.viper import const

BOARD = const(1)  # the game, whether it is under way or over
MENU = const(2)
NEW_GAME = const(3)
CUSTOM = const(4)
DEALING = const(5)
RECORDS = const(6)
HELP = const(7)
SETTINGS = const(8)
DIAGNOSTICS = const(9)
CALIBRATE = const(10)
ASK_TO_ABANDON = const(11)  # its argument is the new board's size
ASK_TO_HELP = const(12)
ASK_FOR_ODDS = const(13)
ASK_TO_RESET = const(14)
PROBLEMS = const(15)  # its argument is a list of messages
NO_TOUCH = const(16)
CRASH = const(17)  # its argument is the traceback's text
RETURN = const(18)  # the board, or the pause menu if the player may have looked away. Keep it last
