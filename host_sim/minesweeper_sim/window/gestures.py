"""Gives the running firmware gestures that are beyond doubt, in order, one event a turn.

It stands in for `Gestures.feed`, and lets the real one answer whenever it has nothing to say. So
all that follows a gesture on a board follows it here, and no simulated time is skipped.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from minesweeper.core.cells import CLOSED
from minesweeper.play.session import DEALING
from minesweeper.ui.gestures import DRAG, HOLD, LIFT, PRESS, TAP
from minesweeper_sim.window.mouse import LeftPress

Events = Iterator[int]  # runs inside the firmware's loop, and gives each turn's event or 0

_NOWHERE = (-1, -1)
_LONG_AGO_MS = 60_000
_MAY_HAVE_DIMMED_MS = 10_000


class DirectGestures:
    """Points are pixels of the picture."""

    def __init__(self, shell: Any, now_us: Callable[[], int]) -> None:
        self.shell = shell
        self._now_us = now_us
        self._queue: deque[Events] = deque()
        self._under_way = False
        self._gestures = shell.stage.gestures
        self._real_feed: Callable[..., int] = self._gestures.feed
        self._gestures.feed = self._feed

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def keep_awake(self) -> None:
        """A press on a dimmed screen would only brighten it, so that gets a turn of its own."""
        if self._gestures.idle_ms >= _MAY_HAVE_DIMMED_MS:
            self._gestures.keep_awake()
            self._queue.append(iter(()))

    def follow(self, press: LeftPress) -> None:
        self._add(self._follow(press))

    def mark(self, x: int, y: int) -> None:
        self._add(self._mark(x, y))

    def chord(self, x: int, y: int) -> None:
        self._add(self._chord(x, y))

    def scroll(self, across: int, down: int) -> None:
        self._add(self._scroll(across, down))

    def press_button(self, *names: str) -> None:
        """The first of these that the screen has when its turn comes, if any."""
        self._add(self._press_button(*names))

    def switch_mode(self) -> None:
        self._add(self._switch_mode())

    def _add(self, events: Events) -> None:
        self.keep_awake()
        if self.shell.screen.name == "game":
            self._queue.append(self._wait_for_the_deal())
        self._queue.append(events)

    def _feed(self, *sample: int) -> int:
        if self._queue and (self._under_way or not self._gestures.down):
            event = next(self._queue[0], None)
            self._under_way = event is not None
            if event is not None:
                self.shell.stage.hurried = not self._gestures.down or bool(event)
                return event
            # The turn in between lets the screen catch up with what was done.
            self._queue.popleft()
            self.shell.stage.hurried = True
        return self._real_feed(*sample)

    def _wait_for_the_deal(self) -> Events:
        if self.shell.session.phase == DEALING:
            while self.shell.session.phase == DEALING:
                yield 0
            yield 0  # for the board to come back

    def _follow(self, press: LeftPress) -> Events:
        gestures = self._gestures
        can_hold, held = self._can_mark(*press.start), False
        began_us = self._now_us()
        yield self._begin(*press.start)
        while True:
            gestures.age_ms = gestures.held_ms = min(
                (self._now_us() - began_us) // 1000, _LONG_AGO_MS
            )
            if can_hold and not held and press.is_hold(gestures.hold_ms):
                held = True
                yield HOLD
            elif press.is_drag and press.point != (gestures.x, gestures.y):
                gestures.x, gestures.y = press.point
                yield DRAG
            elif press.is_over:
                break
            else:
                yield 0
        yield self._end(LIFT if held or press.is_drag else TAP)

    def _tap(self, x: int, y: int) -> Events:
        yield self._begin(x, y)
        yield self._end(TAP)

    def _mark(self, x: int, y: int) -> Events:
        if self._can_mark(x, y):
            yield self._begin(x, y)
            yield HOLD
            yield self._end(LIFT)
        else:
            yield from self._tap(x, y)

    def _chord(self, x: int, y: int) -> Events:
        if self._can_mark(x, y):
            cell = self.shell.screen.pane.viewport.cell_under(x, y)
            if self.shell.session.game.faces[cell] < CLOSED:
                yield from self._tap(x, y)

    def _scroll(self, across: int, down: int) -> Events:
        pane = getattr(self.shell.screen, "pane", None)
        if pane and not pane.place.overview:
            pane.grip(across, down)
            pane.drag(0, 0)
            yield from self._tap(*_NOWHERE)  # which has the new view saved

    def _press_button(self, *names: str) -> Events:
        areas = {button.name: button.area for button in self.shell.screen.buttons}
        if area := next((areas[name] for name in names if name in areas), None):
            yield from self._tap(area.x + area.width // 2, area.y + area.height // 2)

    def _switch_mode(self) -> Events:
        yield from self._press_button("Dig" if self.shell.session.flag_mode else "Flag")

    def _can_mark(self, x: int, y: int) -> bool:
        shell = self.shell
        in_play = shell.screen.name == "game" and not shell.storage.place.overview
        return bool(in_play and shell.stage.layout.board.holds(x, y))

    def _begin(self, x: int, y: int) -> int:
        gestures = self._gestures
        gestures.down = True
        gestures.press_at(x, y)
        gestures.age_ms = gestures.held_ms = 0
        gestures.gap_ms, gestures.rest_ms = -1, _LONG_AGO_MS
        pane = getattr(self.shell.screen, "pane", None)
        if pane and not pane.banner.message_ms:
            pane.banner.tick(_LONG_AGO_MS)  # or a message that has gone would still take the click
        return PRESS

    def _end(self, event: int) -> int:
        self._gestures.down = False
        self._gestures.gap_ms = 0
        return event
