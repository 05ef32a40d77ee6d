"""`minesweeper image`: one UF2 file for a Pico, with MicroPython and the game."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_host.output import UF2, replace_file
from minesweeper_tools.build.bundle import build, chip_of
from minesweeper_tools.commands.board_options import add_board_options, add_download_option
from minesweeper_tools.device.chips import CHIPS, is_esp32
from minesweeper_tools.image import binary_info, stock_image, uf2

_BOOT_DRIVES = {"rp2040": "RPI-RP2", "rp2350": "RP2350"}


def add_arguments(parser: ArgumentParser) -> None:
    add_board_options(parser)
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="by default minesweeper-NAME.uf2, in this folder"
    )
    parser.add_argument(
        "--micropython",
        type=Path,
        metavar="FILE",
        help="your board's .uf2 file from micropython.org; by default, the plain Pico's",
    )
    add_download_option(parser)


def run(arguments: Namespace) -> int:
    files = build(arguments.board, arguments.config)
    chip = chip_of(files)
    if is_esp32(chip):
        raise UserError(f"an image is only for a Pico. For the {chip}, use `minesweeper flash`.")
    source = _choose_micropython(arguments, chip)
    image = stock_image.with_files(source, chip, files)
    out = arguments.out or Path(f"minesweeper-{Path(arguments.board).stem}.uf2")
    if out.exists() and out.samefile(source):
        raise UserError(f"{out} is the MicroPython image itself. Choose another --out.")
    replace_file(out, uf2.encode(image), UF2)
    info = binary_info.read(image.flash)
    print(
        f"Wrote {out}. Hold BOOTSEL while you plug the Pico in, and copy it to the "
        f"{_BOOT_DRIVES[chip]} drive.\n"
        f"It has MicroPython {info.version} for the board '{info.board}'.\n"
        "It replaces everything on the Pico, including saved games, settings and records.\n"
        "To keep those, use `minesweeper flash` instead."
    )
    return 0


def _choose_micropython(arguments: Namespace, chip: str) -> Path:
    if arguments.micropython:
        if arguments.download:
            raise UserError("--micropython already names an image, so drop --download.")
        return Path(arguments.micropython)
    if chip != "rp2040" and stock_image.is_the_default():
        raise UserError(
            f"only the plain Pico's MicroPython is found or downloaded for you. For the {chip}, "
            f"get your board's .uf2 file, such as the one at {CHIPS[chip].download_page}, and add "
            "--micropython FILE. Or use `minesweeper flash`."
        )
    if arguments.download:
        stock_image.download()
    return stock_image.path()
