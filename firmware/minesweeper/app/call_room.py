"""Keeps a little room free near the start of the heap, which makes function calls quicker.

At each call of a function with more than a few variables, MicroPython borrows the first free
room that fits them. If there is none near the start, that search doubles the time of a touch.
So this module is imported before any other, and holds that room while lasting things are made.
"""

from minesweeper.core.viper import const

_PIECES = const(8)  # so that one thing left behind in the room does not spoil all of it
_PIECE_BYTES = const(160)

_pieces: "list[bytearray | None]" = [None] * _PIECES


def hold() -> None:
    for at in range(_PIECES):
        _pieces[at] = _pieces[at] or bytearray(_PIECE_BYTES)


def release() -> None:
    """The room is free after the next collection."""
    for at in range(_PIECES):
        _pieces[at] = None


hold()
