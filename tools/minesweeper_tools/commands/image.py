"""`minesweeper image`: one UF2 file for a Pico, with MicroPython and the game."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_host.output import UF2, replace_file
from minesweeper_tools import stock_image, uf2
from minesweeper_tools.board_options import add_board_options, add_download_option
from minesweeper_tools.build import build, chip_of


def add_arguments(parser: ArgumentParser) -> None:
    add_board_options(parser)
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="by default minesweeper-NAME.uf2, in this folder"
    )
    add_download_option(parser)


def run(arguments: Namespace) -> int:
    files = build(arguments.board, arguments.config)
    if chip_of(files) != "rp2040":
        raise UserError(
            f"an image is only for the RP2040. For the {chip_of(files)}, use `minesweeper flash`."
        )
    if arguments.download:
        stock_image.download()
    out = arguments.out or Path(f"minesweeper-{Path(arguments.board).stem}.uf2")
    # Every page is written, blank or not. The boot ROM mishandles gaps and part-filled sectors
    # (erratum RP2040-E14), and a block left from an old file system could pass for a newer one.
    image = uf2.encode(stock_image.flash_with(files))
    if out.exists() and out.samefile(stock_image.path()):
        raise UserError(f"{out} is the MicroPython image itself. Choose another --out.")
    replace_file(out, image, UF2)
    print(
        f"Wrote {out}. Hold BOOTSEL while you plug the Pico in, and copy it to the RPI-RP2 drive.\n"
        "It replaces everything on the Pico, including saved games, settings and records.\n"
        "To keep those, use `minesweeper flash` instead."
    )
    return 0
