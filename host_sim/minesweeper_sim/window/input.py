"""Sends the window's mouse and keys to the firmware: as gestures, or as a finger on the film.

The firmware's gesture filter doubts quick and clumsy touches, and a mouse button is never in doubt.
So clicks go in just after that filter, unless the film itself is what matters.
"""

from typing import Any

from minesweeper_sim.simulator import Simulator
from minesweeper_sim.window.finger import MouseFinger
from minesweeper_sim.window.gestures import DirectGestures
from minesweeper_sim.window.mouse import LeftPress

_FILM_SCREENS = ("calibrate", "diagnostics")  # they use the touch chip's own readings
_ORIENTATION = ("swap_xy", "mirror_x", "mirror_y")
_USUAL_HOLD_MS = 350
_WAKING_TOUCH_MS = 60
_WAKING_US = 1_000_000  # a second touch could come once it is awake, and dig
_LONGEST_BACKLOG_MS = 10_000
_SAVE_MS = 2000  # the firmware saves about a second after the last touch


class Input:
    """Points are pixels of the glass. `as_finger` sends every click by way of the film."""

    def __init__(self, simulator: Simulator, size: tuple[int, int]) -> None:
        self.as_finger = False
        self._width, self._height = size
        self._simulator = simulator
        self._finger = MouseFinger(simulator.touch, simulator.clock.read, self._hold_ms)
        self._gestures: DirectGestures | None = None
        self._press: LeftPress | None = None
        self._woken_us = 0

    def left_down(self, x: int, y: int) -> None:
        self.left_up()  # in case the release went to another window
        if self._needs_film():
            self._finger.down(x, y)
        elif gestures := self._awake():
            self._press = LeftPress(*self._in_picture(x, y), self._simulator.clock.read)
            gestures.follow(self._press)

    def move(self, x: int, y: int) -> None:
        self._finger.move(x, y)
        if self._press:
            self._press.move(*self._in_picture(x, y))
        elif not self._needs_film() and (gestures := self._awake()):
            gestures.keep_awake()

    def left_up(self) -> None:
        """Any other button or key ends a press too, since quick fingers overlap."""
        self._finger.up()
        if self._press:
            self._press.release()
            self._press = None

    def right_click(self, x: int, y: int) -> None:
        self.left_up()
        if self._needs_film():
            self._finger.hold(x, y)
        elif gestures := self._awake():
            gestures.mark(*self._in_picture(x, y))

    def middle_click(self, x: int, y: int) -> None:
        self.left_up()
        if not self._needs_film() and (gestures := self._awake()):
            gestures.chord(*self._in_picture(x, y))

    def scroll(self, across: int, down: int) -> None:
        if not self._press and (gestures := self._awake()):
            gestures.scroll(*((-across, -down) if self._settings().turned else (across, down)))

    def press_button(self, *names: str) -> None:
        self.left_up()
        if gestures := self._awake():
            gestures.press_button(*names)

    def switch_mode(self) -> None:
        self.left_up()
        if gestures := self._awake():
            gestures.switch_mode()

    def finish(self) -> None:
        """Play what is still queued, then pause: only then is the exact clock saved."""
        simulator = self._simulator
        self.left_up()
        simulator.run(max(0, self._finger.free_us - simulator.now_us) / 1000)
        gestures = self._connected()
        if gestures and simulator.panel.showing:  # a sleeping board has saved already
            gestures.press_button("Pause")
            simulator.run_until(lambda: not gestures.busy, _LONGEST_BACKLOG_MS)
        simulator.run(_SAVE_MS)

    def _connected(self) -> DirectGestures | None:
        """None until main.py has made its app, which it does anew at each power-on."""
        app = getattr(self._simulator.modules.get("minesweeper.app.start"), "app", None)
        if app is None or not self._simulator.running:
            self._gestures = None
        elif self._gestures is None or self._gestures.shell is not app.shell:
            self._gestures = DirectGestures(app.shell, self._simulator.clock.read)
        return self._gestures

    def _awake(self) -> DirectGestures | None:
        """Input on a dark screen cannot have been aimed, so it only wakes the board."""
        gestures = self._connected()
        simulator = self._simulator
        if gestures is None or simulator.panel.showing:
            return gestures
        has_been_lit = gestures.shell.hardware.panel.shown
        if has_been_lit and simulator.now_us >= self._woken_us + _WAKING_US:
            self._woken_us = simulator.now_us
            simulator.touch.tap(self._width // 2, self._height // 2, _WAKING_TOUCH_MS)
        return None

    def _needs_film(self) -> bool:
        gestures = self._connected()
        if gestures is None:  # it is starting up, or what shows is not the game
            return self.as_finger or self._simulator.panel.showing
        settings, profile = self._settings(), self._simulator.profile
        # Where set-up has left the picture askew, only the calibration knows what was clicked.
        askew = any(getattr(settings, key) != profile[key.upper()] for key in _ORIENTATION)
        return self.as_finger or askew or gestures.shell.screen.name in _FILM_SCREENS

    def _settings(self) -> Any:
        gestures = self._connected()
        return gestures and gestures.shell.storage.settings

    def _hold_ms(self) -> int:
        return int(getattr(self._settings(), "hold_ms", _USUAL_HOLD_MS))

    def _in_picture(self, x: int, y: int) -> tuple[int, int]:
        settings = self._settings()
        if getattr(settings, "turned", False):
            x, y = self._width - 1 - x, self._height - 1 - y
        return (self._height - 1 - y, x) if getattr(settings, "portrait", False) else (x, y)
