"""`minesweeper flash`: put the game on a board."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_tools import esp32_setup
from minesweeper_tools.board_options import add_board_options
from minesweeper_tools.build import build, chip_of
from minesweeper_tools.flash import install
from minesweeper_tools.remote_board import connect
from minesweeper_tools.serial_ports import find_port, micropython_advice


def add_arguments(parser: ArgumentParser) -> None:
    add_board_options(parser)
    parser.add_argument(
        "--port", metavar="P", help="such as /dev/ttyACM0 or COM3; by default the one board found"
    )
    parser.add_argument(
        "--micropython",
        type=Path,
        metavar="FILE",
        help="ESP32 only: first erase the board, after asking, and install this MicroPython image",
    )


def run(arguments: Namespace) -> int:
    files = build(arguments.board, arguments.config)
    chip = chip_of(files)
    if arguments.micropython:
        if chip != "esp32":
            raise UserError(f"--micropython is for the ESP32. {micropython_advice(chip)}")
        esp32_setup.check_image(arguments.micropython)
    port = arguments.port or find_port(chip)
    if arguments.micropython:
        esp32_setup.install_micropython(arguments.micropython, port)
    print(f"Connecting to {port}", flush=True)
    try:
        with connect(port, chip) as board:
            install(board, files)
    except KeyboardInterrupt:
        print("\nStopped. Flash again to finish; saved games are safe.", file=sys.stderr)
        raise
    print("Done. The game is starting.")
    return 0
