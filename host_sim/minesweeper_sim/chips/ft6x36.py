"""An FT6x36 at the level of its registers."""

from minesweeper_sim.chips.capacitive import CapacitiveChip

_REPORT = 0x02
_MAY_IDLE = 0x86
_SCAN_RATE = 0x88  # in tens of scans a second
_USUAL_RATE = 6
_TOP_RATE = 10
_LEAST_PAUSE_US = 5000
_PRESSED, _LIFTED, _HELD, _NO_EVENT = 0x00, 0x40, 0x80, 0xC0
_FINGER_NUMBER = 0x10
_IDLE_AFTER_US = 30_000_000


class Ft6x36(CapacitiveChip):
    """Left idle, it scans slowly and closes its port. A scan can change a report in mid-read.

    It needs 5 ms between reads, or it stalls and restarts. One more read at once is allowed, since
    drivers that are known to work make one to check the first.

    keeps_its_rate: it scans 60 times a second whatever it is told.
    """

    address = 0x38
    keeps_its_rate = False
    _hasty_reads = _rested_us = 0

    def connect(self, address: int, reading: bool, hz: int) -> bool:
        answers = super().connect(address, reading, hz)
        if answers and reading:
            now = self._now_us()
            self._hasty_reads = self._hasty_reads + 1 if now < self._rested_us else 0
            self._rested_us = now + _LEAST_PAUSE_US
            if self._hasty_reads > 1:
                self._restart(now)
                return False
        return answers

    def _clear(self) -> None:
        self._put(_REPORT, 0, 0xFF, 0xFF, 0xFF, 0xFF)
        self._put(_MAY_IDLE, 1)
        self._put(_SCAN_RATE, _USUAL_RATE)
        self._hasty_reads = self._rested_us = 0

    def _scanned(self, point: "tuple[int, int] | None", was_down: bool) -> None:
        may_idle = bool(self._registers[_MAY_IDLE])
        self.asleep = may_idle and not point and self._steady_us >= _IDLE_AFTER_US
        rate = _USUAL_RATE if self.keeps_its_rate else min(self._registers[_SCAN_RATE], _TOP_RATE)
        self.scan_us = 40_000 if self.asleep else 100_000 // rate
        if point:
            x, y = point
            event = _HELD if was_down else _PRESSED
            self._put(_REPORT, self._count, event | x >> 8, x & 255)
            self._put(_REPORT + 3, _FINGER_NUMBER | y >> 8, y & 255)
        else:  # the last point stays
            event = _LIFTED if was_down else _NO_EVENT
            self._put(_REPORT, 0, event | self._registers[_REPORT + 1] & 0x0F)

    def _take(self, register: int, data: bytes) -> None:
        if register in (_MAY_IDLE, _SCAN_RATE) and len(data) == 1:
            self._put(register, data[0])
        else:
            super()._take(register, data)
