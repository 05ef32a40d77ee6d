"""A window on the emulated Pico's panel, in which the mouse is a finger on its film."""

import time

from minesweeper_sim.window.finger import MouseFinger
from minesweeper_sim.window.glass import Glass
from minesweeper_tools.emulator.pico import EmulatedPico

# isort: split
import pygame  # after window_glass, which silences its greeting

_FRAME_SECONDS = 1 / 30
_LONGEST_HOLD_MS = 800  # of those that Settings offers, since there is no looking inside


class TouchWindow:
    def __init__(self, pico: EmulatedPico, title: str) -> None:
        self.is_open = True
        self._glass = Glass(pico.panel, None, title)
        self._finger = MouseFinger(pico.touch, lambda: pico.now_us, lambda: _LONGEST_HOLD_MS)
        self._next_frame = 0.0

    def update(self) -> None:
        """Call this as often as you like: it draws only when a frame is due."""
        for event in pygame.event.get():
            self._handle(event)
        if time.monotonic() >= self._next_frame:
            self._glass.draw()
            self._next_frame = time.monotonic() + _FRAME_SECONDS

    def close(self) -> None:
        pygame.quit()

    def _handle(self, event: pygame.Event) -> None:
        glass, finger = self._glass, self._finger
        glass.notice(event)
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.QUIT or key in (pygame.K_ESCAPE, pygame.K_q):
            self.is_open = False
        elif event.type == pygame.MOUSEBUTTONDOWN and glass.is_under(event.pos):
            if event.button == pygame.BUTTON_LEFT:
                finger.down(*glass.pixel_under(event.pos))
            elif event.button == pygame.BUTTON_RIGHT:
                finger.hold(*glass.pixel_under(event.pos))
        elif event.type == pygame.MOUSEMOTION:
            finger.move(*glass.pixel_under(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            finger.up()
