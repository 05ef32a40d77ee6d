"""The XPT2046 touch controller: one burst of readings, checked and reduced to one sample."""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import SPI, Pin

_LIFTED = const(0)
_UNSURE = const(1)  # something is on the film, but too lightly or unsteadily to say where
_TOUCHING = const(2)

# Pressure, X and Y four times each (the first only lets the plates settle), and pressure again.
# Each command goes out during the second byte of the reply before it. All but the last keep the
# plates driven; the last powers down and arms the pen line.
_BURST = const(b"\xb1\0\xc1\0\xd1\0\xd1\0\xd1\0\xd1\0\x91\0\x91\0\x91\0\x91\0\xb1\0\xc0\0\0")
_PRESSURE_BEFORE = const(1)  # offsets into the reply
_X = const(7)
_Y = const(15)
_PRESSURE_AFTER = const(21)

_FIRM = const(400)
_FAINT = const(150)
_RAIL = const(64)  # readings this near 0 or 4095 come from a fault, not a finger
_AGREEMENT = const(80)  # about 7 px
_BAD_REPLIES_TO_FAIL = const(3)


class Touch:
    """`x`, `y` and `pressure` are raw, from 0 to 4095. `failed` means that no chip answers."""

    def __init__(
        self,
        spi: "SPI",
        select: "Pin",
        pen: "Pin | None",
        take_bus: "Callable[[bool], None] | None",
    ) -> None:
        self._spi = spi
        self._select = select
        self._pen = pen
        self._take_bus = take_bus
        self._reply = bytearray(len(_BURST))
        self._bad_replies = 0
        self.x = self.y = self.pressure = 0
        self.failed = False

    def may_be_touched(self) -> bool:
        """A look at the pen line, which costs far less than `read`."""
        pen = self._pen
        return not (pen and pen())

    def probe(self) -> int:
        """Read whatever the pen line says, to find a dead chip or a loose pen wire."""
        unannounced = not self.may_be_touched()
        contact = self.read()
        while 0 < self._bad_replies < _BAD_REPLIES_TO_FAIL:
            contact = self.read()
        if contact and unannounced and not self.may_be_touched():
            if contact == _UNSURE:
                return _LIFTED  # a noisy chip with nothing on it
            self._pen = None
        return contact

    def read(self) -> int:
        """Return 0 for no contact, 1 for a contact with no position, or 2 with `x` and `y` set."""
        reply = self._reply
        if self._take_bus:
            self._take_bus(True)
        self._select(0)
        self._spi.write_readinto(_BURST, reply)
        self._select(1)
        if self._take_bus:
            self._take_bus(False)

        # A live chip starts each reply with a zero bit, and never gives zero for both pressure
        # readings. Unchecked, a silent or floating line would read as a hard press.
        top_bits = 0
        for at in range(1, 25, 2):
            top_bits |= reply[at]
        if top_bits & 0x80 or not reply[1] | reply[3] | reply[21] | reply[23]:
            self._bad_replies = min(self._bad_replies + 1, _BAD_REPLIES_TO_FAIL)
            self.failed = self._bad_replies == _BAD_REPLIES_TO_FAIL
            return _LIFTED
        self._bad_replies = 0
        self.failed = False

        before = _pressure(reply, _PRESSURE_BEFORE)
        after = _pressure(reply, _PRESSURE_AFTER)
        self.pressure = min(before, after)
        if self.pressure < _FIRM:
            return _UNSURE if max(before, after) >= _FAINT else _LIFTED
        x = _steady_reading(reply, _X)
        y = _steady_reading(reply, _Y)
        if not (x and y):
            return _UNSURE
        self.x = x
        self.y = y
        return _TOUCHING


def _pressure(reply: bytearray, at: int) -> int:
    first = reply[at] << 8 | reply[at + 1]
    second = reply[at + 2] << 8 | reply[at + 3]
    return 4095 + (first - second >> 3)


def _steady_reading(reply: bytearray, at: int) -> int:
    """The median of three readings, or 0 if it is at a rail or neither of the others agrees."""
    a = reply[at] << 5 | reply[at + 1] >> 3
    b = reply[at + 2] << 5 | reply[at + 3] >> 3
    c = reply[at + 4] << 5 | reply[at + 5] >> 3
    low = min(a, b, c)
    high = max(a, b, c)
    median = a + b + c - low - high
    agrees = median - low <= _AGREEMENT or high - median <= _AGREEMENT
    return median if agrees and _RAIL < median < 4095 - _RAIL else 0
