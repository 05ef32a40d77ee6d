"""Fills the small holes that a collection leaves in the heap, which makes function calls quicker.

At each call of a function with more than a few variables, MicroPython borrows room on the heap. It
searches from the first free block, so a hole that is too small costs a long search at every call.
That can double the time of a touch. The filling is garbage, and goes at the next collection.
"""

from minesweeper.core.viper import const

_MOST_BLOCKS = const(1200)
_ROOM_WORDS = const(256)  # enough for the calls that a touch makes


def fill() -> None:
    try:
        room = [None] * _ROOM_WORDS  # this takes the first hole that is large enough
        past_the_room = id((None,) * len(room))  # and this the second
        for _ in range(_MOST_BLOCKS):
            if id(object()) > past_the_room:  # each takes the first free block
                break
        room.clear()  # which frees its memory at once
    except MemoryError:  # calls will only be slower
        pass
