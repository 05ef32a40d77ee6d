"""The marks that a step of advice puts on a cell, as bits. Its sentences name these shapes."""

from minesweeper.core.viper import const

CIRCLED = const(1)  # the first number
DOT = const(2)  # a closed cell that it touches, in its colour
BOXED = const(4)  # the second number
SQUARE = const(8)  # a closed cell that the second number shares with the first, in its colour
TICK = const(16)  # safe
CROSS = const(32)  # a mine. The one that went off has this bit too, but is drawn with no cross
FRAME = const(64)  # a guess
UNDERLINED = const(128)  # another number of the proof
STAR = const(256)  # a proven mine that the step leans on
IF_MINE = const(512)  # the letter M: it would be a mine, if what the proof supposes were so
IF_SAFE = const(1024)  # the letter S: it would be safe, likewise

ANSWER = const(TICK | CROSS | FRAME)  # if not every marked cell fits in sight, these come first
