"""The marks that a step of advice puts on a cell, as bits. Its sentences name these shapes."""

from minesweeper.core.viper import const

CIRCLED = const(1)  # the first number
SMALL_CIRCLE = const(2)  # a closed cell that it covers
BOXED = const(4)  # the second number
SMALL_BOX = const(8)  # a closed cell that it covers
TICK = const(16)  # safe
CROSS = const(32)  # a mine, and in a verdict the one that went off
FRAME = const(64)  # a guess
UNDERLINED = const(128)  # another number of the proof
STAR = const(256)  # a proven mine that the step leans on: one with no flag, or beside a wrong one
