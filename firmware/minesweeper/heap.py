"""Looks after the heap, which holds the loaded code as well as the data."""

import gc
import sys

from minesweeper.core.viper import const

_GAP_BYTES = const(1024)


class Temporary:
    """Modules first imported inside `with Temporary():` last only while something refers to them.

    Never let that be viper code: an ESP32 does not give back the memory that holds it.
    """

    def __enter__(self) -> None:
        self._kept = set(sys.modules)

    def __exit__(self, *_: object) -> None:
        for name in [name for name in sys.modules if name not in self._kept]:
            del sys.modules[name]
            package, _dot, child = name.rpartition(".")
            if package in self._kept and hasattr(sys.modules[package], child):
                delattr(sys.modules[package], child)


class Gap:
    """Keeps some room free near the start of the heap. Make it early.

    At each call of a function with more than a few variables, MicroPython borrows the first free
    room that fits them. If there is none near the start, that search doubles the time of a touch.
    """

    def __init__(self) -> None:
        self._filler: "bytearray | None" = None
        self.fill()

    def fill(self) -> None:
        """Call this before making things that last, so that they go elsewhere."""
        self._filler = self._filler or bytearray(_GAP_BYTES)
        self.cluttered = True  # also to be set after work that leaves garbage

    def clear(self) -> None:
        """This takes some 20 ms."""
        self._filler = None
        self.cluttered = False
        gc.collect()


gap = Gap()
