"""The ILI9341, ST7789 and ST7796 display controllers, which share every command needed to draw."""

from struct import pack_into
from time import sleep_ms, ticks_diff, ticks_ms

from minesweeper.core.viper import const
from minesweeper.hw.orientation import MIRRORED_X, MIRRORED_Y, PORTRAIT, SWAPPED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import SPI, Pin

    from minesweeper.hw.dma import DmaLink
    from minesweeper.hw.link import BlockingLink
    from minesweeper.hw.sender import ThreadLink

_SWRESET = const(b"\x01")
_SLPIN = const(b"\x10")
_SLPOUT = const(b"\x11")
_NORON = const(b"\x13")
_INVOFF = const(b"\x20")
_INVON = const(b"\x21")
_GAMSET = const(b"\x26")
_DISPOFF = const(b"\x28")
_DISPON = const(b"\x29")
_CASET = const(b"\x2a")
_PASET = const(b"\x2b")
_RAMWR = const(b"\x2c")
_TEON = const(b"\x35")
_MADCTL = const(b"\x36")
_COLMOD = const(b"\x3a")

# Bits of MADCTL.
_MIRROR_Y = const(0x80)
_MIRROR_X = const(0x40)
_SWAP_XY = const(0x20)
_BGR = const(0x08)

# Ticks are whole milliseconds, so each delay is one more than the datasheet asks.
_COMMAND_DELAY_MS = const(6)
_SLEEP_DELAY_MS = const(121)  # between any two of reset, sleep in and sleep out
_LONGEST_FRAME_MS = const(25)


class Panel:
    """Start it with `reset`, `start` and `orient`, paint the whole screen, then `show`.

    Each step waits only for what is left of its delay, so other work can fill the gaps.
    """

    def __init__(
        self,
        spi: "SPI",
        link: "DmaLink | ThreadLink | BlockingLink",
        select: "Pin",
        is_data: "Pin",
        reset: "Pin | None",
        tearing: "Pin | None",
        controller: str,
    ) -> None:
        self.width, self.height = (480, 320) if controller == "st7796" else (320, 240)
        self._portrait = 0
        self._spi = spi
        self._link = link
        self._select = select
        self._is_data = is_data
        self._reset = reset
        self._tearing = tearing
        self._window = bytearray(8)
        self._columns = memoryview(self._window)[:4]
        self._rows = memoryview(self._window)[4:]
        self._changed_at = ticks_ms()
        self.shown = False
        self.overlaps = link.overlaps  # whether a strip goes out while the next is composed
        self.strip_pixels = link.strip_pixels
        self.send = link.send  # bound once: binding a method allocates

    def reset(self) -> None:
        if self._reset:
            self._reset(0)
            sleep_ms(1)
            self._reset(1)
        sleep_ms(_COMMAND_DELAY_MS)
        self._change_state(_SWRESET)

    def start(self, controller: str) -> None:
        from minesweeper.hw.panel_tuning import TUNING

        self._change_state(_SLPOUT)
        for step in TUNING[controller]:
            self._command(step[:1], step[1:])
        self._command(_COLMOD, b"\x55")  # RGB565
        if self._tearing:
            self._command(_TEON, b"\x00")
        self._command(_NORON)

    def orient(self, orientation: int, bgr: bool, invert: bool) -> None:
        """This affects only later writes, so repaint afterwards."""
        if self._portrait != orientation & PORTRAIT:
            self._portrait ^= PORTRAIT
            self.width, self.height = self.height, self.width
        if self._portrait:  # exchange the axes, and mirror the one along the glass's short side
            orientation ^= SWAPPED | (MIRRORED_X if orientation & SWAPPED else MIRRORED_Y)
        bits = _BGR * bgr
        for turn, bit in ((SWAPPED, _SWAP_XY), (MIRRORED_X, _MIRROR_X), (MIRRORED_Y, _MIRROR_Y)):
            if orientation & turn:
                bits |= bit
        self._command(_MADCTL, bytes((bits,)))
        self._command(_INVON if invert else _INVOFF)

    def show(self) -> None:
        self._wait_since_change()
        self._command(_GAMSET, b"\x01")
        self._command(_DISPON)
        self.shown = True

    def sleep(self) -> None:
        """The picture is kept, and can still be drawn on."""
        self._command(_DISPOFF)
        self._change_state(_SLPIN)

    def wake(self) -> None:
        self._change_state(_SLPOUT)
        self.show()

    def begin(self, x: int, y: int, width: int, height: int) -> None:
        """Open a window. Fill it with `send`, row by row, then call `end`."""
        if self._tearing and 4 * width * height >= self.width * self.height:
            self._wait_for_blanking(self._tearing)
        spi = self._spi
        is_data = self._is_data
        pack_into(">4H", self._window, 0, x, x + width - 1, y, y + height - 1)
        is_data(0)
        self._select(0)
        spi.write(_CASET)
        is_data(1)
        spi.write(self._columns)
        is_data(0)
        spi.write(_PASET)
        is_data(1)
        spi.write(self._rows)
        is_data(0)
        spi.write(_RAMWR)
        is_data(1)

    def end(self) -> None:
        self._link.finish()
        self._select(1)

    def ask(self, command: bytes, count: int) -> bytes:
        self._is_data(0)
        self._select(0)
        self._spi.write(command)
        self._is_data(1)
        answer = self._spi.read(count)
        self._select(1)
        return answer

    def close(self) -> None:
        self._link.close()
        self._select(1)

    def _command(self, command: bytes, data: bytes = b"") -> None:
        self._is_data(0)
        self._select(0)
        self._spi.write(command)
        if data:
            self._is_data(1)
            self._spi.write(data)
        self._select(1)

    def _change_state(self, command: bytes) -> None:
        if command != _SWRESET:
            self._wait_since_change()
        self._command(command)
        self._changed_at = ticks_ms()
        sleep_ms(_COMMAND_DELAY_MS)

    def _wait_since_change(self) -> None:
        waited = ticks_diff(ticks_ms(), self._changed_at)
        if 0 <= waited < _SLEEP_DELAY_MS:
            sleep_ms(_SLEEP_DELAY_MS - waited)

    def _wait_for_blanking(self, tearing: "Pin") -> None:
        started = ticks_ms()  # a loose wire must not hang the game
        while not tearing() and ticks_diff(ticks_ms(), started) < _LONGEST_FRAME_MS:
            pass
