"""Runs on a board that has no panel or touch chip: stands in for `machine` and `time`.

The clock is virtual, and runs only as far as the host allows. Then this prints a frame and waits
for the host's next line. A frame is a line of its own kind: FRAME, a letter, the time and two
numbers. ../bridge.py is the other end.

The real buses are still opened, since their drivers take memory, but nothing is sent through them.
"""

import sys
import time

import machine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

FRAME = "\x10"


class Clock:
    """Stands in for `time`. Looking at it takes a little time, so that busy-waits end."""

    ticks_add = staticmethod(time.ticks_add)
    ticks_diff = staticmethod(time.ticks_diff)

    def __init__(self) -> None:
        self.ms = self.us = self.until_ms = 0
        self.on_pause: Callable[[], None] | None = None
        self.touch = [1]  # the pen line, then the touch chip's reply for each of its channels
        # On MicroPython 1.26, `from time import ticks_ms` takes an attribute but not a method.
        for name in ("ticks_ms", "ticks_us", "sleep_ms", "sleep_us"):
            setattr(self, name, getattr(self, name))

    def spend(self, us: int) -> None:
        us += self.us
        self.ms += us // 1000
        self.us = us % 1000

    def ticks_ms(self) -> int:
        self.spend(200)
        if self.ms >= self.until_ms:
            if self.on_pause:
                self.on_pause()
            self.tell("W", 0, 0)
            self.touch = [int(word) for word in sys.stdin.readline().split()]
            self.until_ms = self.ms + self.touch.pop()
        return self.ms

    def ticks_us(self) -> int:
        return self.ms % 1_000_000 * 1000 + self.us

    def sleep_ms(self, ms: int) -> None:
        if ms:
            self.ms += max(ms, 8)  # fewer polls of the touch chip make a run much quicker
            self.ticks_ms()
        else:
            time.sleep_ms(0)  # this lets another thread run

    def sleep_us(self, us: int) -> None:
        self.spend(us)

    def tell(self, kind: str, first: int, second: int) -> None:
        print(FRAME, kind, self.ms, self.us, first, second)


clock = Clock()


class Pin:
    IN, OUT, PULL_UP = machine.Pin.IN, machine.Pin.OUT, machine.Pin.PULL_UP
    pen = -1
    is_watched = False

    def __init__(self, number: int, *how: int, value: int | None = None) -> None:
        self.number = number
        self.real = machine.Pin(number, *how)
        if value is not None:
            self(value)

    def __call__(self, level: int | None = None) -> int:
        if level is not None and self.is_watched:
            clock.tell("P", self.number, level)
        return clock.touch[0] if self.number == self.pen else 1

    value = __call__


class SPI:
    def __init__(self, unit: int, sck: Pin, mosi: Pin, miso: Pin | None, **clocking: int) -> None:
        reply = miso.real if miso else None
        self.real = machine.SPI(unit, sck=sck.real, mosi=mosi.real, miso=reply)
        self.sck = sck.number
        self.init(**clocking)

    def init(self, baudrate: int, polarity: int, phase: int) -> None:
        self.hertz = baudrate
        self.mode = 2 * polarity + phase

    def __str__(self) -> str:
        return f"SPI(baudrate={self.hertz},)"

    def write(self, data: bytes) -> None:
        clock.spend(300)
        if Pin.is_watched:
            clock.tell("C", self.hertz, self.mode)
            clock.tell("S", self.sck, len(memoryview(data)))
            sys.stdout.buffer.write(data)

    def read(self, count: int) -> bytes:
        self.write(bytes(count))
        return bytes(count)

    def write_readinto(self, data: bytes, reply: bytearray) -> None:
        """An XPT2046 answers each command in the two bytes that follow it."""
        self.write(data)
        for at in range(len(data) - 2):
            if data[at]:
                answer = clock.touch[1 + (data[at] >> 4 & 7)]
                reply[at + 1] = answer >> 8
                reply[at + 2] = answer & 0xFF


class Machine:
    Pin = Pin
    SPI = SPI

    @staticmethod
    def PWM(pin: "Any", **settings: int) -> "Any":
        return machine.PWM(pin.real, **settings)

    def __getattr__(self, name: str) -> "Any":
        return getattr(machine, name)


def install(pen: int, is_watched: bool) -> None:
    """`is_watched` says whether to pass pin levels and bus bytes to the host."""
    Pin.pen = pen
    Pin.is_watched = is_watched
    sys.modules["machine"] = Machine()  # type: ignore[assignment]
    sys.modules["time"] = clock  # type: ignore[assignment]
