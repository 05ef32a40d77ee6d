"""MicroPython's .uf2 file for an RP2 chip, and how the game's files are added to it."""

from collections.abc import Mapping
from typing import NamedTuple

from minesweeper_tools.device.chips import check_version
from minesweeper_tools.image import binary_info, littlefs_image, uf2

_USB_DRIVE = b"Board MSC"  # the name that such a build gives its drive


class Image(NamedTuple):
    """`data` is the file as it came, and `file_system` where that MicroPython keeps its files."""

    data: bytes
    program: uf2.Image
    file_system: range
    version: str
    board: str


def decode(data: bytes, chip: str) -> Image:
    """Raises ValueError, with the reason, if the game would not start under it."""
    program = uf2.decode(data)
    if program.chip != chip:
        raise ValueError(f"it is for the {program.chip}, not for the {chip}")
    info = binary_info.read(program.flash)
    place = info.file_system
    if place is None:
        raise ValueError("it is not stock MicroPython, which says where it keeps its files")
    check_version(info.version)
    if _USB_DRIVE in program.flash:
        raise ValueError(
            "it keeps its files on a FAT drive. Copy it to the board as it is, "
            "and then use `minesweeper flash`"
        )
    if len(program.flash) > place.start:
        raise ValueError("it has files in it already")
    is_aligned = not (place.start | place.stop) % littlefs_image.BLOCK_SIZE
    if not is_aligned or place.stop > uf2.LARGEST_FLASH:
        raise ValueError("the place that it gives for its files is not in a Pico's flash")
    return Image(data, program, place, info.version, info.board)


def combine(image: Image, files: Mapping[str, bytes]) -> uf2.Image:
    """MicroPython and a new file system. Raises ValueError if the files do not fit."""
    place = image.file_system
    # Every page is written, blank or not. The boot ROM mishandles gaps and part-filled sectors
    # (erratum RP2040-E14), and a block left from an old file system could pass for a newer one.
    program = image.program.flash.ljust(place.start, b"\xff")
    return image.program._replace(flash=program + littlefs_image.pack(files, len(place)))
