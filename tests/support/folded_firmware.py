"""The firmware's sources as the build hands them to the compiler."""

from minesweeper_tools.build import board_code
from support.shrinking import write


def write_to(folder):
    write(board_code.modules(), folder)
