"""What the capacitive touch chips share: an I2C bus, a reset line, and positions in pixels.

They are polled, since their interrupt line is missing on some boards and only pulses on others.
Each scans the glass by itself, about 100 times a second. Between two reports, the last one stands.
"""

from time import sleep_ms, ticks_diff, ticks_ms

from minesweeper.core.viper import const
from minesweeper.hw.orientation import MIRRORED_X, PORTRAIT, SWAPPED
from minesweeper.hw.touch import LIFTED, Touch, suits

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from machine import I2C, Pin

# Raw readings are counted in eighths of a pixel. That gives them about the range of a film's
# readings, so one set-up screen can calibrate both kinds.
_STEPS_A_PIXEL = const(8)
_ONE_STEP = const(65536 // _STEPS_A_PIXEL)
_MISSES_TO_FAIL = const(3)
_LONGEST_SCAN_MS = const(21)
_RESET_EVERY_MS = const(1000)  # while the chip does not answer
_TRY_AGAIN_MS = const(10)


class Capacitive(Touch):
    """A subclass gives these facts about its chip, and `_report`."""

    scan_ms = 10
    addresses: "tuple[int, ...]" = ()
    reset_ms = 10
    start_ms = 300  # from the end of the reset to the first report
    tries = 1  # how often it is looked for after that
    report_bytes = 5
    greeting: "tuple[bytes, ...]" = ()  # each a register, and the value to write to it
    dozes = False  # whether it may stop answering until it is next touched

    def __init__(self, i2c: "I2C", reset: "Pin | None") -> None:
        Touch.__init__(self)
        self._i2c = i2c
        self._reset = reset
        self._reply = bytearray(self.report_bytes)
        self._copy = bytearray(self.report_bytes)
        self._address = self._misses = 0
        self._restart()  # the game loads while the chip starts

    def orient(
        self, orientation: int, width: int, height: int, calibration: "tuple[int, ...] | None"
    ) -> None:
        """Unless set-up has found otherwise, the chip counts pixels of the portrait picture."""
        for upright in (SWAPPED, SWAPPED | MIRRORED_X):  # of an ILI9341 or ST7796, and an ST7789
            if not suits(calibration, orientation):
                calibration = (upright | PORTRAIT, _ONE_STEP, 0, 0, 0, _ONE_STEP, 0)
        Touch.orient(self, orientation, width, height, calibration)

    def read(self) -> int:
        if not self._address and not self._find():
            return LIFTED
        try:
            if self._misses:
                self._greet()  # it may have restarted meanwhile
            self.contact = self._report()
            self._misses = 0
        except OSError:
            dozing = self.dozes and not self.contact  # then silence is no fault
            self._misses = 1 if dozing else self._misses + 1
            if self._misses == _MISSES_TO_FAIL:
                self._address = self._misses = 0
                self.contact = LIFTED
                self.failed = True
        return self.contact

    def _report(self) -> int:
        """Ask the chip for its contact. With no news, that is `self.contact`."""
        raise NotImplementedError

    def _at_pixel(self, x: int, y: int) -> int:
        middle = _STEPS_A_PIXEL // 2
        return self._touching_at(x * _STEPS_A_PIXEL + middle, y * _STEPS_A_PIXEL + middle)

    def _fetch(self, register: bytes, reply: bytearray) -> bytearray:
        self._i2c.writeto(self._address, register)
        self._i2c.readfrom_into(self._address, reply)
        return reply

    def _is_steady(self, register: bytes) -> bool:
        """Whether a second read agrees: a scan that ends in mid-read mixes two points."""
        return self._reply == self._fetch(register, self._copy)

    def _send(self, message: bytes) -> None:
        self._i2c.writeto(self._address, message)

    def _greet(self) -> None:
        for message in self.greeting:
            self._send(message)

    def _restart(self) -> None:
        if self._reset:
            self._reset(0)
            sleep_ms(self.reset_ms)
            self._reset(1)
        self._restarted_at = ticks_ms()

    def _find(self) -> bool:
        """Wait for the chip to start, and look for it. One that has failed is reset first."""
        if self.failed and self._reset:
            if 0 <= ticks_diff(ticks_ms(), self._restarted_at) < _RESET_EVERY_MS:
                return False
            self._restart()
        waited = ticks_diff(ticks_ms(), self._restarted_at)
        if 0 <= waited <= self.start_ms:
            sleep_ms(self.start_ms + 1 - waited)
        for attempt in range(self.tries):
            if attempt:
                sleep_ms(_TRY_AGAIN_MS)
            for address in self.addresses:
                self._address = address
                try:
                    self._greet()
                    self._report()  # it may be of a touch long ago, so drop it and await the next
                except OSError:
                    continue
                sleep_ms(_LONGEST_SCAN_MS)
                self.failed = False
                return True
        self._address = 0
        self.failed = True
        return False
