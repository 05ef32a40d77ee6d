"""The resistive film: how it lies on the glass, and the finger that presses it."""

from minesweeper_sim.chips.glass import HEIGHT, WIDTH
from minesweeper_sim.chips.noise import Noise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

FIRM = 1.0
FIRM_OHMS = 250  # a contact's resistance is this over its pressure
LIGHT = 0.02  # below every published pressure threshold, anywhere on the film

_PRESS = 0
_RELEASE = 1
_GAP_START = 2
_GAP_END = 3


class Film:
    """`across` holds the readings at the left and right edges, `down` at the top and bottom.

    Screen x is read by command 0x90 and y by 0xD0, or the other way about if `swapped`. `size` is
    that of the glass under it.
    """

    def __init__(
        self,
        across: "tuple[int, int]" = (200, 3700),
        down: "tuple[int, int]" = (240, 3850),
        swapped: bool = False,
        size: "tuple[int, int]" = (WIDTH, HEIGHT),
    ) -> None:
        self.size = size
        self.across = across
        self.down = down
        self.swapped = swapped

    def turned(self, swap: bool = False, mirror_x: bool = False, mirror_y: bool = False) -> "Film":
        """The same film, mounted another way."""
        left, right = self.across
        top, bottom = self.down
        return Film(
            (right, left) if mirror_x else self.across,
            (bottom, top) if mirror_y else self.down,
            self.swapped != swap,
            self.size,
        )

    def readings(self, x: float, y: float) -> "tuple[int, int]":
        """What commands 0xD0 and 0x90 read, without noise, at a pixel of the glass."""
        left, right = self.across
        top, bottom = self.down
        across = round(left + (right - left) * x / (self.size[0] - 1))
        down = round(top + (bottom - top) * y / (self.size[1] - 1))
        return (across, down) if self.swapped else (down, across)


CYD_FILM = Film()
WAVESHARE_FILM = Film((3860, 310), (290, 3790))


class Finger:
    """Presses in glass pixels, now or at a later virtual time, and the ways they go wrong.

    offset: an error in pixels, (x, y), added to every press.
    delay_us: how late each event reaches the chip.
    wild_us: for this long after contact is made, and after it is broken, the chip sees a
        press up to `wild_px` away.
    """

    def __init__(self, now_us: "Callable[[], int]", seed: int) -> None:
        self.offset = (0.0, 0.0)
        self.delay_us = 0
        self.wild_us = 0
        self.wild_px = 60
        self.random = Noise(seed)
        self._now_us = now_us
        self._events: list[tuple[int, int, tuple[float, float, float] | None]] = []
        self._place = (0.0, 0.0, FIRM)
        self._down = False
        self._gaps = 0
        self._touching = False
        self._wild_until_us = 0
        self._wild_place = self._place
        self._second: tuple[int, int, tuple[float, float, float]] = (0, 0, self._place)

    def press(self, x: float, y: float, at_us: "int | None" = None, pressure: float = FIRM) -> None:
        """Put the finger down, or move it if it is down."""
        if pressure <= 0:
            raise ValueError("a press needs a pressure above 0")
        self._schedule(at_us, _PRESS, (x + self.offset[0], y + self.offset[1], pressure))

    def release(self, at_us: "int | None" = None) -> None:
        self._schedule(at_us, _RELEASE)

    def tap(self, x: float, y: float, ms: float = 80, at_us: "int | None" = None) -> None:
        """Press, and release `ms` later."""
        start = self._now_us() if at_us is None else at_us
        self.press(x, y, start)
        self.release(start + int(ms * 1000))

    def gap(self, ms: float, at_us: "int | None" = None) -> None:
        """Lose contact for a while, though the finger stays down."""
        start = self._now_us() if at_us is None else at_us
        self._schedule(start, _GAP_START)
        self._schedule(start + int(ms * 1000), _GAP_END)

    def second_finger(
        self, x: float, y: float, ms: float, at_us: "int | None" = None, pressure: float = FIRM
    ) -> None:
        """Another finger rests here for a while. It replaces any earlier second finger."""
        start = (self._now_us() if at_us is None else at_us) + self.delay_us
        place = (x + self.offset[0], y + self.offset[1], pressure)
        self._second = (start, start + int(ms * 1000), place)

    def contact(self) -> "tuple[float, float, float] | None":
        """The x, y and pressure that the chip sees now, if any.

        To a film, two fingers are one firmer press between them, nearer to the firmer of the two.
        """
        now = self._now_us()
        fingers = self._fingers(now)
        if len(fingers) == 2:
            (x1, y1, first), (x2, y2, second) = fingers
            both = first + second
            return (x1 * first + x2 * second) / both, (y1 * first + y2 * second) / both, both
        if now < self._wild_until_us:
            return self._wild_place
        return fingers[0] if fingers else None

    def _fingers(self, at_us: int) -> "list[tuple[float, float, float]]":
        """Those that are in contact. Times must be asked for in order."""
        events = self._events
        while events and events[0][0] <= at_us:
            self._apply(*events.pop(0))
        fingers = [self._place] if self._touching else []
        if self._second[0] <= at_us < self._second[1]:
            fingers.append(self._second[2])
        return fingers

    def _schedule(
        self, at_us: "int | None", kind: int, place: "tuple[float, float, float] | None" = None
    ) -> None:
        due = (self._now_us() if at_us is None else at_us) + self.delay_us
        index = len(self._events)
        while index and self._events[index - 1][0] > due:
            index -= 1
        self._events.insert(index, (due, kind, place))

    def _apply(self, due: int, kind: int, place: "tuple[float, float, float] | None") -> None:
        if kind in (_PRESS, _RELEASE):
            self._down = kind == _PRESS
            self._place = place or self._place
        else:
            self._gaps += 1 if kind == _GAP_START else -1
        touching = self._down and not self._gaps
        if touching != self._touching and self.wild_us:
            x, y, pressure = self._place
            x += self.random.within(self.wild_px)
            y += self.random.within(self.wild_px)
            self._wild_place = (x, y, pressure)
            self._wild_until_us = due + self.wild_us
        self._touching = touching
