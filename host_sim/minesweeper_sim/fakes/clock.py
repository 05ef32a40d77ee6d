"""Virtual time. It passes only when the firmware waits, polls or uses a bus."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

POLL_US = 2  # the price of looking at a pin or the clock, so that busy-waits end

_NEVER = 1 << 61
_TICKS_MASK = (1 << 30) - 1
_TICKS_HALF = 1 << 29


class PowerCut(BaseException):
    """Unwinds the firmware. Every fake raises it until then, so `finally` achieves nothing."""


class Clock:
    def __init__(self) -> None:
        self.now_us = 0
        self.interrupts = 0
        self._alarms: list[tuple[int, Callable[[], None]]] = []
        self._attention_us = _NEVER  # time may pass unexamined until then
        self._interrupted = False
        self._halted = False

    def read(self) -> int:
        return self.now_us

    def call_at(self, time_us: int, callback: "Callable[[], None]") -> None:
        self._alarms.append((time_us, callback))
        self._alarms.sort(key=lambda alarm: alarm[0])
        self._attention_us = min(self._attention_us, time_us)

    def cancel(self, callback: "Callable[[], None]") -> None:
        self._alarms = [alarm for alarm in self._alarms if alarm[1] is not callback]

    def interrupt(self) -> None:
        """Ctrl-C: raise KeyboardInterrupt in the firmware at the next chance."""
        self._interrupted = True
        self._attention_us = 0

    def halt(self) -> None:
        self._halted = True
        self._alarms = []
        self._attention_us = 0

    def restart(self) -> None:
        self._halted = self._interrupted = False

    def advance(self, us: int, interruptible: bool = True) -> None:
        """Let time pass. Ctrl-C cannot break into a bus transfer or a flash write."""
        end = self.now_us + us
        while end >= self._attention_us:
            if self._halted:
                raise PowerCut
            if self._interrupted and interruptible:
                self._interrupted = False
                self.interrupts += 1
                raise KeyboardInterrupt
            due = self._alarms[0][0] if self._alarms else _NEVER
            if due > end:
                self._attention_us = 0 if self._interrupted else due
                break
            self.now_us = max(self.now_us, due)
            self._alarms.pop(0)[1]()
        self.now_us = end


class Time:
    """The `time` module. `ticks_ms` starts at `ticks_start`, and `ticks_us` keeps step with it."""

    def __init__(self, clock: Clock, ticks_start: int = 0) -> None:
        self._clock = clock
        self._offset_us = ticks_start * 1000 - clock.now_us

    def ticks_us(self) -> int:
        self._clock.advance(POLL_US)
        return (self._clock.now_us + self._offset_us) & _TICKS_MASK

    def ticks_ms(self) -> int:
        self._clock.advance(POLL_US)
        return (self._clock.now_us + self._offset_us) // 1000 & _TICKS_MASK

    def ticks_add(self, ticks: int, delta: int) -> int:
        if not -_TICKS_HALF < delta < _TICKS_HALF:
            raise OverflowError("ticks interval overflow")
        return (ticks + delta) & _TICKS_MASK

    def ticks_diff(self, end: int, start: int) -> int:
        return ((end - start + _TICKS_HALF) & _TICKS_MASK) - _TICKS_HALF

    def sleep_us(self, us: int) -> None:
        if not isinstance(us, int):
            raise TypeError("can't convert float to int")
        self._clock.advance(us if us > POLL_US else POLL_US)

    def sleep_ms(self, ms: int) -> None:
        self.sleep_us(ms * 1000)

    def sleep(self, seconds: float) -> None:
        self.sleep_us(int(seconds * 1_000_000))
