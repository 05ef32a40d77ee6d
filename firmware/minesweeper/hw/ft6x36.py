"""FocalTech's FT6206, FT6236 and FT6336."""

from time import ticks_diff, ticks_us

from minesweeper.core.viper import const
from minesweeper.hw.capacitive import Capacitive
from minesweeper.hw.touch import LIFTED, TWO_FINGERS

_STATUS = const(b"\x02")  # the number of fingers, then X and Y, each high byte first
_STAY_ACTIVE = const(b"\x86\x00")  # or, left idle, it scans slowly and closes its I2C port
# At its usual 60 scans a second, a flick can look like a tap. 100 is its most, and FocalTech's own
# Linux driver counts this register in tens.
_SCAN_FAST = const(b"\x88\x0a")
_UP = const(0x40)  # in the high byte of X: set in the events "lifted" and "none"
_MOST_FINGERS = const(2)
_PAUSE_US = const(5000)  # if it is polled with less of a pause, it stalls and restarts


class Driver(Capacitive):
    addresses = (0x38,)
    greeting = (_STAY_ACTIVE, _SCAN_FAST)
    extra_gap_ms = 7  # the pause, and the wait for the next sample
    _read_at = 0

    def _report(self) -> int:
        if 0 <= ticks_diff(ticks_us(), self._read_at) < _PAUSE_US:
            return self.contact
        reply = self._fetch(_STATUS, self._reply)
        fingers = reply[0] & 0x0F
        is_sound = fingers <= _MOST_FINGERS and (fingers != 1 or self._is_steady(_STATUS))
        self._read_at = ticks_us()
        if not is_sound:
            return self.contact
        if fingers > 1:
            return TWO_FINGERS
        if not fingers or reply[1] & _UP:
            return LIFTED
        return self._at_pixel((reply[1] & 0x0F) << 8 | reply[2], (reply[3] & 0x0F) << 8 | reply[4])
