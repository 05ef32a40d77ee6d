"""The options that every command which builds the firmware has."""

from argparse import ArgumentParser
from pathlib import Path


def add_board_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--board",
        required=True,
        metavar="NAME",
        help="a name from `minesweeper boards`, or the path of your own profile",
    )
    parser.add_argument(
        "--config", type=Path, metavar="FILE", help="goes on the board as config.txt"
    )


def add_plain_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--plain",
        action="store_true",
        help="keep the modules, names and line numbers of the sources, to work on the board",
    )


def add_download_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--download",
        action="store_true",
        help="first fetch the board's MicroPython from micropython.org into ~/.cache/minesweeper",
    )
