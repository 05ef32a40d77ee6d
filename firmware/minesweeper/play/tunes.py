"""The tunes of a game's end. Each note is two bytes: tens of hertz, and then milliseconds."""

from minesweeper.core.viper import const

WIN = const(b"\x34\x5a\x42\x5a\x4e\x5a\x69\xc8")
RECORD = const(b"\x4e\x50\x69\x50\x84\x50\x9d\xa0\x84\x50\x9d\x50\xd1\xfa")
LOSS = const(b"\x1a\x5a\x14\x5a\x0f\xdc")
