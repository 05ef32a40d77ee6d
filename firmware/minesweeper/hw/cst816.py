"""Hynitron's CST816S, CST816T, CST816D and CST820."""

from minesweeper.core.viper import const
from minesweeper.hw.capacitive import Capacitive
from minesweeper.hw.touch import LIFTED, TWO_FINGERS

_FINGER_COUNT = const(b"\x02")  # the number of fingers, then X and Y, each high byte first
_IDLE = const(0xFF)  # with no finger on it, some models read as all ones
_STAY_AWAKE = const(b"\xfe\x01")  # or it sleeps after 2 s, and is deaf until it is touched
# By default it takes a long press for a fault, and restarts under the finger.
_NO_RESET_WHEN_STILL = const(b"\xfb\x00")
_NO_RESET_WHEN_HELD = const(b"\xfc\x00")


class Driver(Capacitive):
    addresses = (0x15,)
    greeting = (_STAY_AWAKE, _NO_RESET_WHEN_STILL, _NO_RESET_WHEN_HELD)
    dozes = True  # not every model is known to stay awake when told to

    def _report(self) -> int:
        reply = self._fetch(_FINGER_COUNT, self._reply)
        fingers = reply[0]
        if not fingers or fingers == _IDLE:
            return LIFTED
        if fingers > 1:
            return TWO_FINGERS
        if not self._is_steady(_FINGER_COUNT):
            return self.contact
        return self._at_pixel((reply[1] & 0x0F) << 8 | reply[2], (reply[3] & 0x0F) << 8 | reply[4])
