"""The power latch and key of a board with a battery. Other boards never load this.

Pressing the key connects the battery, and the latch pin keeps it connected while it is high. On
USB power the board runs on after the latch has let go. It is then only asleep, and can be woken.
"""

from time import sleep_ms, ticks_diff, ticks_ms

from machine import Pin

from minesweeper.core.viper import const

_HOLD_MS = const(1000)  # longer than a knock in a pocket
_OFF_AFTER_ASLEEP_MS = const(600_000)
_POLL_MS = const(20)
_SETTLING_POLLS = const(15)  # for the key to stop bouncing, and the supply to drain


class Power:
    """`key` reads 0 while it is pressed."""

    def __init__(self, latch: Pin, key: "Pin | None") -> None:
        self._latch = latch
        self._key = key
        self._is_asked = False
        self._is_new_press = False  # the press that switched the board on must not switch it off
        self._key_up_at = ticks_ms()
        self._asleep_at: "int | None" = None  # None while sleep is not to end in switching off

    def ask_off(self, _: None = None) -> None:
        self._is_asked = True

    def is_asked_off(self) -> bool:
        """From the menu, or by holding the key. Call this often."""
        if not self._is_pressed():
            self._is_new_press = True
            self._key_up_at = ticks_ms()
        elif self._is_new_press and ticks_diff(ticks_ms(), self._key_up_at) >= _HOLD_MS:
            self._is_asked = True
        return self._is_asked

    def sleep(self, is_saved: bool) -> None:
        """Call once the screen is dark. A game that could not be saved is not cut off unasked."""
        self._asleep_at = ticks_ms() if is_saved else None
        if self._is_asked:
            self._switch_off()

    def wakes(self) -> bool:
        """Whether the key is pressed. Call this often during sleep, which it ends if it is long."""
        since = self._asleep_at
        if since is not None and ticks_diff(ticks_ms(), since) >= _OFF_AFTER_ASLEEP_MS:
            self._switch_off()
        return self._is_pressed()

    def wake(self) -> None:
        self._latch.value(1)
        self._is_asked = False
        self._key_up_at = ticks_ms()

    def wait_for_key(self) -> None:
        """Or for as long as a sleep lasts. After a crash, the loop no longer watches the key."""
        started = ticks_ms()
        while not self.is_asked_off() and ticks_diff(ticks_ms(), started) < _OFF_AFTER_ASLEEP_MS:
            sleep_ms(_POLL_MS)

    def let_go(self) -> None:
        self._latch.value(0)

    def _switch_off(self) -> None:
        """On a battery this never returns."""
        self._asleep_at = None
        self._is_new_press = False
        self.let_go()
        quiet_polls = 0
        while quiet_polls < _SETTLING_POLLS:
            sleep_ms(_POLL_MS)
            quiet_polls = 0 if self._is_pressed() else quiet_polls + 1

    def _is_pressed(self) -> bool:
        return self._key is not None and not self._key.value()
