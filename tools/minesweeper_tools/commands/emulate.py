"""`minesweeper emulate`: run the built files on an emulated Pico."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack, closing
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_host.output import PNG, replace_file
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.screenshot import Screenshot
from minesweeper_sim.window.glass import has_display
from minesweeper_tools.build.bundle import build
from minesweeper_tools.commands.board_options import (
    add_board_options,
    add_download_option,
    add_plain_option,
)
from minesweeper_tools.emulator import EmulatedPico, EmulatorError
from minesweeper_tools.emulator.server import SerialServer
from minesweeper_tools.emulator.touch_window import TouchWindow
from minesweeper_tools.image import stock_image

_QUIET_US = 100_000  # a picture is taken once the panel has been left alone for this long


def add_arguments(parser: ArgumentParser) -> None:
    add_board_options(parser)
    add_plain_option(parser)
    parser.add_argument(
        "--screenshot",
        type=Path,
        default=Path("emulated-pico.png"),
        metavar="FILE",
        help="rewritten whenever the screen has changed (default: %(default)s)",
    )
    parser.add_argument("--no-window", action="store_true", help="open no window, so no touches")
    add_download_option(parser)


def run(arguments: Namespace) -> int:
    files = build(arguments.board, arguments.config, plain=arguments.plain)
    if arguments.download:
        stock_image.download()
    pico = EmulatedPico(arguments.board, files)
    camera = _Camera(pico, arguments.screenshot)
    camera.save()
    with ExitStack() as stack:
        server = stack.enter_context(closing(SerialServer(pico, _show)))
        port = server.device.path if server.device else server.url
        print(f"Serial port: mpremote connect {port}")
        print("The board runs about ten times slower than a real one. Ctrl-C stops it.", flush=True)
        window = None
        if not arguments.no_window and has_display():
            title = f"Minesweeper on an emulated {Path(arguments.board).stem}"
            window = stack.enter_context(closing(TouchWindow(pico, title)))
            print("Click in the window to touch the screen. A right click is a hold.", flush=True)
        elif not arguments.no_window:
            print("There is no display, so there is no window to take touches.", flush=True)
        pico.power_on()
        try:
            server.serve_until(lambda: _look(camera, window))
        except KeyboardInterrupt:
            pass
        except (ChipFault, EmulatorError) as error:
            raise UserError(f"the emulated board stopped: {error}") from error
    camera.save()
    return 0


class _Camera:
    def __init__(self, pico: EmulatedPico, path: Path) -> None:
        self._pico = pico
        self.path = path
        self._seen_bytes = 0

    def save(self) -> None:
        self._seen_bytes = self._pico.panel.bytes
        replace_file(self.path, Screenshot.of(self._pico.panel).as_png(), PNG)

    def save_if_new(self) -> bool:
        panel = self._pico.panel
        is_quiet = self._pico.now_us > panel.last_pixel_us + _QUIET_US
        is_new = panel.bytes > self._seen_bytes and panel.showing and is_quiet
        if is_new:
            self.save()
        return is_new


def _look(camera: _Camera, window: TouchWindow | None) -> bool:
    """Returns whether the user has closed the window."""
    if camera.save_if_new() and not window:  # in play, the clock alone would say so every second
        print(f"Saved the screen as {camera.path}", flush=True)
    if window:
        window.update()
    return window is not None and not window.is_open


def _show(output: bytes) -> None:
    print(output.replace(b"\r", b"").decode(errors="replace"), end="", flush=True)
