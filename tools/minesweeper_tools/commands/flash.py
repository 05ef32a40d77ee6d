"""`minesweeper flash`: put the game on a board, and MicroPython too if it lacks that."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from pathlib import Path

from minesweeper.core.version import RELEASE
from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_tools.build.bundle import build, chip_of
from minesweeper_tools.commands.board_options import add_plain_option
from minesweeper_tools.device import which_board
from minesweeper_tools.device.boot_drive import BootDrive
from minesweeper_tools.device.chips import is_esp32
from minesweeper_tools.device.flash import put_game
from minesweeper_tools.device.remote_board import NeedsMicroPython, NoAnswer
from minesweeper_tools.device.which_board import Place


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--board", metavar="NAME", help="a board's name or a profile's path; leave it out to choose"
    )
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="goes on the board as config.txt"
    )
    parser.add_argument(
        "--port",
        metavar="P",
        help="such as /dev/ttyACM0, COM3 or a Pico's drive; by default the one board found",
    )
    parser.add_argument(
        "--micropython",
        type=Path,
        metavar="FILE",
        help="first install this .bin or .uf2 file; saved games and config.txt stay",
    )
    parser.add_argument(
        "--erase", action="store_true", help="start afresh: delete every file, saved games too"
    )
    parser.add_argument(
        "--yes", action="store_true", help="agree to download and install MicroPython, if needed"
    )
    add_plain_option(parser)


def run(arguments: Namespace) -> int:
    found = None
    if arguments.board is None:
        found = which_board.identify(arguments.port)
        arguments.board = which_board.choose_profile(found)
        if arguments.board is None:
            return 2
    if arguments.micropython:  # before the build, and before the board is so much as stopped
        from minesweeper_tools.image import stock_image

        stock_image.read(arguments.micropython, profiles.load_profile(arguments.board)["CHIP"])
    files = build(arguments.board, arguments.config, plain=arguments.plain)
    try:
        remarks = _flash(arguments, files, found)
    except KeyboardInterrupt:
        print("\nStopped. Flash again to finish.", file=sys.stderr)
        raise
    for remark in remarks:
        print(f"warning: the board ignores {remark}", file=sys.stderr)
    print(f"Done. Minesweeper {RELEASE} is starting.")
    return 0


def _flash(
    arguments: Namespace, files: Mapping[str, bytes], found: which_board.Found | None
) -> list[str]:
    chip = chip_of(files)
    place = found.place if found else which_board.locate(arguments.port, chip)
    is_silent = bool(found and not found.has_micropython)
    if isinstance(place, str) and not (arguments.micropython or arguments.erase or is_silent):
        try:
            return put_game(place, files, is_restarting=found is not None)
        except NeedsMicroPython as reason:
            is_silent = isinstance(reason, NoAnswer)
            if is_silent and not is_esp32(chip):
                raise  # only a finger on BOOTSEL can reach its boot ROM
            print(f"MicroPython does not answer on {place}." if is_silent else _sentence(reason))
    port = _install_micropython(arguments, files, place, is_silent)
    try:
        return put_game(port, files, is_restarting=True)
    except NoAnswer as error:
        raise UserError(_why_still_silent(chip)) from error


def _install_micropython(
    arguments: Namespace, files: Mapping[str, bytes], place: Place, was_silent: bool
) -> str:
    # These need packages that some computers lack, and a board with MicroPython does not.
    from minesweeper_tools.device.micropython_order import Order

    chip = chip_of(files)
    has_radio = bool(profiles.load_profile(arguments.board)["RADIO"])
    order = Order(chip, has_radio, files, arguments.micropython, arguments.erase, arguments.yes)
    if is_esp32(chip) and not isinstance(place, BootDrive):
        from minesweeper_tools.device import esp32_setup

        return esp32_setup.install(place, order, was_silent)
    from minesweeper_tools.device import pico_setup

    return pico_setup.install(place, order)


def _why_still_silent(chip: str) -> str:
    if is_esp32(chip):
        return (
            "MicroPython is installed, but does not answer. Let go of the BOOT button, press "
            "RESET, and run this again without --micropython and --erase."
        )
    return (
        "MicroPython is installed, but the main.py or boot.py that was already on the board does "
        "not stop for Ctrl-C. Hold BOOTSEL while you plug it in, and run this again with --erase. "
        "That deletes every file on the board."
    )


def _sentence(error: UserError) -> str:
    return str(error)[0].upper() + str(error)[1:]
