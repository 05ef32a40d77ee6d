"""Sends pixels with blocking writes, which are all that an ESP32's SPI offers."""

import uctypes

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from machine import SPI


class BlockingLink:
    """A write takes a whole buffer, and slicing one allocates. So each strip is written through a
    structure that lies over it, which is as long as its layout says at that moment.
    """

    overlaps = False  # a strip is free again as soon as `send` returns
    strip_pixels = 1920  # a write of over 4,092 bytes is split into two transactions

    def __init__(self, spi: "SPI") -> None:
        self._spi = spi
        self._layout: "Any" = {"last": 0}  # a bare offset describes one byte
        self._overlays: "list[Any]" = [None] * 4

    def send(self, strip: memoryview, size: int, strip_id: int) -> None:
        """Send the first `size` bytes. `strip_id` is 0 or 1, plus 2 if it starts two bytes in."""
        if self._overlays[strip_id] is None:
            self._lay_over(strip, strip_id)
        self._layout["last"] = size - 1
        self._spi.write(self._overlays[strip_id])

    def finish(self) -> None:
        pass

    def close(self) -> None:
        pass

    def _lay_over(self, strip: memoryview, strip_id: int) -> None:
        """At both its starts, so that nothing is left to make after the first picture."""
        address = uctypes.addressof(strip) - (strip_id & 2)
        self._overlays[strip_id & 1] = uctypes.struct(address, self._layout)
        self._overlays[strip_id | 2] = uctypes.struct(address + 2, self._layout)
