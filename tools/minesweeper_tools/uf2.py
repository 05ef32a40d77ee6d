"""UF2, the format that a Pico's boot drive takes: https://github.com/microsoft/uf2."""

import struct
from collections.abc import Mapping

PAGE_SIZE = 256
_FLASH_ADDRESS = 0x10000000
_FLASH_SIZE = 2 * 1024 * 1024
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_RP2040_FAMILY = 0xE48BFF56


def decode(data: bytes) -> dict[int, bytes]:
    """The pages of an RP2040 image, by offset in flash. Raises ValueError for anything else."""
    if not data or len(data) % _BLOCK.size:
        raise ValueError("it is not a UF2 file")
    pages = {}
    for block in _BLOCK.iter_unpack(data):
        first, second, _, address, size, _, count, family, payload, last = block
        if (first, second, last) != _MAGIC:
            raise ValueError("it is not a UF2 file")
        if family != _RP2040_FAMILY:
            raise ValueError("it is not for the RP2040")
        if count != len(data) // _BLOCK.size:
            raise ValueError("it is incomplete")
        offset = address - _FLASH_ADDRESS
        if size != PAGE_SIZE or offset % PAGE_SIZE or not 0 <= offset < _FLASH_SIZE:
            raise ValueError("it does not fit a Pico's flash")
        pages[offset] = payload[:size]
    return pages


def encode(flash: bytes) -> bytes:
    """An image that writes `flash`, a whole number of pages, from the start of an RP2040's."""
    count = len(flash) // PAGE_SIZE
    blocks = []
    for number in range(count):
        offset = number * PAGE_SIZE
        header = (_HAS_FAMILY, _FLASH_ADDRESS + offset, PAGE_SIZE, number, count, _RP2040_FAMILY)
        page = flash[offset : offset + PAGE_SIZE]
        blocks.append(_BLOCK.pack(*_MAGIC[:2], *header, page, _MAGIC[2]))
    return b"".join(blocks)


def to_flash(pages: Mapping[int, bytes]) -> bytearray:
    """A Pico's whole flash: erased, but for `pages`."""
    flash = bytearray(b"\xff" * _FLASH_SIZE)
    for offset, page in pages.items():
        flash[offset : offset + PAGE_SIZE] = page
    return flash
