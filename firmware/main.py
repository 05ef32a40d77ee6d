"""Checks that these files suit this board, then starts the game.

This file stays as source, so that any MicroPython can run it and say what is wrong.
"""

import gc
import sys


def read_stamp() -> list[str]:
    """The build's chip, architecture and .mpy format, and then "plain" if it is that."""
    try:
        with open("minesweeper/build.txt") as file:
            return str(file.read()).split()
    except (OSError, ValueError):
        return []


def mismatch(stamp: list[str]) -> str:
    runtime = sys.implementation
    if runtime.version[:2] < (1, 23):
        return "It needs MicroPython 1.23 or later."
    if len(stamp) < 3:
        return "Some of its files are missing."
    chip, _, version = stamp[:3]
    fitted: str = runtime._machine.split(" with ")[-1]
    family = fitted.lower().replace("-", "")
    # After the chip's name comes its package (D2WD, PICO), another series (S3, C3) or RISCV.
    rest = family[len(chip) :] + "  "
    if not family.startswith(chip) or rest[0] == "r" or (rest[0] in "chps" and rest[1].isdigit()):
        return "It was built for an " + chip.upper() + ", and this is an " + fitted + "."
    if version != "%d.%d" % (runtime._mpy & 255, runtime._mpy >> 8 & 3):
        return "It was built for another version of MicroPython (.mpy " + version + ")."
    return ""


stamp = read_stamp()
problem = mismatch(stamp)
if problem:
    print("Minesweeper cannot start.", problem, "See docs/boards.md, and flash it again.")
else:
    if "plain" in stamp:
        # Loading a file leaves garbage. With so many files, it would cut the heap into scraps.
        gc.threshold(8192)
    try:
        from minesweeper.app import loading

        loading.load_for_good()
        from minesweeper.app import start

        start.run()
    except MemoryError:
        print("Minesweeper cannot start. There is not enough free memory.")
        print("Switch the board off and on. If this comes again, something else is taking the")
        print("memory: a boot.py that starts Wi-Fi or Bluetooth, or a MicroPython with extras.")
