"""Stand-ins for MicroPython's RP2 images: only the parts that say what an image is."""

import struct

XIP = 0x10000000
FAMILIES = {"rp2040": 0xE48BFF56, "rp2350": 0xE48BFF59, "riscv": 0xE48BFF5A}


def block(address, number, count, family, page):
    header = struct.pack("<6I", 0x2000, address, 256, number, count, family)
    return b"UF2\nWQ]\x9e" + header + page.ljust(476, b"\0") + b"0o\xb1\n"


E10_BLOCK = block(0x10FFFF00, 0, 2, 0xE48BFF57, b"\xef" * 256)


def as_uf2(flash, chip="rp2040"):
    pages = [flash[start : start + 256] for start in range(0, len(flash), 256)]
    family = FAMILIES[chip]
    blocks = [block(XIP + 256 * n, n, len(pages), family, page) for n, page in enumerate(pages)]
    return E10_BLOCK * (chip != "rp2040") + b"".join(blocks)


def program(start=0xA0000, blocks=352, version=b"v1.25.0"):
    """Laid out as in the Pico SDK's binary_info/structure.h, with a read-only drive as well."""
    pieces = {
        0x1D4: struct.pack("<5I", 0x7188EBF2, XIP + 0x200, XIP + 0x20C, 0, 0xE71AA390),
        0x200: struct.pack("<3I", XIP + 0x220, XIP + 0x240, XIP + 0x260),
        0x220: struct.pack("<H2sII", 6, b"RP", 0x11A9BC3A, XIP + 0x280),
        0x240: struct.pack("<H2s4IH", 7, b"MP", 0, XIP + start, 4096 * blocks, 0, 3),
        0x260: struct.pack("<H2s4IH", 7, b"MP", 0, XIP + 0x80000, 0x20000, 0, 1),
        0x280: version,
    }
    flash = bytearray(1024)
    for offset, piece in pieces.items():
        flash[offset : offset + len(piece)] = piece
    return bytes(flash)


PLAIN_PICO = as_uf2(program())
