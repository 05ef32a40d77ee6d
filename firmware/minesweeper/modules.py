"""Loaded code lives on the heap, so code that is rarely needed is let go after use."""

import sys

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

# Never viper code: an ESP32 does not give back the memory that holds it.
_PASSING = const(
    "boot gfx.icons ui.screens. store.config core.scoring solver.dealer solver.hints solver.prover"
)


def borrow(name: str) -> "Any":
    """Import a module that will be collected, with its helpers, once nothing refers to it."""
    name = "minesweeper." + name
    __import__(name)
    module = sys.modules[name]
    for prefix in _PASSING.split():
        prefix = "minesweeper." + prefix
        for loaded in [loaded for loaded in sys.modules if loaded.startswith(prefix)]:
            del sys.modules[loaded]
            package, _, child = loaded.rpartition(".")
            delattr(sys.modules[package], child)
    return module
