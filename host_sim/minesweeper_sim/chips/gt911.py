"""A GT911 at the level of its registers, with its interrupt line floating."""

from minesweeper_sim.chips.capacitive import CapacitiveChip

_STATUS = 0x814E
_NEW = 0x80
_IDLE_AFTER_US = 3_000_000


class Gt911(CapacitiveChip):
    """Each reset gives it either address. A report stays, however old, until it is cleared."""

    register_bytes = 2
    shortest_reset_us = 100
    start_us = 55_000

    def _clear(self) -> None:
        self.address = (0x5D, 0x14)[self.random.below(2)]
        self._put(_STATUS, 0, 0, 0, 0, 0, 0)
        self._reported_down = False

    def _scanned(self, point: "tuple[int, int] | None", was_down: bool) -> None:
        self.scan_us = 40_000 if not point and self._steady_us >= _IDLE_AFTER_US else 10_000
        if self._registers[_STATUS] & _NEW:
            return
        if point:
            x, y = point
            self._put(_STATUS, _NEW | self._count, 0, x & 255, x >> 8, y & 255, y >> 8)
        elif self._reported_down:
            self._put(_STATUS, _NEW)
        self._reported_down = bool(point)

    def _take(self, register: int, data: bytes) -> None:
        if (register, data) == (_STATUS, b"\0"):
            self._put(_STATUS, 0)
        else:
            super()._take(register, data)
