"""Plays the speaker pin's PWM as a square wave, where the host has sound."""

from array import array

import pygame

_RATE = 44_100
_AMPLITUDE = 3000
_PERIODS = 20  # in one loop, so that rounding to whole samples hardly changes the pitch


class Sound:
    def __init__(self, changes: list[tuple[int, int, int]]) -> None:
        """`changes` is the simulator's record of the speaker, which grows as it runs."""
        self._changes = changes
        self._played = len(changes)
        try:
            pygame.mixer.init(_RATE, -16, 1, 512, allowedchanges=0)
        except (pygame.error, NotImplementedError):
            self._available = False
        else:
            self._available = True

    def update(self) -> None:
        fresh, self._played = self._changes[self._played :], len(self._changes)
        if not (fresh and self._available):
            return
        pygame.mixer.stop()
        _, hertz, duty = fresh[-1]
        if duty and hertz < _RATE // 2:
            pygame.mixer.Sound(buffer=square_wave(hertz)).play(loops=-1)


def square_wave(hertz: int) -> bytes:
    count = round(_RATE * _PERIODS / hertz)
    halves = (2 * _PERIODS * index // count for index in range(count))
    return array("h", (-_AMPLITUDE if half % 2 else _AMPLITUDE for half in halves)).tobytes()
