"""`minesweeper check`: find what works in the window and would fail on a board."""

from argparse import ArgumentParser, Namespace

from minesweeper_tools.build import board_code
from minesweeper_tools.build.bundle import build


def add_arguments(parser: ArgumentParser) -> None:
    pass


def run(arguments: Namespace) -> int:
    build("pico-ili9341")  # which checks the sources first, and then compiles them
    print(f"Found nothing in {len(board_code.sources())} files that a board would refuse.")
    return 0
