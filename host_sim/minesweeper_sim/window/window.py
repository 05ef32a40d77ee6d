"""The desktop window: it shows the fake panel, and takes the mouse and the keys."""

import os
import signal
import sys
import time
from collections.abc import Callable
from itertools import count

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from minesweeper_host.errors import UserError
from minesweeper_host.output import PNG, replace_file
from minesweeper_host.profiles import FilePath
from minesweeper_sim.screenshot import Screenshot
from minesweeper_sim.simulator import Simulator
from minesweeper_sim.window.glass import Glass
from minesweeper_sim.window.input import Input
from minesweeper_sim.window.sound import Sound

_FRAMES_A_SECOND = 60
_LONGEST_STEP_MS = 100  # after the host has stalled or slept, carry on rather than catch up
_SETTLED_MS = 300
_LONGEST_BOOT_MS = 10_000
_PIXELS_A_NOTCH = 48
_QUIT_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]

# Each key presses the first of its buttons that the screen has.
_BUTTON_KEYS = {
    pygame.K_h: ("Hint", "Show a hint"),
    pygame.K_z: ("Zoom",),
    pygame.K_m: ("Map",),
    pygame.K_n: ("New game", "Restart"),
    pygame.K_F2: ("New game", "Restart"),
    pygame.K_SPACE: ("Pause", "Resume", "Menu", "Back to the board"),
}
_SHIFT_KEYS = (pygame.K_LSHIFT, pygame.K_RSHIFT)
_ARROWS = {
    pygame.K_LEFT: (-_PIXELS_A_NOTCH, 0),
    pygame.K_RIGHT: (_PIXELS_A_NOTCH, 0),
    pygame.K_UP: (0, -_PIXELS_A_NOTCH),
    pygame.K_DOWN: (0, _PIXELS_A_NOTCH),
}


def run(
    simulator: Simulator,
    *,
    scale: int | None = None,
    title: str = "Minesweeper",
    screenshot: FilePath | None = None,
    on_serial: Callable[[str], object] | None = None,
) -> None:
    """Play until the user quits; or, given `screenshot`, only save the first screen there.

    `on_serial` gets the firmware's output as it comes.
    """
    if scale is not None and scale < 1:
        raise UserError(f"the scale must be 1 or more, not {scale}")
    if not simulator.powered:
        simulator.power_on()
    serial = _SerialTap(simulator, on_serial)
    try:
        if screenshot is None:
            _play(simulator, scale, title, serial)
        else:
            _save_first_screen(simulator, screenshot)
    finally:
        serial.forward()


class _SerialTap:
    def __init__(self, simulator: Simulator, on_serial: Callable[[str], object] | None) -> None:
        self._simulator = simulator
        self._on_serial = on_serial
        self._sent = 0

    def forward(self) -> None:
        text = self._simulator.serial[self._sent :]
        self._sent += len(text)
        if text and self._on_serial:
            self._on_serial(text)


def _save_first_screen(simulator: Simulator, path: FilePath) -> None:
    panel = simulator.panel
    for _ in range(_LONGEST_BOOT_MS // _SETTLED_MS):
        sent = panel.bytes
        simulator.run(_SETTLED_MS)
        if panel.showing and panel.bytes == sent:
            break
    if not panel.showing:
        raise UserError(f"the firmware showed nothing. It printed:\n{simulator.serial}")
    replace_file(path, Screenshot.of(panel).as_png(), PNG)


def _play(simulator: Simulator, scale: int | None, title: str, serial: _SerialTap) -> None:
    # Left alone, the terminal's Ctrl-C would land in the firmware and leave the window open.
    # The other signals would end the program before the game was saved.
    usual_handlers = {number: signal.getsignal(number) for number in _QUIT_SIGNALS}
    try:
        window = Window(simulator, scale, title)
        for number in _QUIT_SIGNALS:
            signal.signal(number, lambda *_: window.close())
        pace = pygame.time.Clock()
        last = time.monotonic()
        while window.is_open:
            pace.tick(_FRAMES_A_SECOND)
            now = time.monotonic()
            window.step(min(1000 * (now - last), _LONGEST_STEP_MS))
            last = now
            serial.forward()
        window.finish()
    finally:
        for number, handler in usual_handlers.items():
            signal.signal(number, handler)
        pygame.quit()


class Window:
    def __init__(self, simulator: Simulator, scale: int | None, title: str) -> None:
        self.is_open = True
        self._simulator = simulator
        self._glass = Glass(simulator.panel, scale, title)
        self._input = Input(simulator, self._glass.size)
        self._title = title
        self._shifted = False
        has_speaker = simulator.profile["SPEAKER"] is not None
        self._sound = Sound(simulator.speaker) if has_speaker else None

    def step(self, ms: float) -> None:
        """One frame: take the input, let `ms` pass on the board, and show the result."""
        for event in pygame.event.get():
            self._handle(event)
        self._simulator.run(ms)
        self._glass.draw()
        if self._sound:
            self._sound.update()

    def close(self) -> None:
        self.is_open = False

    def finish(self) -> None:
        self._input.finish()

    def _handle(self, event: pygame.Event) -> None:
        self._glass.notice(event)
        if event.type == pygame.QUIT:
            self.close()
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP) and event.key in _SHIFT_KEYS:
            self._shifted = event.type == pygame.KEYDOWN  # `get_mods` is ahead of the queue
        elif event.type == pygame.KEYDOWN:
            self._handle_key(event.key)
        else:
            self._handle_mouse(event)

    def _handle_key(self, key: int) -> None:
        if key in (pygame.K_ESCAPE, pygame.K_q):
            self.close()
        elif key in (pygame.K_s, pygame.K_F12):
            _save_numbered(Screenshot.of(self._simulator.panel).as_png())
        elif key == pygame.K_p:
            self._simulator.power_on()
        elif key == pygame.K_t:
            self._input.as_finger = not self._input.as_finger
            pygame.display.set_caption(self._title + ", by touch" * self._input.as_finger)
        elif key == pygame.K_f:
            self._input.switch_mode()
        elif key in _BUTTON_KEYS:
            self._input.press_button(*_BUTTON_KEYS[key])
        elif key in _ARROWS:
            self._input.scroll(*_ARROWS[key])

    def _handle_mouse(self, event: pygame.Event) -> None:
        glass = self._glass
        if event.type == pygame.MOUSEBUTTONDOWN and glass.is_under(event.pos):
            if event.button == pygame.BUTTON_LEFT:
                self._input.left_down(*glass.pixel_under(event.pos))
            elif event.button == pygame.BUTTON_RIGHT:
                self._input.right_click(*glass.pixel_under(event.pos))
            elif event.button == pygame.BUTTON_MIDDLE:
                self._input.middle_click(*glass.pixel_under(event.pos))
        elif event.type == pygame.MOUSEMOTION:
            self._input.move(*glass.pixel_under(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._input.left_up()
        elif event.type == pygame.MOUSEWHEEL:
            across, down = event.precise_x, -event.precise_y
            if self._shifted and not across:
                across, down = down, 0
            self._input.scroll(round(across * _PIXELS_A_NOTCH), round(down * _PIXELS_A_NOTCH))


def _save_numbered(png: bytes) -> None:
    for number in count(1):
        name = f"minesweeper-{number:03}.png"
        try:
            with open(name, "xb") as file:
                file.write(png)
        except FileExistsError:
            continue
        except OSError as error:
            print(f"cannot write {name}: {error.strerror}", file=sys.stderr)
        else:
            print(f"saved {name}", file=sys.stderr)
        return
