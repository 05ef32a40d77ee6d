"""Turns touch samples into presses, holds, drags and taps.

A wrong dig ends the game and a wrong flag costs nothing, so every doubt resolves away from a tap.
Time comes in as intervals, so the wrap of the tick counter never shows here.
"""

from minesweeper.core.viper import const
from minesweeper.hw.touch import LIFTED, TOUCHING

# Events. A stroke starts with PRESS, and ends with TAP or, if it was anything else, LIFT.
PRESS = const(1)
HOLD = const(2)
DRAG = const(3)
TAP = const(4)
LIFT = const(5)

_IDLE = const(0)
_LANDING = const(1)
_PRESSED = const(2)
_HELD = const(3)
_DRAGGING = const(4)
_IGNORED = const(5)

_LONGEST_GAP_MS = const(20)  # a resistive film loses contact for this long mid-stroke
_STALL_MS = const(40)  # longer than any ordinary wait between two samples
_SHORTEST_TAP_MS = const(20)
_DOUBT_MS = const(80)  # a release this near the hold time may have been meant as a hold
_BOUNCE_MS = const(150)
_NEW_SCREEN_MS = const(400)
_SLOP = const(10)
_BOUNCE_DISTANCE = const(14)
_STEADY = const(4)
_SLOWEST_LANDING = const(12)  # samples; a finger that is already moving never steadies
_STRAYS_TO_DRAG = const(6)  # samples; more than the wild ones on both sides of a short gap
_LONG_AGO_MS = const(60_000)


class Gestures:
    """`start_x` and `start_y` are where the stroke was pressed, and `x` and `y` where it is now."""

    def __init__(self) -> None:
        self.hold_ms = 350
        self.down = False  # from the first contact until the stroke is known to be over
        self.may_tap = False  # False for a bounce, or a stroke too soon after a new screen
        self.x = self.y = self.start_x = self.start_y = 0
        self.age_ms = 0  # the longest that the stroke may have lasted
        self.gap_ms = -1  # how long contact has been missing, or -1 if it is not
        self.rest_ms = _LONG_AGO_MS  # between the previous stroke and this one
        self._state = _IDLE
        self._tapped = False
        self._guard_ms = self._unseen_ms = self._run = self._strays = 0
        self._x1 = self._x2 = self._y1 = self._y2 = 0

    def guard(self) -> None:
        """The picture has changed under the finger: drop this stroke, and taps that follow soon."""
        self._guard_ms = _NEW_SCREEN_MS
        if self.down:
            self._state = _IGNORED

    def ignore_finger(self) -> None:
        """A finger that came down unseen, to wake the board or at power-on, is not a stroke."""
        self.down = True
        self.gap_ms = -1
        self.guard()

    def feed(self, contact: int, x: int, y: int, elapsed_ms: int, unseen_ms: int) -> int:
        """Take a sample and return an event, or 0.

        `elapsed_ms` is the time since the previous call. `unseen_ms` is the time since the film
        was last known to be free, which a flash write or a long repaint stretches.
        """
        if self.down:
            self.age_ms = min(self.age_ms + elapsed_ms, _LONG_AGO_MS)
        else:
            self.rest_ms = min(self.rest_ms + elapsed_ms, _LONG_AGO_MS)
        if self._guard_ms > 0:
            self._guard_ms -= elapsed_ms
        if contact == LIFTED:
            return self._miss(elapsed_ms) if self.down else 0
        if not self.down:
            self.down = True
            self._state = _LANDING
            if elapsed_ms > _STALL_MS:  # a film found free just after it may have been in a gap
                unseen_ms = max(unseen_ms, elapsed_ms)
            self.age_ms = self._unseen_ms = unseen_ms
            self.rest_ms -= unseen_ms
            self.may_tap = self._guard_ms <= 0
        self.gap_ms = -1
        if contact == TOUCHING:
            event = self._follow(x, y)
            if event:
                return event
        else:
            self._run = 0
        if self._state == _PRESSED and self.age_ms - self._unseen_ms >= self.hold_ms:
            self._state = _HELD
            return HOLD
        return 0

    def _follow(self, x: int, y: int) -> int:
        # The median of three samples in a row drops the wild first and last of every contact.
        new_x = _median(x, self._x1, self._x2)
        new_y = _median(y, self._y1, self._y2)
        # Two wild samples outvote a true one, so a press also waits for the outer two to agree.
        steady = _near(x - self._x2, y - self._y2, _STEADY)
        self._x2 = self._x1
        self._y2 = self._y1
        self._x1 = x
        self._y1 = y
        self._run = min(self._run + 1, _SLOWEST_LANDING)
        state = self._state
        if self._run < 3 or state == _IGNORED:
            return 0
        if state == _LANDING:
            return self._press(new_x, new_y) if steady or self._run == _SLOWEST_LANDING else 0
        if state != _DRAGGING:
            strayed = not _near(new_x - self.start_x, new_y - self.start_y, _SLOP)
            self._strays = self._strays + 1 if strayed else 0
            if self._strays < _STRAYS_TO_DRAG:
                return 0
            self._state = _DRAGGING
        elif new_x == self.x and new_y == self.y:
            return 0
        self.x = new_x
        self.y = new_y
        return DRAG

    def _press(self, x: int, y: int) -> int:
        # The tail of a hold or a drag that lost contact, or the second half of a double tap.
        if self.rest_ms < _BOUNCE_MS and (
            not self._tapped or _near(x - self.start_x, y - self.start_y, _BOUNCE_DISTANCE)
        ):
            self.may_tap = False
        self.x = self.start_x = x
        self.y = self.start_y = y
        self._strays = 0
        self._state = _PRESSED
        return PRESS

    def _miss(self, elapsed_ms: int) -> int:
        self._run = 0
        self.gap_ms = 0 if self.gap_ms < 0 else self.gap_ms + elapsed_ms
        if self.gap_ms <= _LONGEST_GAP_MS:
            return 0
        self.down = False
        state = self._state
        self._state = _IDLE
        length = self.age_ms - self.gap_ms
        # A brush or a bounce is no stroke, so it does not put the next one in doubt.
        if state == _LANDING or (state == _PRESSED and length < _SHORTEST_TAP_MS):
            self.rest_ms += self.age_ms
            return LIFT if state == _PRESSED else 0
        self.rest_ms = self.gap_ms
        self._tapped = state == _PRESSED and self.may_tap and length < self.hold_ms - _DOUBT_MS
        if state == _IGNORED:
            return 0
        return TAP if self._tapped and length - self._unseen_ms >= _SHORTEST_TAP_MS else LIFT


def _median(a: int, b: int, c: int) -> int:
    return max(min(a, b), min(max(a, b), c))


def _near(dx: int, dy: int, distance: int) -> bool:
    return dx * dx + dy * dy <= distance * distance
