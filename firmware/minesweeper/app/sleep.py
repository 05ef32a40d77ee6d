"""Keeps the board dark and still until it is touched. A battery may be switched off meanwhile."""

from time import sleep_ms

from minesweeper.core.viper import const
from minesweeper.hw.touch import LIFTED, TOUCHING
from minesweeper.ui.tracker import near

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.app.shell import Shell

_NUDGE = const(12)  # pixels: how far a resting stylus must move to wake the board
_SLEEPING_POLL_MS = const(20)
_POLLS_A_PROBE = const(10)


def sleep_until_woken(shell: "Shell") -> None:
    hardware = shell.hardware
    touch, power, gestures = hardware.touch, hardware.power, shell.stage.gestures
    hardware.light(0)
    hardware.panel.sleep()
    hardware.rest(True)
    if power:
        power.sleep(not shell.session.unsaved)
    resting = gestures.down  # a stylus left on the film, which must move or go to count
    x, y = touch.x, touch.y
    by_key = False
    while not by_key and (
        touch.probe() != TOUCHING or (resting and near(touch.x - x, touch.y - y, _NUDGE))
    ):
        resting = resting and touch.contact != LIFTED
        for _ in range(_POLLS_A_PROBE):
            sleep_ms(_SLEEPING_POLL_MS)
            by_key = power is not None and power.wakes()
            if by_key or touch.may_be_touched() != resting:
                break
    if power:
        power.wake()
    gestures.ignore_finger()  # the waking touch is not a move
    hardware.rest(False)
    hardware.panel.wake()
    shell.display.light()
