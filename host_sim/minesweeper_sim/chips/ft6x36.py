"""An FT6x36 at the level of its registers."""

from minesweeper_sim.chips.capacitive import CapacitiveChip

_REPORT = 0x02
_MAY_IDLE = 0x86
_PRESSED, _LIFTED, _HELD, _NO_EVENT = 0x00, 0x40, 0x80, 0xC0
_FINGER_NUMBER = 0x10
_IDLE_AFTER_US = 30_000_000


class Ft6x36(CapacitiveChip):
    """Left idle, it scans slowly and closes its port. A scan can change a report in mid-read."""

    address = 0x38

    def _clear(self) -> None:
        self._put(_REPORT, 0, 0xFF, 0xFF, 0xFF, 0xFF)
        self._put(_MAY_IDLE, 1)

    def _scanned(self, point: "tuple[int, int] | None", was_down: bool) -> None:
        may_idle = bool(self._registers[_MAY_IDLE])
        self.asleep = may_idle and not point and self._steady_us >= _IDLE_AFTER_US
        self.scan_us = 40_000 if self.asleep else 16_667
        if point:
            x, y = point
            event = _HELD if was_down else _PRESSED
            self._put(_REPORT, self.fingers, event | x >> 8, x & 255)
            self._put(_REPORT + 3, _FINGER_NUMBER | y >> 8, y & 255)
        else:  # the last point stays
            event = _LIFTED if was_down else _NO_EVENT
            self._put(_REPORT, 0, event | self._registers[_REPORT + 1] & 0x0F)

    def _take(self, register: int, data: bytes) -> None:
        if register == _MAY_IDLE and len(data) == 1:
            self._put(register, data[0])
        else:
            super()._take(register, data)
