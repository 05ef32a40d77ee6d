"""The XPT2046 touch controller: one burst of readings, checked and reduced to one sample."""

from minesweeper.core.viper import const
from minesweeper.hw.touch import LIFTED, TWO_FINGERS, UNSURE, Touch
from minesweeper.hw.xpt2046_kernels import AGREEMENT, FULL_SCALE, pressure_at, steady_reading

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

_FAINT = const(75)  # an untouched film's pressure reading stays below this
_X_PLATE_OHMS = const(400)
_Y_PLATE_OHMS = const(500)
_ELSEWHERE = const(200)  # about 16 px
_BAD_REPLIES_TO_FAIL = const(3)


class Xpt2046(Touch):
    """The firmer a press, the lower its resistance. It counts once that is down to `most_ohms`.

    It goes on counting until it is a quarter over that, so a press near the limit does not flicker.
    `pen` is the line that the chip pulls low under a finger, if it is wired.
    """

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
        self._bad_replies = self._settled_ohms = self._settled_x = self._settled_y = 0

    def may_be_touched(self) -> bool:
        pen = self._pen
        return not (pen and pen())

    def probe(self) -> int:
        """Read whatever the pen line says, to find a dead chip or a loose pen wire."""
        pen_said_no = not self.may_be_touched()
        contact = self.read()
        while 0 < self._bad_replies < _BAD_REPLIES_TO_FAIL:
            contact = self.read()
        if contact and pen_said_no and not self.may_be_touched():
            if contact == UNSURE:
                self.contact = LIFTED  # a noisy chip with nothing on it
            else:
                self._pen = None  # its wire must be loose, so do without it from now on
        return self.contact

    def read(self) -> int:
        self.contact = contact = self._sample()
        if contact == LIFTED:
            self._settled_ohms = 0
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
        top_bits = reply[1] | reply[3] | reply[5] | reply[7] | reply[9] | reply[11]
        top_bits |= reply[13] | reply[15] | reply[17] | reply[19] | reply[21] | reply[23]
        if top_bits & 0x80 or not reply[1] | reply[3] | reply[21] | reply[23]:
            self._bad_replies = min(self._bad_replies + 1, _BAD_REPLIES_TO_FAIL)
            self.failed = self._bad_replies == _BAD_REPLIES_TO_FAIL
            # In mid-stroke, a bad reply must not pass for a lift, since that would dig.
            return UNSURE if self.contact and not self.failed else LIFTED
        self._bad_replies = 0
        self.failed = False

        before = pressure_at(reply, _PRESSURE_BEFORE)
        after = pressure_at(reply, _PRESSURE_AFTER)
        if before < _FAINT or after < _FAINT:
            return LIFTED if before < _FAINT and after < _FAINT else UNSURE
        x = steady_reading(reply, _X_READINGS)
        y = steady_reading(reply, _Y_READINGS)
        if not (x and y):
            return UNSURE
        # The current goes through the contact and a part of each of the film's two plates. The
        # pressure reading is the plates' share of the voltage, which differs tenfold between two
        # corners. So no one threshold for it suits the whole film, and we work out the resistance.
        pressure = before if before < after else after
        plates = _X_PLATE_OHMS * x + _Y_PLATE_OHMS * (FULL_SCALE - y) >> 12
        last_ohms = self.ohms
        self.ohms = ohms = plates * (FULL_SCALE - pressure) // pressure
        if ohms > self._allowed_ohms:
            return UNSURE
        # Two fingers read as one firmer press between them. All that gives them away is when one
        # comes or goes: the press settles in another place, and at another resistance.
        if abs(x - self.raw_x) + abs(y - self.raw_y) < AGREEMENT and _alike(ohms, last_ohms):
            jumped = abs(x - self._settled_x) + abs(y - self._settled_y) > _ELSEWHERE
            last_ohms = self._settled_ohms
            self._settled_ohms = ohms
            self._settled_x = x
            self._settled_y = y
            if jumped and last_ohms and not _alike(ohms, last_ohms):
                return TWO_FINGERS
        return self._touching_at(x, y)


def _alike(ohms: int, other: int) -> bool:
    return abs(ohms - other) <= ohms >> 2
