"""A CST816S or CST820 at the level of its registers."""

from minesweeper_sim.chips.capacitive import CapacitiveChip

_REPORT = 0x02
_RESET_WHEN_STILL = 0xFB  # in seconds, like the next
_RESET_WHEN_HELD = 0xFC
_STAY_AWAKE = 0xFE
_HELD = 0x80
_SLEEP_AFTER_US = 2_000_000


class Cst816(CapacitiveChip):
    """Unless told not to, it sleeps until it is touched, and restarts under a long press.

    always_sleeps: it ignores being told.
    idles_as_ones: with no finger its report is all ones, as on some CST816Ts.
    """

    address = 0x15
    always_sleeps = False
    idles_as_ones = False

    def _clear(self) -> None:
        self._put(_REPORT, 0, 0, 0, 0, 0)
        self._put(_RESET_WHEN_STILL, 5, 10)
        self._put(_STAY_AWAKE, 0)

    def _scanned(self, point: "tuple[int, int] | None", was_down: bool) -> None:
        may_sleep = self.always_sleeps or not self._registers[_STAY_AWAKE]
        self.asleep = may_sleep and not point and self._steady_us >= _SLEEP_AFTER_US
        if point:
            x, y = point
            self._put(_REPORT, self._count, _HELD * was_down | x >> 8, x & 255, y >> 8, y & 255)
            for register in (_RESET_WHEN_STILL, _RESET_WHEN_HELD):
                if 0 < self._registers[register] * 1_000_000 <= self._steady_us:
                    self._restart(self._scan_at_us)
        elif self.idles_as_ones:
            self._put(_REPORT, 255, 255, 255, 255, 255)
        else:
            self._put(_REPORT, 0)  # the last point stays

    def _take(self, register: int, data: bytes) -> None:
        if register in (_RESET_WHEN_STILL, _RESET_WHEN_HELD, _STAY_AWAKE) and len(data) == 1:
            self._put(register, data[0])
        else:
            super()._take(register, data)
