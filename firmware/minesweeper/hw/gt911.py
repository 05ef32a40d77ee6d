"""Goodix's GT911."""

from minesweeper.core.viper import const
from minesweeper.hw.capacitive import Capacitive
from minesweeper.hw.touch import LIFTED, TWO_FINGERS

_REPORT = const(b"\x81\x4e")  # the status, the finger's number, then X and Y, each low byte first
_TAKEN = const(b"\x81\x4e\x00")  # until it is sent this, the chip makes no new report
_NEW = const(0x80)


class Driver(Capacitive):
    addresses = (0x5D, 0x14)  # its interrupt line chooses at each reset, and may be floating
    start_ms = 100
    report_bytes = 6

    def _report(self) -> int:
        reply = self._fetch(_REPORT, self._reply)
        if not reply[0] & _NEW:
            return self.contact
        self._send(_TAKEN)
        fingers = reply[0] & 0x0F
        if fingers != 1:
            return TWO_FINGERS if fingers else LIFTED
        return self._at_pixel(reply[3] << 8 | reply[2], reply[5] << 8 | reply[4])
