"""`minesweeper flash`: put the game on a board."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_tools.build.bundle import build, chip_of
from minesweeper_tools.commands.boards import title
from minesweeper_tools.device import esp32_setup, first_start
from minesweeper_tools.device.chips import CHIPS, is_esp32, micropython_advice
from minesweeper_tools.device.flash import install, read_runtime
from minesweeper_tools.device.remote_board import NoAnswer, connect
from minesweeper_tools.device.serial_ports import find_port


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        metavar="NAME",
        help="a profile's name or path; leave it out to list those that suit the board",
    )
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="goes on the board as config.txt"
    )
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
    if arguments.board is None:
        _suggest_profiles(arguments.port)
        return 2
    files = build(arguments.board, arguments.config)
    chip = chip_of(files)
    if arguments.micropython:
        if not is_esp32(chip):
            raise UserError(f"--micropython is for the ESP32. {micropython_advice(chip)}")
        esp32_setup.check_image(arguments.micropython, chip)
    port = arguments.port or find_port(chip)
    if arguments.micropython:
        port = esp32_setup.install_micropython(arguments.micropython, port, chip)
    print(f"Connecting to {port}", flush=True)
    try:
        with connect(port, chip) as board:
            runtime = read_runtime(board)
            install(board, runtime, files)
            print("Trying the game", flush=True)
            report = first_start.try_the_game(board)
            board.reset()
    except KeyboardInterrupt:
        print("\nStopped. Flash again to finish; saved games are safe.", file=sys.stderr)
        raise
    first_start.check_started(report, runtime.machine)
    for remark in first_start.remarks(report):
        print(f"warning: the board ignores {remark}", file=sys.stderr)
    print("Done. The game is starting.")
    return 0


def _suggest_profiles(port: str | None) -> None:
    names = profiles.profile_names()
    try:
        chip, found = _identify(port or find_port(None))
    except UserError as error:
        print(f"Cannot tell which chip you have: {error}\n\nThese are all the profiles:")
    else:
        names = [name for name in names if profiles.load_profile(name)["CHIP"] == chip]
        if chip not in CHIPS:
            raise UserError(f"found {found}, and the game runs only on {', '.join(CHIPS)}.")
        print(f"Found {found}. These profiles are for the {chip}:")
    for name in names:
        print(f"  {name:{max(map(len, names))}}  {title(name)}")
    print("\nSay which board: minesweeper flash --board NAME, or make flash BOARD=NAME")
    print("If you are not sure which yours is, see docs/which-board.md.")


def _identify(port: str) -> tuple[str, str]:
    """The chip, and what to call the board."""
    print(f"Connecting to {port}", flush=True)
    try:
        with connect(port, None) as board:
            runtime = read_runtime(board)
            board.reset()
    except NoAnswer:
        if chip := esp32_setup.identify(port):  # a new board has its maker's demo on it
            return chip, f"an {chip.upper()} without MicroPython"
        raise
    return runtime.chip, f"a {runtime.machine}"
