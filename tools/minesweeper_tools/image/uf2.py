"""UF2, the format that a Pico's boot drive takes: https://github.com/microsoft/uf2."""

import struct
from typing import NamedTuple

PAGE_SIZE = 256
FLASH_ADDRESS = 0x10000000
LARGEST_FLASH = 16 * 1024 * 1024
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_FAMILIES = {"rp2040": 0xE48BFF56, "rp2350": 0xE48BFF59, "rp2350-riscv": 0xE48BFF5A}
_ABSOLUTE_FAMILY = 0xE48BFF57


class Image(NamedTuple):
    """`flash` is what it writes, from the start of the chip's.

    `lead_in` is the block that an RP2350's image starts with, for erratum RP2350-E10.
    """

    flash: bytes
    chip: str = "rp2040"
    lead_in: bytes = b""


def decode(data: bytes) -> Image:
    """Raises ValueError for anything but a whole image for an RP2 chip."""
    if not data or len(data) % _BLOCK.size:
        raise ValueError("it is not a UF2 file")
    has_lead_in = _BLOCK.unpack_from(data)[7] == _ABSOLUTE_FAMILY and len(data) > _BLOCK.size
    lead_in = data[: _BLOCK.size] if has_lead_in else b""
    blocks = list(_BLOCK.iter_unpack(data[len(lead_in) :]))
    chip = next((chip for chip, family in _FAMILIES.items() if family == blocks[0][7]), "")
    flash = bytearray()
    for first, second, _, address, size, _, count, family, payload, last in blocks:
        if (first, second, last) != _MAGIC:
            raise ValueError("it is not a UF2 file")
        if family != _FAMILIES.get(chip):
            raise ValueError("it is not for the RP2040 or the RP2350")
        if count > len(blocks):
            raise ValueError("it is incomplete")
        if count < len(blocks):
            raise ValueError("it is several images joined together")
        offset = address - FLASH_ADDRESS
        if size != PAGE_SIZE or offset % PAGE_SIZE or not 0 <= offset < LARGEST_FLASH:
            raise ValueError("it does not fit a Pico's flash")
        flash += b"\xff" * (offset - len(flash))
        flash[offset : offset + size] = payload[:size]
    return Image(bytes(flash), chip, lead_in)


def encode(image: Image) -> bytes:
    """Its flash must be a whole number of pages."""
    count, family = len(image.flash) // PAGE_SIZE, _FAMILIES[image.chip]
    blocks = [image.lead_in]
    for number in range(count):
        offset = number * PAGE_SIZE
        header = (_HAS_FAMILY, FLASH_ADDRESS + offset, PAGE_SIZE, number, count, family)
        page = image.flash[offset : offset + PAGE_SIZE]
        blocks.append(_BLOCK.pack(*_MAGIC[:2], *header, page, _MAGIC[2]))
    return b"".join(blocks)
