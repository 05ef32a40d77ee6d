"""The envelope of minesweeper.store.files, for a save that the host has whole in memory."""

import struct
from binascii import crc32


def seal(version: int, payload: bytes) -> bytes:
    data = b"MS" + bytes([version]) + payload
    return data + struct.pack("<I", crc32(data))


def unseal(file: bytes, version: int) -> bytes:
    if file[:2] != b"MS" or file[-4:] != struct.pack("<I", crc32(file[:-4])) or file[2] > version:
        raise ValueError("damaged, or of a newer version")
    return file[3:-4]
