"""Checks that these files suit this board, then starts the game.

This file stays as source, so that any MicroPython can run it and say what is wrong.
"""

import sys


def mismatch() -> str:
    runtime = sys.implementation
    if runtime.version[:2] < (1, 23):
        return "It needs MicroPython 1.23 or later."
    try:
        with open("minesweeper/build.txt") as file:
            chip, _, version = str(file.read()).split()
    except (OSError, ValueError):
        return "Some of its files are missing."
    fitted: str = runtime._machine.split(" with ")[-1]
    family = fitted.lower().replace("-", "")
    # After the chip's name comes its package (D2WD, PICO), another series (S3, C3) or RISCV.
    rest = family[len(chip) :] + "  "
    if not family.startswith(chip) or rest[0] == "r" or (rest[0] in "chps" and rest[1].isdigit()):
        return "It was built for an " + chip.upper() + ", and this is an " + fitted + "."
    if version != "%d.%d" % (runtime._mpy & 255, runtime._mpy >> 8 & 3):
        return "It was built for another version of MicroPython (.mpy " + version + ")."
    return ""


problem = mismatch()
if problem:
    print("Minesweeper cannot start.", problem, "See docs/boards.md, and flash it again.")
else:
    try:
        from minesweeper.app import heap, start  # noqa: F401 (heap.Gap must be made first)

        start.run()
    except MemoryError:
        print("Minesweeper cannot start. There is not enough free memory.")
        print("Remove any boot.py of your own, or DEBUG=1 from config.txt, and reset.")
