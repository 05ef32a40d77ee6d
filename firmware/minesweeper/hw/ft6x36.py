"""FocalTech's FT6206, FT6236 and FT6336."""

from minesweeper.core.viper import const
from minesweeper.hw.capacitive import Capacitive
from minesweeper.hw.touch import LIFTED, UNSURE

_STATUS = const(b"\x02")  # the number of fingers, then X and Y, each high byte first
_STAY_ACTIVE = const(b"\x86\x00")  # or, left idle, it scans slowly and closes its I2C port
_UP = const(0x40)  # in the high byte of X: set in the events "lifted" and "none"
_MOST_FINGERS = const(2)


class Driver(Capacitive):
    addresses = (0x38,)
    greeting = (_STAY_ACTIVE,)
    extra_gap_ms = 12  # it scans only 60 times a second

    def _report(self) -> int:
        reply = self._fetch(_STATUS, self._reply)
        fingers = reply[0] & 0x0F
        if not fingers:
            return LIFTED
        if fingers > _MOST_FINGERS or not self._is_steady(_STATUS):
            return self.contact
        if fingers > 1:
            return UNSURE
        if reply[1] & _UP:
            return LIFTED
        return self._at_pixel((reply[1] & 0x0F) << 8 | reply[2], (reply[3] & 0x0F) << 8 | reply[4])
