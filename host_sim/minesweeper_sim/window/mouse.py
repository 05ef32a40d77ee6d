"""One press of the left button, and whether it is a click, a hold or a drag."""

from collections.abc import Callable
from math import dist

# A quick click is often made on the move, so it may slip further than a slow one.
_QUICK_MS = 200
_QUICK_SLIP = 24
_SLOW_SLIP = 8


class LeftPress:
    """It is judged by when things happened, however late the firmware comes to it."""

    def __init__(self, x: int, y: int, now_us: Callable[[], int]) -> None:
        self.start = self.point = (x, y)
        self.is_drag = self.is_over = False
        self.still_ms = 0.0  # how long it lasted before it moved away or ended, once it has
        self._now_us = now_us
        self._began_us = now_us()

    def is_hold(self, hold_ms: int) -> bool:
        settled = self.is_drag or self.is_over
        return (self.still_ms if settled else self._age_ms()) >= hold_ms

    def move(self, x: int, y: int) -> None:
        self.point = (x, y)
        slip = _QUICK_SLIP if self._age_ms() < _QUICK_MS else _SLOW_SLIP
        if not self.is_drag and dist(self.start, self.point) > slip:
            self.is_drag = True
            self.still_ms = self._age_ms()

    def release(self) -> None:
        self.is_over = True
        if not self.is_drag:
            self.still_ms = self._age_ms()

    def _age_ms(self) -> float:
        return (self._now_us() - self._began_us) / 1000
