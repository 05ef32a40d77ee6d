"""Looks after the heap, which holds the loaded code as well as the data."""

import gc
import sys

from minesweeper.core.viper import const

_PIECES = const(8)
_PIECE_BYTES = const(160)


def unload(name: str) -> None:
    """The module then lasts only while something refers to it.

    Never let that be viper code: an ESP32 does not give back the memory that holds it.
    """
    if sys.modules.pop(name, None):
        package, _dot, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)


class Temporary:
    """Unloads the modules that are first imported inside `with Temporary():`."""

    def __enter__(self) -> None:
        self._kept = list(sys.modules)

    def __exit__(self, *_: object) -> None:
        if len(sys.modules) > len(self._kept):
            for name in [name for name in sys.modules if name not in self._kept]:
                unload(name)


class Gap:
    """Keeps some room free near the start of the heap. Make it early.

    At each call of a function with more than a few variables, MicroPython borrows the first free
    room that fits them. If there is none near the start, that search doubles the time of a touch.
    """

    def __init__(self) -> None:
        self._pieces: "list[bytearray | None]" = [None] * _PIECES
        self.fill()

    def fill(self) -> None:
        """Call this before making things that last, so that they go elsewhere."""
        for at in range(_PIECES):  # in pieces, so that one thing left in it does not spoil it all
            self._pieces[at] = self._pieces[at] or bytearray(_PIECE_BYTES)
        self.cluttered = True  # also to be set after work that leaves garbage

    def clear(self) -> None:
        """This takes some 27 ms on a Pico."""
        for at in range(_PIECES):
            self._pieces[at] = None
        self.cluttered = False
        gc.collect()


gap = Gap()
