"""Adds the game's files to a MicroPython image for an RP2 chip, where that image keeps files."""

import re
from collections.abc import Mapping

from minesweeper_tools.device.chips import OLDEST_MICROPYTHON
from minesweeper_tools.image import binary_info, littlefs_image, uf2

_USB_DRIVE = b"Board MSC"  # the name that such a build gives its drive


def combine(stock: uf2.Image, files: Mapping[str, bytes]) -> uf2.Image:
    """Raises ValueError, with the reason, if the game would not start from the result."""
    info = binary_info.read(stock.flash)
    place = info.file_system
    if place is None:
        raise ValueError("it is not stock MicroPython, which says where it keeps its files")
    version = re.match(r"v(\d+)\.(\d+)", info.version)
    if version and (int(version[1]), int(version[2])) < OLDEST_MICROPYTHON:
        oldest = ".".join(map(str, OLDEST_MICROPYTHON))
        raise ValueError(f"it is MicroPython {version[0]}, and the game needs {oldest} or later")
    if _USB_DRIVE in stock.flash:
        raise ValueError(
            "it keeps its files on a FAT drive. Copy it to the board as it is, "
            "and then use `minesweeper flash`"
        )
    if len(stock.flash) > place.start:
        raise ValueError("it has files in it already")
    is_aligned = not (place.start | place.stop) % littlefs_image.BLOCK_SIZE
    if not is_aligned or place.stop > uf2.LARGEST_FLASH:
        raise ValueError("the place that it gives for its files is not in a Pico's flash")
    # Every page is written, blank or not. The boot ROM mishandles gaps and part-filled sectors
    # (erratum RP2040-E14), and a block left from an old file system could pass for a newer one.
    program = stock.flash.ljust(place.start, b"\xff")
    return stock._replace(flash=program + littlefs_image.pack(files, len(place)))
