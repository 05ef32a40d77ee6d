"""Hynitron's CST328, and the CST3530 that replaces it on later runs of the same boards."""

from time import sleep_ms

from minesweeper.core.viper import const
from minesweeper.hw.capacitive import Capacitive
from minesweeper.hw.touch import LIFTED, TWO_FINGERS

_CST328 = const(0x1A)
_CST328_REPORT = const(b"\xd0\x00")
_MARK = const(0xAB)  # a fixed byte in every sound report
_DOWN = const(6)

_CST3530 = const(0x58)
_CST3530_WAKE_UP = const(b"\xd0\x00\x04\x00")
_CST3530_REPORT = const(b"\xd0\x07\x00\x00")
_CST3530_TAKEN = const(b"\xd0\x00\x02\xab")  # without this it never reports again
_POSITIONS = const(0xFF)  # the kind of report
_CHECKSUM_START = const(0x55)
_MOST_EMPTY_POLLS = const(64)  # then TAKEN is sent anyway, in case the last one was lost


class Driver(Capacitive):
    addresses = (_CST328, _CST3530)
    reset_ms = 100  # the CST3530's times, which are the longer
    start_ms = 500
    tries = 5
    report_bytes = 9
    _empty_polls = 0

    def _greet(self) -> None:
        if self._address == _CST3530:
            try:
                self._send(_CST3530_WAKE_UP)
            except OSError:
                pass  # a resting chip can miss the message that rouses it, so it is sent twice
            sleep_ms(2)  # it needs 1 ms, and a sleep of 1 can end early
            self._send(_CST3530_WAKE_UP)

    def _report(self) -> int:
        return self._from_cst328() if self._address == _CST328 else self._from_cst3530()

    def _from_cst328(self) -> int:
        """State, X and Y without their low nibbles, those nibbles, pressure, fingers, the mark."""
        # Some drivers then clear the report. Without the interrupt line, that could wipe a new one.
        reply = self._fetch(_CST328_REPORT, self._reply)
        if reply[6] != _MARK:
            return self.contact
        fingers = reply[5] & 0x0F
        if not fingers or reply[0] & 0x0F != _DOWN:
            return LIFTED
        if fingers > 1:
            return TWO_FINGERS
        if not self._is_steady(_CST328_REPORT):
            return self.contact
        return self._at_pixel(reply[1] << 4 | reply[3] >> 4, reply[2] << 4 | reply[3] & 0x0F)

    def _from_cst3530(self) -> int:
        """Checksum, kind, fingers, the low bytes of X and Y, pressure, high nibbles, event."""
        reply = self._fetch(_CST3530_REPORT, self._reply)
        self._empty_polls = 0 if reply[2] else (self._empty_polls + 1) % _MOST_EMPTY_POLLS
        if self._empty_polls:
            return self.contact  # sending TAKEN now could wipe a report that is just arriving
        self._fetch(_CST3530_REPORT, reply)  # the first read may hold only a part of it
        self._send(_CST3530_TAKEN)
        if reply[2] != _POSITIONS:
            return self.contact
        fingers = reply[3] & 0x0F
        if fingers != 1:
            return TWO_FINGERS if fingers and reply[8] >> 4 else LIFTED
        checksum = _CHECKSUM_START + reply[4] + reply[5] + reply[6] + reply[7] + reply[8]
        if checksum != reply[1] << 8 | reply[0]:
            return self.contact
        if not reply[8] >> 4:
            return LIFTED
        return self._at_pixel((reply[7] & 0x0F) << 8 | reply[4], reply[7] >> 4 << 8 | reply[5])
