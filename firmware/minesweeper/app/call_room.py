"""Keeps a little room free near the start of the heap, which makes function calls quicker.

At each call of a function with more than a few variables, MicroPython borrows the first free
room that fits them. If there is none near the start, that search doubles the time of a touch.
So this module is one of the first to load, and holds that room while lasting things are made.
"""

from minesweeper.core.viper import const

_BLOCKS = const(96)
_PIECES = const(6)  # so that one thing left behind in the room does not spoil all of it
_PIECE_WORDS = const(48)
_LARGE_WORDS = const(256)
_MOST_HOLES = const(1200)

_held: object = None


def hold() -> None:
    global _held
    if not _held:
        for _ in range(_BLOCKS):
            _held = (_held,)  # each takes the first free block


def release() -> None:
    """The room is free after the next collection."""
    global _held
    _held = None


def fill_other_holes() -> None:
    """After a collection, fill the small holes with garbage, so that no search stops at each."""
    try:
        pieces = [[None] * _PIECE_WORDS for _ in range(_PIECES)]
        first_large_hole = id((pieces,) * _LARGE_WORDS)
        for _ in range(_MOST_HOLES):
            if id(object()) > first_large_hole:
                break
        for piece in pieces:
            piece.clear()  # which frees its memory at once
    except MemoryError:  # calls will only be slower
        pass


hold()
