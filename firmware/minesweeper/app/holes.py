"""Makes function calls quick again after a collection.

At each call of a function with more than a few variables, MicroPython borrows the first free room
that fits them. A collection leaves hundreds of smaller holes before that, and searching through
them at every call makes a tap take four times as long.
"""

from minesweeper.core.viper import const

_WORDS_FOR_CALLS = const(256)  # more than those of a touch borrow at once
_HOLES_A_ROUND = const(32)
_MOST_ROUNDS = const(128)


def fill_holes() -> None:
    """Fill every hole before the first roomy one with garbage, so that searches start at that.

    Call it from the loop itself. A deeper call would open a hole again as it returned.
    """
    try:
        room = [None] * _WORDS_FOR_CALLS
        _fill_up_to(id((room,) * _WORDS_FOR_CALLS))
        room.clear()  # which frees its memory at once
    except MemoryError:  # calls will only be slower
        pass


def _fill_up_to(address: int) -> None:
    for _ in range(_MOST_ROUNDS):
        if id(object()) > address:
            return
        max(map(float, range(_HOLES_A_ROUND)))  # each float takes the first free block
