"""Turns mouse buttons into the strokes of a finger on the fake film."""

from collections.abc import Callable

from minesweeper_sim.chips.film import Finger

# A click can be shorter than any finger's contact, and two can be closer than the gaps that the
# firmware bridges. So strokes are stretched to these lengths, and wait their turn.
_CONTACT_US = 70_000
_BETWEEN_STROKES_US = 80_000
_DWELL_US = 20_000  # at each end of a drag, whose first and last samples the firmware drops
_HOLD_MARGIN_MS = 100


class MouseFinger:
    def __init__(
        self, finger: Finger, now_us: Callable[[], int], hold_ms: Callable[[], int]
    ) -> None:
        self._finger = finger
        self._now_us = now_us
        self._hold_ms = hold_ms
        self._is_down = False
        self._lag_us = 0  # how long this stroke had to wait
        self._landed_us = 0
        self._moved_us = 0
        self.free_us = 0  # when the strokes so far will all have been played

    def down(self, x: float, y: float) -> None:
        self.up()  # in case the release went to another window
        self._is_down = True
        self._landed_us = self._moved_us = max(self._now_us(), self.free_us)
        self._lag_us = self._landed_us - self._now_us()
        self._finger.press(x, y, self._landed_us)

    def move(self, x: float, y: float) -> None:
        if self._is_down:
            self._moved_us = max(self._now_us() + self._lag_us, self._landed_us + _DWELL_US)
            self._finger.press(x, y, self._moved_us)

    def up(self) -> None:
        if self._is_down:
            self._is_down = False
            lifted_us = max(
                self._now_us() + self._lag_us,
                self._landed_us + _CONTACT_US,
                self._moved_us + _DWELL_US,
            )
            self._finger.release(lifted_us)
            self.free_us = lifted_us + _BETWEEN_STROKES_US

    def hold(self, x: float, y: float) -> None:
        """Play a whole hold, unless the one finger is already in use."""
        if not self._is_down:
            start_us = max(self._now_us(), self.free_us)
            length_ms = self._hold_ms() + _HOLD_MARGIN_MS
            self._finger.tap(x, y, length_ms, start_us)
            self.free_us = start_us + length_ms * 1000 + _BETWEEN_STROKES_US
