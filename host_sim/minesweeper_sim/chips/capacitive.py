"""What the capacitive touch chips share: an I2C port, a reset line, and their own scan."""

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.film import Finger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Point = tuple[int, int]

_MAX_HZ = 400_000
_COUNTS_A_PIXEL = 12  # so that `noise` means what it does on a film
_UNNOTICED_PX = 12  # a finger that was there at the start must move further than this to be seen


class CapacitiveChip(Finger):
    """The chip, with the finger on it. It feels any pressure, and gives no film's wild readings.

    As it starts, it takes whatever lies on the glass for the glass itself. So a finger that is down
    by then is not reported until it moves away or lifts.

    noise: each position is out by up to this many twelfths of a pixel.
    dead: if set, nothing answers.
    turned: whether the sensor lies a half turn from the usual way.
    resets: how often it has restarted since power-on.
    """

    name = "the touch chip"
    bursts = 0  # of SPI
    address = 0
    register_bytes = 1
    shortest_reset_us = 5_000
    start_us = 300_000
    scan_us = 10_000

    def __init__(self, size: "Point", now_us: "Callable[[], int]", seed: int = 1) -> None:
        super().__init__(now_us, seed)
        self.noise = 0
        self.dead: str | None = None
        self._count = 0  # of the fingers in the latest scan
        self.turned = False
        self._size = size
        self.power_cycle()

    def power_cycle(self) -> None:
        self.resets = -1
        self._reset_fell_us: int | None = None
        self._received: bytearray | None = None
        self._pointer = 0
        self._restart(self._now_us())

    def set_reset(self, level: "int | None") -> None:
        """The line has a pull-up."""
        now = self._now_us()
        if level == 0:
            self._reset_fell_us = now
        elif self._reset_fell_us is not None:
            if level and now - self._reset_fell_us < self.shortest_reset_us:
                raise ChipFault(f"the touch chip needs a reset of {self.shortest_reset_us} us")
            self._reset_fell_us = None
            self._restart(now)

    def contact(self) -> "tuple[float, float, float] | None":
        self._catch_up()
        fingers = self._fingers(self._now_us())
        return fingers[0] if fingers else None

    # I2C

    def connect(self, address: int, reading: bool, hz: int) -> bool:
        """A start condition and an address. Returns whether it was acknowledged."""
        if hz > _MAX_HZ:
            raise ChipFault(f"the touch chip was clocked at {hz} Hz, above its 400 kHz")
        self.stop()
        self._catch_up()
        running = self._reset_fell_us is None and self._now_us() >= self._ready_us
        answers = address == self.address and running and not (self.dead or self.asleep)
        self._received = bytearray() if answers and not reading else None
        return answers

    def write_byte(self, byte: int) -> None:
        assert self._received is not None
        self._received.append(byte)

    def read_byte(self) -> int:
        self._catch_up()  # even between two bytes of one report
        if self._pointer not in self._registers:
            raise ChipFault(f"the touch chip has no register {self._pointer:#x} to read")
        self._pointer += 1
        return self._registers[self._pointer - 1]

    def stop(self) -> None:
        message, self._received = self._received, None
        if not message:
            return
        if len(message) < self.register_bytes:
            raise ChipFault(f"the touch chip's register numbers have {self.register_bytes} bytes")
        self._catch_up()
        self._pointer = int.from_bytes(message[: self.register_bytes], "big")
        self._take(self._pointer, bytes(message[self.register_bytes :]))

    # For each chip to fill in

    def _clear(self) -> None:
        """Give the registers their values after a reset."""
        raise NotImplementedError

    def _scanned(self, point: "Point | None", was_down: bool) -> None:
        raise NotImplementedError

    def _take(self, register: int, data: bytes) -> None:
        """A write. With no data, it usually only says where the next read starts."""
        if data:
            raise ChipFault(f"the touch chip's register {register:#x} cannot take {data!r}")

    def _put(self, register: int, *values: int) -> None:
        for offset, value in enumerate(values):
            self._registers[register + offset] = value

    # The scan

    def _restart(self, at_us: int) -> None:
        self.resets += 1
        self.asleep = False
        self._ready_us = self._scan_at_us = self._changed_us = at_us + self.start_us
        self._was_down = False
        self._unnoticed: tuple[float, float, float] | None = None
        self._steady_us = 0  # how long the finger has been down, or away
        self._registers: dict[int, int] = {}
        self._clear()

    def _catch_up(self) -> None:
        now = self._now_us()
        while self._scan_at_us <= now:
            at_us = self._scan_at_us
            contact = self._noticed(at_us)
            was_down, self._was_down = self._was_down, contact is not None
            if was_down != self._was_down:
                self._changed_us = at_us
            self._steady_us = at_us - self._changed_us
            self._scanned(contact and self._sensed(contact[0], contact[1]), was_down)
            self._scan_at_us = max(at_us + self.scan_us, self._ready_us)

    def _noticed(self, at_us: int) -> "tuple[float, float, float] | None":
        fingers = self._fingers(at_us)
        self._count = len(fingers)
        contact = fingers[0] if fingers else None
        if at_us == self._ready_us:
            self._unnoticed = contact
        old = self._unnoticed
        if old and contact and abs(contact[0] - old[0]) + abs(contact[1] - old[1]) <= _UNNOTICED_PX:
            return None
        self._unnoticed = None
        return contact

    def _sensed(self, x: float, y: float) -> "Point":
        """The sensor counts pixels of the portrait picture, and a little beyond its far edges."""
        width, height = self._size
        if self.turned:
            x, y = width - 1 - x, height - 1 - y
        across, down = height - 1 - y, x
        if self.noise:
            across += self.random.within(self.noise) / _COUNTS_A_PIXEL
            down += self.random.within(self.noise) / _COUNTS_A_PIXEL
        return max(0, min(round(across), height + 5)), max(0, min(round(down), width + 5))
