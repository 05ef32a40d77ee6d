"""Stand-ins for MicroPython's images: only the parts that say what an image is."""

import hashlib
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


def esp32_program(chip, content):
    """As in ESP-IDF's "App Image Format", with one segment, for 4 MB of flash."""
    number = {"esp32": 0, "esp32s3": 9}[chip]
    header = b"\xe9\x01\x02\x20" + bytes(8) + struct.pack("<H9xB", number, 1)
    data = header + struct.pack("<II", 0x3F400020, len(content)) + content
    data += bytes(16 - len(data) % 16)
    return data + hashlib.sha256(data).digest()


def esp32_bin(chip="esp32", version=b"v1.26.1", program_end=0x200000, files_size=0):
    """Up to 1.25 the partition table had an entry for the files."""
    entries = [(1, 2, 0x9000, 0x6000, b"nvs"), (0, 0, 0x10000, program_end - 0x10000, b"factory")]
    entries += [(1, 0x81, program_end, files_size, b"vfs")] * bool(files_size)
    table = b"".join(struct.pack("<2sBBII16s4x", b"\xaa\x50", *entry) for entry in entries)
    table += b"\xeb\xeb" + b"\xff" * 14 + hashlib.md5(table).digest()
    start = 0x1000 if chip == "esp32" else 0
    flash = (b"\xff" * start + esp32_program(chip, b"boot loader")).ljust(0x8000, b"\xff")
    flash = (flash + table).ljust(0x10000, b"\xff")
    return (flash + esp32_program(chip, (b"MicroPython " + version).ljust(9000, b"\0")))[start:]
