"""Sends pixels with blocking writes. This is all that an ESP32 offers."""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import SPI

_MOST_VIEWS = const(24)


class BlockingLink:
    overlaps = False  # a strip is free again as soon as `send` returns

    def __init__(self, spi: "SPI") -> None:
        self._spi = spi
        self._views: dict[int, memoryview] = {}

    def send(self, strip: memoryview, size: int, strip_id: int) -> None:
        """Send the first `size` bytes. `strip_id`, from 0 to 3, says which strip this is."""
        # A write takes a whole buffer and slicing allocates, so the slices in use are kept.
        key = size << 2 | strip_id
        view = self._views.get(key)
        if view is None:
            if len(self._views) >= _MOST_VIEWS:
                self._views.clear()
            view = self._views[key] = strip[:size]
        self._spi.write(view)

    def finish(self) -> None:
        pass

    def close(self) -> None:
        pass
