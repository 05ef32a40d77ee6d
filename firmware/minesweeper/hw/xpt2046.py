"""The XPT2046 touch controller: one burst of readings, checked and reduced to one sample."""

from minesweeper.core.viper import const, micropython, ptr8
from minesweeper.hw.touch import LIFTED, UNSURE, Touch

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import SPI, Pin

# Pressure, X and Y four times each (the first only lets the plates settle), and pressure again.
# Each command goes out during the second byte of the reply before it. All but the last keep the
# plates driven; the last powers down and arms the pen line.
_BURST = const(b"\xb1\0\xc1\0\xd1\0\xd1\0\xd1\0\xd1\0\x91\0\x91\0\x91\0\x91\0\xb1\0\xc0\0\0")
_PRESSURE_BEFORE = const(1)  # offsets into the reply
_X_READINGS = const(7)
_Y_READINGS = const(15)
_PRESSURE_AFTER = const(21)

_FULL_SCALE = const(4095)
_FAINT = const(75)  # an untouched film's pressure reading stays below this
_X_PLATE_OHMS = const(400)
_Y_PLATE_OHMS = const(500)
_RAIL = const(64)  # readings this near 0 or 4095 come from a fault, not a finger
_AGREEMENT = const(80)  # about 7 px
_BAD_REPLIES_TO_FAIL = const(3)


class Xpt2046(Touch):
    """A press counts once its contact is down to `most_ohms`, until it is a quarter over that."""

    resistive = True

    def __init__(
        self,
        spi: "SPI",
        select: "Pin",
        pen: "Pin | None",
        take_bus: "Callable[[bool], None] | None",
        most_ohms: int,
    ) -> None:
        Touch.__init__(self)
        self._most_ohms = self._allowed_ohms = most_ohms
        self._spi = spi
        self._select = select
        self._pen = pen
        self._take_bus = take_bus
        self._reply = bytearray(len(_BURST))
        self._bad_replies = 0

    def may_be_touched(self) -> bool:
        pen = self._pen
        return not (pen and pen())

    def probe(self) -> int:
        """Read whatever the pen line says, to find a dead chip or a loose pen wire."""
        unannounced = not self.may_be_touched()
        contact = self.read()
        while 0 < self._bad_replies < _BAD_REPLIES_TO_FAIL:
            contact = self.read()
        if contact and unannounced and not self.may_be_touched():
            if contact == UNSURE:
                self.contact = LIFTED  # a noisy chip with nothing on it
            else:
                self._pen = None
        return self.contact

    def read(self) -> int:
        self.contact = contact = self._sample()
        if contact != UNSURE:
            self._allowed_ohms = self._most_ohms * 5 // 4 if contact else self._most_ohms
        return contact

    def _sample(self) -> int:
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
            return UNSURE if self.contact and not self.failed else LIFTED  # a lift would dig
        self._bad_replies = 0
        self.failed = False

        before = _pressure(reply, _PRESSURE_BEFORE)
        after = _pressure(reply, _PRESSURE_AFTER)
        if before < _FAINT or after < _FAINT:
            return LIFTED if before < _FAINT and after < _FAINT else UNSURE
        x = _steady_reading(reply, _X_READINGS)
        y = _steady_reading(reply, _Y_READINGS)
        if not (x and y):
            return UNSURE
        # The pressure reading is the share of the voltage that the plates take from the contact.
        # They differ tenfold between two corners, so no one threshold for it suits the whole film.
        pressure = min(before, after)
        plates = _X_PLATE_OHMS * x + _Y_PLATE_OHMS * (_FULL_SCALE - y) >> 12
        self.ohms = plates * (_FULL_SCALE - pressure) // pressure
        if self.ohms > self._allowed_ohms:
            return UNSURE
        return self._touching_at(x, y)


@micropython.viper
def _pressure(reply: ptr8, at: int) -> int:
    """Full scale, less the difference of the two pressure readings at this offset."""
    first = reply[at] << 8 | reply[at + 1]
    second = reply[at + 2] << 8 | reply[at + 3]
    return _FULL_SCALE + (first - second >> 3)


@micropython.viper
def _steady_reading(reply: ptr8, at: int) -> int:
    """The median of three readings, or 0 if it is at a rail or neither of the others agrees."""
    low = reply[at] << 5 | reply[at + 1] >> 3
    median = reply[at + 2] << 5 | reply[at + 3] >> 3
    high = reply[at + 4] << 5 | reply[at + 5] >> 3
    if low > high:
        low, high = high, low
    if median < low:
        low, median = median, low
    elif median > high:
        high, median = median, high
    if median - low > _AGREEMENT and high - median > _AGREEMENT:
        return 0
    return median if _RAIL < median < _FULL_SCALE - _RAIL else 0
