"""Loaded code lives on the heap, so code that is seldom needed is let go after use."""

import sys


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
