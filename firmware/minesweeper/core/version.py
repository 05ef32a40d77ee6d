"""The game's version. The diagnostics screen and the `minesweeper` command both give this one."""

from minesweeper.core.viper import const

RELEASE = const("0.2.0")
