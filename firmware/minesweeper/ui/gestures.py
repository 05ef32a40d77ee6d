"""Turns touch samples into presses, holds, drags and taps.

A wrong dig ends the game and a wrong flag costs nothing, so a stroke that is in doubt is no tap.
The doubt stays with that stroke, in that place: a clear tap elsewhere counts, however soon it is.
Time comes in as intervals, so the wrap of the tick counter never shows here.
"""

from minesweeper.core.viper import const
from minesweeper.hw.touch import LIFTED, TOUCHING
from minesweeper.ui.tracker import Path, Tracker, near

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
TOO_LIGHT = const(5)  # too little of it could be followed

RESTING_MS = const(2000)  # a finger that has been down this long can no longer dig

_IDLE = const(0)
_LANDING = const(1)
_PRESSED = const(2)
_HELD = const(3)
_DRAGGING = const(4)
_IGNORED = const(5)
_NEXT = const(6)  # a stroke that was under way before the last one was known to be over

_STALL_MS = const(40)  # longer than any ordinary wait between two samples
_BRUSH_MS = const(20)  # a shorter contact is an accident
_DOUBT_MS = const(80)  # a release this near the hold time may have been meant as a hold
_LEAST_FOLLOWED_MS = const(12)
_LONGEST_FAINT_MS = const(50)  # a finger can go anywhere while it is too light to place
_ECHO_MS = const(150)
_NEW_SCREEN_MS = const(400)
_DOUBLE_TAP_MS = const(600)

# Distances, in pixels.
_STILL = const(5)
_FLICK = const(8)  # a tap may roll this far, or a pixel in each _ROLL_MS
_ROLL_MS = const(10)
_EVIDENCE_MS = const(4)  # and a pixel for each of these in which it was followed
_SLOP = const(10)
_ELSEWHERE = const(14)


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
        self._path = Path()
        self._other_path = Path()  # of a contact that may be the next stroke
        self._may_be_next = self._lost_sight = False
        self._guard_ms = self._echo_ms = self._faint_ms = self._strays = 0
        # Where the finger was last sure to be, and how far that stroke went in how long.
        self._sure_x = self._sure_y = self._way_x = self._way_y = 0
        self._way_ms = 1
        # A clock, and on it the start of this contact and the end of the last that was no brush.
        self._now = self._contact_at = self._solid_at = 0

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

    def keep_awake(self) -> None:
        """Someone is watching, so the time without a touch starts again."""
        self.idle_ms = 0

    def take_for_an_echo(self) -> None:
        """The screen knows that this stroke landed on what the last one had only just changed."""
        self.doubt = ECHO

    def is_holding(self) -> bool:
        """Whether the finger is still there after a HOLD."""
        return self._state == _HELD and self.gap_ms < 0

    def feed(self, contact: int, x: int, y: int, elapsed_ms: int, unseen_ms: int) -> int:
        """Take a sample and return an event, or 0.

        `elapsed_ms` is the time since the previous call. `unseen_ms` is the time since the film
        was last known to be free, which a flash write or a long repaint stretches.
        """
        self.idle_ms += elapsed_ms
        if self._guard_ms > 0:
            self._guard_ms -= elapsed_ms
        if self.down:
            self._now += elapsed_ms
            self.age_ms += elapsed_ms
            self.held_ms += elapsed_ms
            if self._state == _NEXT:
                return self._press()
            if self._state == _HELD and elapsed_ms > _STALL_MS:
                self._lost_sight = True
            if contact == LIFTED:
                self.gap_ms = 0 if self.gap_ms < 0 else self.gap_ms + elapsed_ms
                return self._end(self.gap_ms) if self.gap_ms > self._bridge_ms else 0
        else:
            self.rest_ms += elapsed_ms
            if contact == LIFTED:
                return 0
            if elapsed_ms > _STALL_MS:  # a film found free just after it may have been in a gap
                unseen_ms = max(unseen_ms, elapsed_ms)
            self._now = 0
            self._path.clear()
            self._begin(_LANDING, 0, unseen_ms)
        if self.gap_ms >= 0:
            self.gap_ms = -1
            self._tracker.count = 0
            # After a bounce, the next tap of a fast run can land within the bridge. But a brush
            # with no stroke before it is no bounce: it may be how a flick began.
            bounced = self._solid_at != 0 and self._solid_at <= self._contact_at
            self._may_be_next = bounced and self._now - self._solid_at > self._bridge_ms
            self._contact_at = self._now
        if contact == TOUCHING:
            event = self._follow(x, y)
            if event or self._other_path.count:
                return event
        else:
            self._tracker.count = 0
            self._faint_ms += elapsed_ms
        if self._now - self._contact_at >= _BRUSH_MS and not self._other_path.count:
            self._solid_at = self._now
            self._may_be_next = False
            if self._state == _PRESSED and self.held_ms >= self.hold_ms:
                self._state = _HELD
                self.doubt = 0
                return HOLD
        return 0

    def _begin(self, state: int, held_ms: int, unseen_ms: int) -> None:
        self.down = True
        self._state = state
        self.held_ms = held_ms
        self.age_ms = held_ms + unseen_ms
        self.rest_ms -= self.age_ms
        self._solid_at = self._now
        self._faint_ms = self._strays = 0
        self._lost_sight = False
        self._other_path.clear()

    def _follow(self, x: int, y: int) -> int:
        tracker = self._tracker
        trusted = tracker.add(x, y, self._now)
        state = self._state
        if state == _DRAGGING:  # its samples are a repaint apart, so they need not form a chain
            moved = tracker.x != self.x or tracker.y != self.y
            return self._drag() if moved and tracker.count >= 3 else 0
        if not trusted:
            return 0
        x = tracker.x - self.start_x
        y = tracker.y - self.start_y
        if (state == _PRESSED or state == _HELD) and not near(x, y, _SLOP):
            self._strays += 1
            if not near(x, y, _ELSEWHERE):
                if self._lost_sight:  # the hold may have ended, and this be the middle of anything
                    self._state = _IGNORED
                    return LIFT
                return self._tell_apart(trusted) if self._may_be_next else self._drag()
            if self._strays > 3:
                return self._drag()
        else:
            self._strays = 0
            self._lost_sight = False
        self._other_path.clear()
        if state <= _PRESSED:
            self._path.extend(tracker, trusted)
        if state == _LANDING:
            return self._press()
        self._be_sure()
        return 0

    def _press(self) -> int:
        x = self.x = self.start_x = self._tracker.x
        y = self.y = self.start_y = self._tracker.y
        self.doubt = TOO_SOON if self._guard_ms > 0 else 0
        if self.rest_ms < self._echo_ms:
            # A stroke that was moving may have gone on, at up to twice its speed.
            ahead_x = self._way_x * self.rest_ms // self._way_ms
            ahead_y = self._way_y * self.rest_ms // self._way_ms
            reach = _ELSEWHERE + abs(ahead_x) + abs(ahead_y)
            if near(x - self._sure_x - ahead_x, y - self._sure_y - ahead_y, reach):
                self.doubt = ECHO
                self._solid_at -= self._bridge_ms  # as yet, it is only the last stroke's bounce
        self._state = _PRESSED
        self._be_sure()
        self.idle_ms = 0
        return PRESS

    def _drag(self) -> int:
        self._state = _DRAGGING
        self._other_path.clear()
        self.doubt = 0
        self.x = self._tracker.x
        self.y = self._tracker.y
        if not near(self.x - self._sure_x, self.y - self._sure_y, _STILL):  # a stylus shivers
            self._be_sure()
            self.idle_ms = 0
        return DRAG

    def _tell_apart(self, trusted: int) -> int:
        """Contact is back, elsewhere. It is a drag if it keeps moving, and else a new stroke."""
        tracker = self._tracker
        other = self._other_path
        other.extend(tracker, trusted)
        if not near(tracker.x - other.x, tracker.y - other.y, _SLOP):
            return self._drag()
        if other.span_ms < _BRUSH_MS or other.goes_beyond(_STILL, other.span_ms):
            return 0
        event = self._end(self._now - self._solid_at)
        self._other_path = self._path
        self._path = other
        self._begin(_NEXT, other.span_ms, 0)
        return event

    def _be_sure(self) -> None:
        self._sure_x = self._tracker.x
        self._sure_y = self._tracker.y

    def _end(self, ago_ms: int) -> int:
        state = self._state
        self._state = _IDLE
        self.down = False
        length = self.held_ms - ago_ms
        is_brush = state == _PRESSED and length < _BRUSH_MS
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
        if state == _PRESSED:
            doubt = self._judge(length, self.age_ms - ago_ms)
            self.doubt = self.doubt or doubt
        self._way_x = self.x - self.start_x
        self._way_y = self.y - self.start_y
        self._way_ms = max(1, length)
        return TAP if state == _PRESSED and not self.doubt else LIFT

    def _judge(self, length: int, longest: int) -> int:
        path = self._path
        if path.span_ms < _LEAST_FOLLOWED_MS or self._faint_ms > _LONGEST_FAINT_MS:
            return TOO_LIGHT
        # A line through few samples is a rough one, so it must be all the stiller.
        allowed = min(max(_FLICK, path.span_ms // _ROLL_MS), path.span_ms // _EVIDENCE_MS)
        if path.goes_beyond(allowed, length):
            self.x += path.way_x
            self.y += path.way_y
            return MOVED
        if self.gap_ms >= 0 and self._other_path.count:  # it ended somewhere else
            return MOVED
        if longest >= self.hold_ms - _DOUBT_MS:
            return TOO_SLOW
        # The more that a stall hid, the more must be seen, or this may be the end of a flick.
        return TOO_LIGHT if path.span_ms < _LEAST_FOLLOWED_MS + (longest - length) // 4 else 0
