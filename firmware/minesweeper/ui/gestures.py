"""Turns touch samples into presses, holds, drags and taps.

A wrong dig ends the game and a wrong flag costs nothing, so a stroke that is in doubt is no tap.
The doubt stays with that stroke, in that place: a clear tap elsewhere counts, however soon it is.
Time comes in as intervals, so the wrap of the tick counter never shows here.
"""

from minesweeper.core.viper import const
from minesweeper.hw.touch import LIFTED, TOUCHING
from minesweeper.ui.tracker import Tracker, near

# Events. A stroke starts with PRESS, and ends with TAP or, if it was anything else, LIFT.
PRESS = const(1)
HOLD = const(2)
DRAG = const(3)
TAP = const(4)
LIFT = const(5)

# Doubts: why a stroke that was neither a hold nor a drag is no tap.
ECHO = const(1)  # a bounce, a double tap, or the tail of a stroke that lost contact
TOO_SOON = const(2)  # aimed before the picture changed
TOO_SLOW = const(3)  # it may have been meant as a hold
MOVED = const(4)
TOO_LIGHT = const(5)

_IDLE = const(0)
_LANDING = const(1)
_PRESSED = const(2)
_HELD = const(3)
_DRAGGING = const(4)
_IGNORED = const(5)

_STALL_MS = const(40)  # longer than any ordinary wait between two samples
_BRUSH_MS = const(20)  # a shorter contact is an accident
_DOUBT_MS = const(80)  # a release this near the hold time may have been meant as a hold
_LONGEST_FAINT_MS = const(50)  # a finger can go anywhere while it is too light to place
_STRAY_MS = const(9)  # longer than the wild samples on both sides of a short gap
_UNTRACKED_MS = const(10)  # the two ends of a contact, in which it is not steady
_QUICK_MS = const(100)
_ECHO_MS = const(150)
_NEW_SCREEN_MS = const(400)
_DOUBLE_TAP_MS = const(600)

# Distances, in pixels.
_SLOP = const(10)
_QUICK_SLOP = const(7)  # a fingertip needs time to roll, so a quick stroke that moves is sliding
_ECHO_DISTANCE = const(14)
_STILL = const(5)


class Gestures:
    """`start_x` and `start_y` are where the stroke was pressed, and `x` and `y` where it went.

    bridge_ms: a film loses contact in mid-stroke, so a stroke ends only after this long without.
    """

    def __init__(self, bridge_ms: int) -> None:
        self.hold_ms = 350
        self.down = False  # from the first contact until the stroke is known to be over
        self.doubt = 0
        self.x = self.y = self.start_x = self.start_y = 0
        self.age_ms = 0  # the longest that the stroke may have lasted
        self.held_ms = 0  # and the shortest
        self.gap_ms = 0  # how long contact has been missing, or -1 if it is not
        self.rest_ms = _DOUBLE_TAP_MS  # between the previous stroke and this one
        self.idle_ms = 0  # since the finger last came, left, or went somewhere
        self._bridge_ms = bridge_ms
        self._state = _IDLE
        self._tracker = Tracker()
        self._guard_ms = self._echo_ms = self._faint_ms = self._strayed_ms = 0
        # Where the finger was last sure to be, and how far it had come in that stroke.
        self._sure_x = self._sure_y = self._way_x = self._way_y = 0
        # Values of `held_ms`: at the press, at that place, and at the ends of contacts.
        self._pressed_at = self._sure_at = self._contact_at = self._solid_at = 0
        self._may_be_another = False
        self._other_x = self._other_y = -1

    def guard(self) -> None:
        """The picture has changed under the finger: drop this stroke, and taps that follow soon."""
        self._guard_ms = _NEW_SCREEN_MS
        self._echo_ms = _DOUBLE_TAP_MS
        self._way_x = self._way_y = self.idle_ms = 0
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
        self.idle_ms += elapsed_ms
        if self._guard_ms > 0:
            self._guard_ms -= elapsed_ms
        if self.down:
            self.age_ms += elapsed_ms
            self.held_ms += elapsed_ms
            if contact == LIFTED:
                self.gap_ms = 0 if self.gap_ms < 0 else self.gap_ms + elapsed_ms
                return self._end(self.gap_ms) if self.gap_ms > self._bridge_ms else 0
        else:
            self.rest_ms += elapsed_ms
            if contact == LIFTED:
                return 0
            # A film found free just after a stall may have been in a gap.
            self._begin(max(unseen_ms, elapsed_ms) if elapsed_ms > _STALL_MS else unseen_ms, 0)
        if self.gap_ms >= 0:
            self.gap_ms = self._other_x = -1
            self._tracker.count = 0
            self._contact_at = self.held_ms
            # After a bounce, the next tap of a fast run can land within the bridge.
            self._may_be_another = self.held_ms - self._solid_at > self._bridge_ms
        if contact == TOUCHING:
            event = self._follow(x, y, elapsed_ms)
            if event:
                return event
        else:
            self._tracker.count = 0
            self._faint_ms += elapsed_ms
        if self._strayed_ms:
            return 0
        if self.held_ms - self._contact_at >= _BRUSH_MS:
            self._solid_at = self.held_ms
            self._may_be_another = False
        if self._state == _PRESSED and self.held_ms >= self.hold_ms:
            self._state = _HELD
            self.doubt = 0
            return HOLD
        return 0

    def _begin(self, unseen_ms: int, held_ms: int) -> None:
        self.down = True
        self._state = _LANDING
        self.held_ms = held_ms
        self._solid_at = -self._bridge_ms
        self.age_ms = held_ms + unseen_ms
        self.rest_ms -= self.age_ms
        self.doubt = TOO_SOON if self._guard_ms > 0 else 0
        self._faint_ms = self._strayed_ms = 0

    def _follow(self, x: int, y: int, elapsed_ms: int) -> int:
        tracker = self._tracker
        tracker.add(x, y, elapsed_ms)
        if tracker.count < 3:
            return 0
        x = tracker.x
        y = tracker.y
        state = self._state
        if state == _LANDING:
            if tracker.steady or tracker.count == 3:
                self.start_x = x
                self.start_y = y
            if tracker.steady or self.held_ms - self._contact_at >= _BRUSH_MS:
                return self._press()
        elif state == _DRAGGING:
            return self._drag(x, y) if x != self.x or y != self.y else 0
        elif state == _IGNORED or near(x - self.start_x, y - self.start_y, _SLOP):
            self._strayed_ms = 0
            if tracker.steady:
                self._be_sure(x, y)
        else:
            self._strayed_ms += elapsed_ms
            if self._may_be_another:
                return self._tell_apart(x, y)
            if tracker.steady or self._strayed_ms >= _STRAY_MS:
                return self._drag(x, y)
        return 0

    def _press(self) -> int:
        x = self.x = self.start_x
        y = self.y = self.start_y
        if self.rest_ms < self._echo_ms:
            # A stroke that was moving may have gone on, at up to twice its speed.
            span = max(1, self._sure_at - self._pressed_at)
            ahead_x = self._way_x * self.rest_ms // span
            ahead_y = self._way_y * self.rest_ms // span
            reach = _ECHO_DISTANCE + abs(ahead_x) + abs(ahead_y)
            if near(x - self._sure_x - ahead_x, y - self._sure_y - ahead_y, reach):
                self.doubt = ECHO
        if not self._tracker.steady:
            self.doubt = self.doubt or MOVED
        self._state = _PRESSED
        self._pressed_at = self.held_ms
        self._be_sure(x, y)
        self.idle_ms = 0
        return PRESS

    def _drag(self, x: int, y: int) -> int:
        self._state = _DRAGGING
        self.doubt = self._strayed_ms = 0
        self.x = x
        self.y = y
        if not near(x - self._sure_x, y - self._sure_y, _STILL):  # a resting stylus still shivers
            self._be_sure(x, y)
            self.idle_ms = 0
        return DRAG

    def _tell_apart(self, x: int, y: int) -> int:
        """Contact is back, elsewhere. It is a drag if it keeps moving, and else a new stroke."""
        contact_ms = self.held_ms - self._contact_at
        if self._other_x < 0 and self._tracker.steady:
            self._other_x = x
            self._other_y = y
        if contact_ms < _BRUSH_MS + _UNTRACKED_MS:
            return 0
        if self._other_x < 0 or not near(x - self._other_x, y - self._other_y, _STILL):
            return self._drag(x, y)
        event = self._end(self.held_ms - self._solid_at)
        self._begin(0, contact_ms)
        self.gap_ms = 0  # so that the next sample starts a contact
        return event

    def _be_sure(self, x: int, y: int) -> None:
        self._sure_x = x
        self._sure_y = y
        self._sure_at = self.held_ms

    def _end(self, ago_ms: int) -> int:
        state = self._state
        self._state = _IDLE
        self.down = False
        is_brush = state == _PRESSED and self.held_ms - ago_ms < _BRUSH_MS
        if state == _LANDING or is_brush:  # no stroke, so it does not put the next one in doubt
            self.rest_ms += self.age_ms
            self.doubt = 0
            return LIFT if is_brush else 0
        self.rest_ms = ago_ms
        self.idle_ms = 0
        if state == _IGNORED:
            return 0
        # Half as long after an echo, or one refusal would swallow a whole run of taps.
        self._echo_ms = _ECHO_MS // 2 if self.doubt == ECHO else _ECHO_MS
        self._way_x = self._sure_x - self.start_x
        self._way_y = self._sure_y - self.start_y
        if state == _PRESSED and self._slid():
            self.doubt = MOVED
            self.x = self._sure_x
            self.y = self._sure_y
        elif state != _DRAGGING:
            self._way_x = self._way_y = 0
        if state != _PRESSED or self.doubt:
            return LIFT
        if self.age_ms - ago_ms >= self.hold_ms - _DOUBT_MS:
            self.doubt = TOO_SLOW
        elif self._faint_ms > _LONGEST_FAINT_MS:
            self.doubt = TOO_LIGHT
        return LIFT if self.doubt else TAP

    def _slid(self) -> bool:
        """Whether it went too far for a tap, if it moved at its two ends as it did between them."""
        span = max(_UNTRACKED_MS, self._sure_at - self._pressed_at)
        whole = span + _UNTRACKED_MS
        slop = _QUICK_SLOP if whole < _QUICK_MS else _SLOP
        return not near(self._way_x * whole, self._way_y * whole, slop * span)
