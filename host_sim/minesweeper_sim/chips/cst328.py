"""A CST328, and the CST3530 that replaces it, at the level of their registers."""

from minesweeper_sim.chips.capacitive import CapacitiveChip

_PRESSURE = 40


class Cst328(CapacitiveChip):
    """What the host writes over a report stays there until the next, so it can look like a lift."""

    address = 0x1A
    register_bytes = 2
    start_us = 200_000
    _REPORT = 0xD000
    _FINGERS = 0xD005
    _DOWN = 0x06

    def _clear(self) -> None:
        self._put(self._REPORT, 0xAB, 0, 0, 0, 0, 0, 0xAB, 0, 0, 0, 0, 0)

    def _scanned(self, point: "tuple[int, int] | None", was_down: bool) -> None:
        if point:
            x, y = point
            low_nibbles = (x & 15) << 4 | y & 15
            self._put(self._REPORT, self._DOWN, x >> 4, y >> 4, low_nibbles, _PRESSURE)
            self._put(self._FINGERS, self._count)
        elif was_down:
            self._put(self._REPORT, 0)  # the lifted finger is still counted, at its last point

    def _take(self, register: int, data: bytes) -> None:
        if (register, data) in ((self._REPORT, b"\xab"), (self._FINGERS, b"\0")):
            self._put(register, data[0])
        else:
            super()._take(register, data)


class Cst3530(CapacitiveChip):
    """It makes no new report until the last is handed back.

    After a reset its port rests. Being addressed rouses it within a millisecond, though that
    message is lost, and it rests again after the next one unless that is the wake-up.

    corrupt: its reports arrive with a wrong bit.
    late_us: by how much it starts later than it should.
    """

    address = 0x58
    register_bytes = 4
    shortest_reset_us = 100_000
    start_us = 500_000
    corrupt = False
    late_us = _roused_us = 0
    _WAKE_UP = 0xD0000400
    _ROUSING_US = 1000
    _REPORT = 0xD0070000
    _TAKEN = 0xD00002AB
    _POSITIONS = 0xFF

    def connect(self, address: int, reading: bool, hz: int) -> bool:
        self.stop()
        now = self._now_us()
        if address == self.address and not self._woken and now >= self._ready_us + self.late_us:
            self._roused_us = self._roused_us or now + self._ROUSING_US
            self.asleep = now < self._roused_us
        return super().connect(address, reading, hz)

    def _clear(self) -> None:
        self._put(self._REPORT, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        self.asleep = True
        self._woken = False
        self._roused_us = 0
        self._waiting = False
        self._reported: tuple[int, int] | None = None

    def _scanned(self, point: "tuple[int, int] | None", was_down: bool) -> None:
        place = point or self._reported
        if self._waiting or not place:
            return
        x, y = place
        count = max(1, self._count)  # a finger that has just lifted is still counted
        event = (2 if self._reported else 1) if point else 0
        finger = [x & 255, y & 255, _PRESSURE, y >> 8 << 4 | x >> 8, event << 4]
        checksum = 0x55 + sum(finger) * count
        finger[0] ^= 0x40 * self.corrupt
        header = [checksum & 255, checksum >> 8, self._POSITIONS, count]
        self._put(self._REPORT, *header + finger)
        self._waiting = True
        self._reported = point

    def _take(self, register: int, data: bytes) -> None:
        if register == self._WAKE_UP and not data:
            self._woken = True
        elif not self._woken:
            self.asleep, self._roused_us = True, 0
        elif register == self._TAKEN and not data:
            self._waiting = False
            self._put(self._REPORT + 2, 0)
        else:
            super()._take(register, data)
