"""MicroPython's .bin file for an ESP32: a boot loader, a partition table, and the program.

The formats are ESP-IDF's: see "App Image Format" and "Partition Tables" in its manual.
"""

import hashlib
import re
import struct
from collections.abc import Mapping
from typing import NamedTuple

from minesweeper_tools.device.chips import check_version
from minesweeper_tools.image import littlefs_image

MEGABYTE = 1 << 20
TABLE_AT = 0x8000
TABLE_BYTES = 0xC00
USUAL_FILES_AT = 0x200000

_SMALLEST_FLASH = 4 * MEGABYTE
_ENTRY = struct.Struct("<2sBBII16sI")  # mark, type, subtype, start, size, label, flags
_ENTRY_MARK = b"\xaa\x50"
_CHECKSUM_MARK = b"\xeb\xeb" + b"\xff" * 14
_PROGRAM, _DATA, _FILES_SUBTYPE = 0, 1, 0x81
_HEADER = struct.Struct("<BBxB8xH10x")  # mark, segments, flash size, chip
_HEADER_MARK = 0xE9
_CUT_SHORT = "it is cut short or damaged"


class _Series(NamedTuple):
    name: str
    number: int  # in the header of the boot loader and of the program
    boot_loader_at: int


_SERIES = {"esp32": _Series("classic ESP32", 0, 0x1000), "esp32s3": _Series("ESP32-S3", 9, 0)}


class Partition(NamedTuple):
    kind: int
    subtype: int
    start: int
    size: int
    label: bytes
    flags: int = 0

    @property
    def holds_files(self) -> bool:
        return self.label.rstrip(b"\0") in (b"vfs", b"ffat")  # the two that MicroPython looks for


class Image(NamedTuple):
    """`flash` starts at offset 0, and `partitions` leaves out the one for files.

    `file_system` is where a new one goes, and `least_flash` the bytes that the chip must have.
    """

    flash: bytes
    partitions: list[Partition]
    file_system: range
    least_flash: int
    version: str

    @property
    def end(self) -> int:
        """Where the space that MicroPython keeps for itself ends."""
        return _end_of(self.partitions)


def decode(data: bytes, chip: str) -> Image:
    """Raises ValueError, with the reason, for anything but all of a MicroPython for this chip."""
    series = _SERIES[chip]
    if data.startswith(b"\xff" * 0x1000):
        raise ValueError("it is a copy of a whole flash, which may have files in it already")
    if len(data) < _HEADER.size or data[0] != _HEADER_MARK:
        raise ValueError("it is not an image for an ESP32")
    _, _, size_code, number = _HEADER.unpack_from(data)
    if number != series.number:
        raise ValueError(f"it is not for the {series.name}")
    flash = b"\xff" * series.boot_loader_at + data
    if _check_program(flash, series.boot_loader_at) > TABLE_AT:
        raise ValueError("it is only the program, without the boot loader (an .app-bin)")
    table = read_table(flash[TABLE_AT : TABLE_AT + TABLE_BYTES])
    programs = [partition for partition in table if partition.kind == _PROGRAM]
    if not programs:
        raise ValueError(_CUT_SHORT)
    _check_program(flash, programs[0].start)
    version = re.search(rb"MicroPython (v[\w.-]{1,40})", flash)
    if not version:
        raise ValueError("it is not MicroPython")
    check_version(version[1].decode())

    partitions = [partition for partition in table if not partition.holds_files]
    start = _end_of(partitions)
    if len(flash) > start:
        raise ValueError("it has files in it already")
    place = range(start, max(_SMALLEST_FLASH, start + MEGABYTE))
    if place.start % littlefs_image.BLOCK_SIZE or place.stop > 16 * MEGABYTE:
        raise ValueError("its partition table leaves no place for files")
    least_flash = max(place.stop, MEGABYTE << (size_code >> 4))
    return Image(flash, partitions, place, least_flash, version[1].decode())


def read_table(table: bytes) -> list[Partition]:
    """Empty unless the table is whole."""
    partitions: list[Partition] = []
    for at in range(0, len(table) - _ENTRY.size + 1, _ENTRY.size):
        mark, *fields = _ENTRY.unpack_from(table, at)
        if mark != _ENTRY_MARK:
            return partitions if table.startswith(_with_checksum(table[:at])) else []
        partitions.append(Partition(*fields))
    return []


def files_start(table: list[Partition]) -> int:
    """Where a MicroPython with this partition table keeps its files."""
    return next((partition.start for partition in table if partition.holds_files), _end_of(table))


def with_files_at(image: Image, place: range) -> bytes:
    """The image, with a partition table that says where the files are.

    From 1.26 the stock table does not say, and MicroPython takes all the rest of the flash. A file
    system mounts only at the size that it was made for, so it would then suit one size of flash.
    """
    files = Partition(_DATA, _FILES_SUBTYPE, place.start, len(place), b"vfs")
    entries = b"".join(_ENTRY.pack(_ENTRY_MARK, *entry) for entry in [*image.partitions, files])
    table = _with_checksum(entries).ljust(TABLE_BYTES, b"\xff")
    return image.flash[:TABLE_AT] + table + image.flash[TABLE_AT + TABLE_BYTES :]


def combine(image: Image, files: Mapping[str, bytes]) -> bytes:
    """MicroPython and a new file system, to be written at offset 0. Raises ValueError."""
    place = image.file_system
    # Blank blocks are written too, since one left from an old file system could pass for newer.
    program = with_files_at(image, place).ljust(place.start, b"\xff")
    return program + littlefs_image.pack(files, len(place), littlefs_image.ESP32_PROGRAM_SIZE)


def _check_program(flash: bytes, start: int) -> int:
    """Checks a boot loader or a program by the SHA-256 at its end, and returns where that is."""
    try:
        _, segments, _, _ = _HEADER.unpack_from(flash, start)
        end = start + _HEADER.size
        for _ in range(segments):
            end += 8 + struct.unpack_from("<4xI", flash, end)[0]
    except struct.error:
        raise ValueError(_CUT_SHORT) from None
    end += 16 - end % 16  # padding, and a checksum of one byte
    if flash[end : end + 32] != hashlib.sha256(flash[start:end]).digest():
        raise ValueError(_CUT_SHORT)
    return end


def _with_checksum(entries: bytes) -> bytes:
    return entries + _CHECKSUM_MARK + hashlib.md5(entries, usedforsecurity=False).digest()


def _end_of(partitions: list[Partition]) -> int:
    return max((partition.start + partition.size for partition in partitions), default=0)
