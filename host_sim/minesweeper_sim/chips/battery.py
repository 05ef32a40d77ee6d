"""A battery behind a power key and a latch, as on Waveshare's boards.

The board has power while USB is plugged in, the key is down, or the latch pin is driven high.
"""

from minesweeper_sim.chips.fault import ChipFault

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_BOUNCE_US = 30_000
_BOUNCE_STEP_US = 7000
_DRAIN_US = 60_000  # the capacitors keep the chip running this long. A guess, on the long side


class Battery:
    """It starts on USB power, as a board on the desk does."""

    def __init__(self, now_us: "Callable[[], int]") -> None:
        self._now_us = now_us
        self.is_on_usb = True
        self.is_key_down = self.is_latched = False
        self._key_moved_us = self._fed_us = now_us() - _DRAIN_US

    def plug(self, is_on_usb: bool) -> None:
        self.has_power()
        self.is_on_usb = is_on_usb

    def set_key(self, is_down: bool) -> None:
        self.has_power()
        self.is_key_down = is_down
        self._key_moved_us = self._now_us()

    def set_latch(self, level: "int | None") -> None:
        self.has_power()
        self.is_latched = level == 1

    def drive_key_pin(self, level: "int | None") -> None:
        if level is not None:
            raise ChipFault("the power key's pin was driven: pressing the key would short it")

    def key_level(self) -> "int | None":
        """The key only ever pulls its pin down, and bounces whenever it moves."""
        since_us = self._now_us() - self._key_moved_us
        is_bouncing = since_us < _BOUNCE_US and since_us // _BOUNCE_STEP_US % 2 == 1
        return 0 if self.is_key_down != is_bouncing else None

    def has_power(self) -> bool:
        if self.is_on_usb or self.is_key_down or self.is_latched:
            self._fed_us = self._now_us()
        return self._now_us() - self._fed_us < _DRAIN_US
