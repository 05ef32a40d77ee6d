"""Sends pixels by DMA on an RP2040 or RP2350, so the next strip is composed meanwhile."""

import gc

from rp2 import DMA

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import SPI

_STRIP_PIXELS = const(2560)  # with fewer, composing a strip takes longer than sending it
# On a Pico W, room matters more than speed. For each free heap, the strip that is used below it.
# They are what Wi-Fi leaves there before MicroPython 1.29, and from it on.
_SMALLER_STRIPS = const(((96 * 1024, 1280), (76 * 1024, 480)))


class DmaLink:
    overlaps = True

    def __init__(self, spi: "SPI", chip: str, unit: int) -> None:
        self.strip_pixels = _STRIP_PIXELS
        for room, pixels in _SMALLER_STRIPS:
            if gc.mem_free() < room:
                self.strip_pixels = pixels
        self._spi = spi
        self._dma = DMA()
        room_in_fifo = (16 if chip == "rp2040" else 24) + 2 * unit
        # The last three are the defaults, which MicroPython before 1.26 gets wrong on an RP2350.
        control = self._dma.pack_ctrl(
            size=0,
            inc_write=False,
            treq_sel=room_in_fifo,
            ring_size=0,
            ring_sel=False,
            chain_to=self._dma.channel,  # type: ignore[attr-defined]
        )
        self._dma.config(write=spi, ctrl=control)
        self._active = self._dma.active

    def send(self, strip: memoryview, size: int, strip_id: int) -> None:
        """Start sending `size` bytes, which must not change until the next call returns."""
        dma = self._dma
        active = self._active
        # The count is only loaded at the next start, so it is set while the wire is still busy.
        dma.count = size  # type: ignore[attr-defined]
        while active():
            pass
        dma.read = strip  # type: ignore[attr-defined]
        active(True)

    def finish(self) -> None:
        """Return once the last bit has left, so that CS and D/C may move."""
        while self._active():
            pass
        # The FIFO outlasts the channel. Any short write, even an empty one, waits for BSY to clear
        # and discards the bytes received meanwhile, which would corrupt the next touch reading.
        self._spi.write(b"")

    def close(self) -> None:
        # Before MicroPython 1.27, closing a channel leaves its transfer running.
        self._active(False)
        self._dma.close()
        self._spi.write(b"")
