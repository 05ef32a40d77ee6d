"""`minesweeper emulate`: run the built files on an emulated Pico."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_host.output import PNG, replace_file
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.simulator import png
from minesweeper_tools import stock_image
from minesweeper_tools.board_options import add_board_options, add_download_option
from minesweeper_tools.build import build
from minesweeper_tools.emulator import EmulatedPico, EmulatorError
from minesweeper_tools.emulator.server import SerialServer

_QUIET_US = 100_000  # a picture is taken once the panel has been left alone for this long


def add_arguments(parser: ArgumentParser) -> None:
    add_board_options(parser)
    parser.add_argument(
        "--screenshot",
        type=Path,
        default=Path("emulated-pico.png"),
        metavar="FILE",
        help="rewritten whenever the screen has changed (default: %(default)s)",
    )
    add_download_option(parser)


def run(arguments: Namespace) -> int:
    files = build(arguments.board, arguments.config)
    if arguments.download:
        stock_image.download()
    pico = EmulatedPico(arguments.board, files)
    _save_screen(pico, arguments.screenshot)
    with closing(SerialServer(pico, _show)) as server:
        port = server.device.path if server.device else server.url
        print(f"Serial port: mpremote connect {port}")
        print("The board runs about ten times slower than a real one. Ctrl-C stops it.", flush=True)
        pico.power_on()
        try:
            while True:
                _wait_for_new_picture(pico, server)
                _save_screen(pico, arguments.screenshot)
                print(f"Saved the screen as {arguments.screenshot}", flush=True)
        except KeyboardInterrupt:
            _save_screen(pico, arguments.screenshot)
            return 0
        except (ChipFault, EmulatorError) as error:
            raise UserError(f"the emulated board stopped: {error}") from error


def _wait_for_new_picture(pico: EmulatedPico, server: SerialServer) -> None:
    panel, seen = pico.panel, pico.panel.bytes
    server.serve_until(
        lambda: (
            panel.bytes > seen and panel.showing and pico.now_us > panel.last_pixel_us + _QUIET_US
        )
    )


def _save_screen(pico: EmulatedPico, path: Path) -> None:
    replace_file(path, png(pico.panel.picture()), PNG)


def _show(output: bytes) -> None:
    sys.stdout.buffer.write(output)
    sys.stdout.flush()
