"""Short tunes on a PWM pin, which play while the game goes on."""

from machine import PWM, Pin

from minesweeper.core.viper import const

_HERTZ_A_STEP = const(10)
_LOUDNESS = const(4000)  # of 65535: the amplifier on a Cheap Yellow Display is strong


class Speaker:
    def __init__(self, pin: int) -> None:
        self._pwm = PWM(Pin(pin), freq=440, duty_u16=0)
        self._tune = b""
        self._next = 0
        self.playing_ms = 0

    def play(self, tune: bytes) -> None:
        """A tune is pairs of bytes: a pitch in tens of hertz, and a length in milliseconds."""
        self._tune = tune
        self._next = self.playing_ms = 0
        self.advance(0)

    def advance(self, elapsed_ms: int) -> None:
        self.playing_ms = max(0, self.playing_ms - elapsed_ms)
        if self.playing_ms:
            return
        if self._next < len(self._tune):
            self._pwm.freq(self._tune[self._next] * _HERTZ_A_STEP)
            self.playing_ms = self._tune[self._next + 1]
            self._next += 2
        self._pwm.duty_u16(_LOUDNESS if self.playing_ms else 0)
