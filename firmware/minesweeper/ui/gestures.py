"""Turns touch samples into presses, holds, drags and taps.

A stroke is all that a finger does between landing and lifting. A gap is a break in contact within
a stroke, which a resistive film often has. So a lift is certain only once contact has been missing
for longer than any gap. That wait is called the bridge.

A wrong dig ends the game and a wrong flag costs nothing, so a stroke that is in doubt is no tap.
The doubt stays with that stroke, in that place: a clear tap elsewhere counts, however soon it is.
Time comes in as intervals, so the wrap of the tick counter never shows here.
"""

from minesweeper.core.viper import const
from minesweeper.hw.touch import LIFTED, TOUCHING, TWO_FINGERS
from minesweeper.ui.tracker import Path, Tracker, near

# Events. A stroke starts with PRESS, and ends with TAP or, if it was anything else, LIFT.
PRESS = const(1)
HOLD = const(2)
DRAG = const(3)
TAP = const(4)
LIFT = const(5)

# Doubts: why a stroke must not dig.
ECHO = const(1)  # a bounce, a double tap, or the rest of a stroke after a very long gap
TOO_SOON = const(2)  # it was aimed before the picture changed
TOO_SLOW = const(3)  # it may have been meant as a hold
MOVED = const(4)
TOO_LIGHT = const(5)  # too little of it could be followed
TOO_MANY = const(6)  # a second finger was down for some of it

RESTING_MS = const(2000)  # a finger that has been down this long can no longer dig

# States.
_IDLE = const(0)
_LANDING = const(1)  # there is contact, but no place that can be trusted yet
_PRESSED = const(2)
_HELD = const(3)
_DRAGGING = const(4)
_IGNORED = const(5)
_NEXT = const(6)  # a new stroke began within the last one's bridge, and its PRESS is still owed

_STALL_MS = const(40)  # a longer wait between two samples means that the loop was held up
_BRUSH_MS = const(20)  # a shorter contact is a brush: an accident, and no stroke
_QUICK_TAP_MS = const(148)  # 150, less what rounding can hide. Most taps are over by then
_LONGER_BRIDGE_MS = const(30)  # added after that, since a break is then more likely to be a gap
_DOUBT_MS = const(80)  # a lift this near the hold time may have been meant as a hold
_LEAST_FOLLOWED_MS = const(12)
_LONGEST_FAINT_MS = const(50)  # a finger can go anywhere while it is too light to place
_ECHO_MS = const(150)  # a stroke this soon after the last, and in its place, is an echo
_DOUBLE_TAP_MS = const(600)  # the same, when the last one changed the screen
_NEW_SCREEN_MS = const(400)

# Distances, in pixels.
_NOISE = const(3)
_STILL = const(5)
_ROLL = const(8)  # a fingertip may roll this far in a tap,
_ROLL_MS = const(10)  # or, in a slow tap, a pixel in each of these,
_EVIDENCE_MS = const(4)  # but never more than a pixel for each of these in which it was followed
_SLOP = const(10)  # a few samples further than this from the press start a drag
_ELSEWHERE = const(14)  # and one sample further than this does
_MOST_STRAYS = const(3)


class Gestures:
    """`start_x` and `start_y` are where the stroke was pressed, and `x` and `y` where it was
    dragged to. Once it has ended, `roll_x` and `roll_y` say how far it rolled from the press.

    `bridge_ms` is the longest gap in a quick tap. `scan_ms` is that of `Touch`.
    Screens may read every field. To change one, other than `hold_ms`, they call a method.
    """

    def __init__(self, bridge_ms: int, scan_ms: int = 0) -> None:
        self.hold_ms = 350
        self.down = False  # from the first contact until the stroke is known to be over
        self.press_at(0, 0)
        self.age_ms = 0  # the longest that the stroke may have lasted
        self.held_ms = 0  # and the shortest
        self.gap_ms = 0  # how long contact has been missing, or -1 if it is not
        self.rest_ms = _DOUBLE_TAP_MS  # between the previous stroke and this one
        self._bridge_ms = bridge_ms
        self._scan_ms = scan_ms
        self._state = _IDLE
        self._tracker = Tracker(not scan_ms)
        self._path = Path()
        self._other_path = Path()  # of a contact that may be the next stroke
        self._may_be_next = self._lost_sight = self._two_fingers = False
        self._guard_ms = self._echo_ms = self._faint_ms = self._strays = 0
        self._stall_ms = self._since_stall_ms = 0
        # Where the finger was last sure to be, and how far the last stroke went in how long.
        self._sure_x = self._sure_y = self._way_x = self._way_y = 0
        self._way_ms = 1
        # A clock that starts with the stroke, and times on it: when the present contact began, when
        # the finger was last down for longer than a brush, and when it was last glimpsed in place.
        self._now = self._contact_at = self._solid_at = self._still_at = 0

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

    def press_at(self, x: int, y: int) -> None:
        """Start a stroke's record here, free of doubt. The desktop's mouse comes in this way."""
        self.x = self.start_x = x
        self.y = self.start_y = y
        self.roll_x = self.roll_y = self.doubt = 0
        self.idle_ms = 0  # since the finger last came, left, or went somewhere

    def is_holding(self) -> bool:
        """Whether the finger is still there after a HOLD."""
        return self._state == _HELD and self.gap_ms < 0

    def feed(self, contact: int, x: int, y: int, elapsed_ms: int, unseen_ms: int) -> int:
        """Take a sample and return an event, or 0.

        `elapsed_ms` is the time since the previous call. `unseen_ms` is the time since the screen
        was last known to be untouched, which a flash write or a long repaint stretches.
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
                return self._wait_out_gap(elapsed_ms)
        else:
            self.rest_ms += elapsed_ms
            # A finger may land at any time in a stall. Even if the screen seems untouched just
            # after it, that may be a gap.
            if elapsed_ms > _STALL_MS:
                self._stall_ms = elapsed_ms
                self._since_stall_ms = 0
            elif self._stall_ms:
                self._since_stall_ms += elapsed_ms
                if self._since_stall_ms > self._bridge_ms:
                    self._stall_ms = 0
            if contact == LIFTED:
                return 0
            if self._stall_ms:
                unseen_ms = max(unseen_ms, self._stall_ms + self._since_stall_ms)
            self._now = self.gap_ms = self._stall_ms = 0
            elapsed_ms = 0  # the wait before it was no faint contact
            self._path.clear()
            self._begin(_LANDING, 0, unseen_ms)
        if self.gap_ms >= 0:
            self._regain_contact()
        if contact == TOUCHING:
            event = self._follow(x, y)
            if event or self._other_path.count:
                return event
        else:
            self._tracker.count = 0
            self._faint_ms += elapsed_ms
            if contact == TWO_FINGERS:
                self._two_fingers = True
                self._may_be_next = False
        contact_ms = self._now - self._contact_at
        if 0 < self._solid_at <= self._contact_at:  # it may be a bounce, which a scan stretches
            contact_ms -= self._scan_ms
        if contact_ms >= _BRUSH_MS and not self._other_path.count:
            self._solid_at = self._now
            self._may_be_next = False
            if self._state == _PRESSED and self.held_ms >= self.hold_ms and not self._two_fingers:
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
        self._faint_ms = self._strays = self._still_at = 0
        self._lost_sight = self._two_fingers = False
        self._other_path.clear()

    def _wait_out_gap(self, elapsed_ms: int) -> int:
        self.gap_ms = gap_ms = 0 if self.gap_ms < 0 else self.gap_ms + elapsed_ms
        bridge_ms = self._bridge_ms
        if gap_ms > bridge_ms and _PRESSED <= self._state <= _HELD:
            # A chip that scans can have missed the start of the stroke.
            if self.age_ms - gap_ms + self._scan_ms >= _QUICK_TAP_MS:
                bridge_ms += _LONGER_BRIDGE_MS
        return self._end(gap_ms) if gap_ms > bridge_ms else 0

    def _regain_contact(self) -> None:
        """In fast play, the next tap can land before this stroke is known to be over.

        That happens in the longer bridge, and when a bounce has restarted the wait. A brush with
        no stroke before it is no bounce, though: it may be how a flick began.
        """
        bounced = self._solid_at != 0 and self._solid_at <= self._contact_at
        away_ms = self._now - self._solid_at if bounced else self.gap_ms
        self._may_be_next = away_ms + self._scan_ms > self._bridge_ms
        self.gap_ms = -1
        self._tracker.count = 0
        self._contact_at = self._now

    def _follow(self, x: int, y: int) -> int:
        tracker = self._tracker
        trusted = tracker.add(x, y, self._now)
        state = self._state
        if state == _DRAGGING:  # a repaint comes between its samples, so they can be far apart
            moved = tracker.x != self.x or tracker.y != self.y
            return self._drag() if moved and tracker.count >= 3 else 0
        if not trusted:
            if state == _PRESSED and near(x - self.start_x, y - self.start_y, _STILL):
                self._still_at = self._now  # a wild sample hardly ever falls just here
            return 0
        x = tracker.x - self.start_x
        y = tracker.y - self.start_y
        if (state == _PRESSED or state == _HELD) and not near(x, y, _SLOP):
            self._strays += 1
            if not near(x, y, _ELSEWHERE):
                if self._lost_sight:  # the hold may have ended in the stall, and this be another
                    self._state = _IGNORED
                    return LIFT
                return self._tell_apart(trusted) if self._may_be_next else self._drag()
            if self._strays > _MOST_STRAYS:
                return self._drag()
        else:
            self._strays = 0
            self._lost_sight = False
        self._other_path.clear()
        if state <= _PRESSED:
            self._path.extend(tracker, trusted)
        if state == _LANDING:
            return self._press()
        self._note_place()
        return 0

    def _press(self) -> int:
        self.press_at(self._tracker.x, self._tracker.y)
        if self._guard_ms > 0:
            self.doubt = TOO_SOON
        if self.rest_ms < self._echo_ms:
            # If the last stroke was moving, it may have gone on unseen, at up to twice its speed.
            ahead_x = self._way_x * self.rest_ms // self._way_ms
            ahead_y = self._way_y * self.rest_ms // self._way_ms
            reach = _ELSEWHERE + abs(ahead_x) + abs(ahead_y)
            if near(self.x - self._sure_x - ahead_x, self.y - self._sure_y - ahead_y, reach):
                self.doubt = ECHO
                # Count it as that stroke's bounce, so that a tap elsewhere can follow it at once.
                self._solid_at -= self._bridge_ms
        self._state = _PRESSED
        self._note_place()
        return PRESS

    def _drag(self) -> int:
        self._state = _DRAGGING
        self._other_path.clear()
        self.doubt = 0
        self.x = self._tracker.x
        self.y = self._tracker.y
        # A stylus left lying on the film shivers, and that must not keep the board awake.
        if not near(self.x - self._sure_x, self.y - self._sure_y, _STILL):
            self._note_place()
            self.idle_ms = 0
        return DRAG

    def _tell_apart(self, trusted: int) -> int:
        """Contact is back, elsewhere. Is that a drag, or the next stroke?

        It is the next stroke if it leapt there and now keeps still. After a hold the leap is
        enough, since ending a hold by mistake only leaves a flag.
        """
        tracker = self._tracker
        other = self._other_path
        other.extend(tracker, trusted)
        if near(other.x - self._sure_x, other.y - self._sure_y, _ELSEWHERE):
            return self._drag()
        if near(tracker.x - other.x, tracker.y - other.y, _SLOP):
            if other.span_ms < _BRUSH_MS or other.goes_beyond(_STILL, other.span_ms):
                return 0
        elif self._state != _HELD:
            return self._drag()
        event = self._end(self._now - self._solid_at)
        self._other_path = self._path
        self._path = other
        self._begin(_NEXT, other.span_ms, 0)
        return event

    def _note_place(self) -> None:
        self._sure_x = self._tracker.x
        self._sure_y = self._tracker.y

    def _end(self, ago_ms: int) -> int:
        """The finger lifted this long ago."""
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
        if state != _DRAGGING:
            x = self._sure_x - self.start_x
            y = self._sure_y - self.start_y
            # A chip that scans has little noise, and may have missed most of a quick roll.
            if not near(x, y, 0 if self._scan_ms else _NOISE):
                # A quarter is added, since noise can hide that much.
                self.roll_x = x + x // 4
                self.roll_y = y + y // 4
            if self._two_fingers:
                self.doubt = TOO_MANY
        if state == _PRESSED:
            doubt = self._judge(length, self.age_ms - ago_ms)
            self.doubt = self.doubt or doubt
        self._way_x = self.x - self.start_x
        self._way_y = self.y - self.start_y
        self._way_ms = max(1, length)
        return TAP if state == _PRESSED and not self.doubt else LIFT

    def _judge(self, length: int, longest: int) -> int:
        """The doubt about a tap, or 0. It was seen for `length`, and may have lasted `longest`."""
        path = self._path
        least_ms = _LEAST_FOLLOWED_MS + 2 * self._scan_ms  # three reports can hide a flick
        if path.span_ms < least_ms or self._faint_ms > _LONGEST_FAINT_MS:
            return TOO_LIGHT
        # A line through few samples is a rough guide, so such a tap must be all the stiller.
        followed_ms = max(path.span_ms, self._still_at - path.first_ms)
        allowed = min(max(_ROLL, path.span_ms // _ROLL_MS), followed_ms // _EVIDENCE_MS)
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
