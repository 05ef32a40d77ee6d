"""What an RP2 program says of itself, in the Pico SDK's pico/binary_info/structure.h."""

import re
import struct
from collections.abc import Iterator
from typing import Any, NamedTuple

from minesweeper_tools.image.uf2 import FLASH_ADDRESS

# Two markers, around the start and end of a table of entries and one more address.
_HEADER = re.compile(rb"\xf2\xeb\x88\x71(.{8}).{4}\x90\xa3\x1a\xe7", re.DOTALL)
_HEADER_WITHIN = 1024
_MOST_ENTRIES = 10_000  # a stock image has about a hundred
_STRING = b"\x06\0RP"  # an entry starts with its type and its owner
_MICROPYTHONS_DRIVE = b"\x07\0MP"
_VERSION = 0x11A9BC3A
_BOARD = 0xB63CFFBB
_WRITABLE = 2


class BinaryInfo(NamedTuple):
    """`file_system` is the offsets in flash that MicroPython keeps its files at, if it says."""

    version: str
    board: str
    file_system: range | None


def read(flash: bytes) -> BinaryInfo:
    """Raises ValueError if an entry points outside the program."""
    strings: dict[int, str] = {}
    file_system = None
    for entry in _entries(flash):
        (kind,) = _at(flash, entry, "4s")
        if kind == _STRING:
            name, address = _at(flash, entry, "4xII")
            if name in (_VERSION, _BOARD):
                text = flash[address - FLASH_ADDRESS : address - FLASH_ADDRESS + 80].partition(
                    b"\0"
                )[0]
                strings[name] = text.decode(errors="replace")
        elif kind == _MICROPYTHONS_DRIVE:
            address, size, flags = _at(flash, entry, "8xII4xH")
            if flags & _WRITABLE:  # ROMFS is a drive too
                file_system = range(address - FLASH_ADDRESS, address - FLASH_ADDRESS + size)
    return BinaryInfo(strings.get(_VERSION, ""), strings.get(_BOARD, ""), file_system)


def _entries(flash: bytes) -> Iterator[int]:
    if header := _HEADER.search(flash, 0, _HEADER_WITHIN):
        start, end = struct.unpack("<II", header[1])
        for address in range(start, end, 4)[:_MOST_ENTRIES]:
            yield _at(flash, address, "I")[0]


def _at(flash: bytes, address: int, layout: str) -> tuple[Any, ...]:
    offset = address - FLASH_ADDRESS
    if not 0 <= offset <= len(flash) - struct.calcsize("<" + layout):
        raise ValueError("its description of itself is damaged")
    return struct.unpack_from("<" + layout, flash, offset)
