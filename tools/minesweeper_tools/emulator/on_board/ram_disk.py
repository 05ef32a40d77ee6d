"""Runs on an ESP32 under QEMU: moves the file system to a copy in RAM, which is far quicker.

QEMU forgets all the code that it has translated at each access to the flash, so reading the game
from there takes minutes. The copy lies in the memory of QEMU's own display, outside any heap.
"""

import os
import sys

from uctypes import bytearray_at

_BLOCK_BYTES = 4096
_BLOCK_COUNT, _BLOCK_SIZE = 4, 5  # what littlefs can ask


class RamDisk:
    def __init__(self, address: int, size: int) -> None:
        self.address = address
        self.size = size

    def readblocks(self, block: int, data: bytearray, offset: int = 0) -> None:
        data[:] = bytearray_at(self.address + block * _BLOCK_BYTES + offset, len(data))

    def writeblocks(self, block: int, data: bytearray, offset: int = 0) -> None:
        bytearray_at(self.address + block * _BLOCK_BYTES + offset, len(data))[:] = data

    def ioctl(self, request: int, _: int) -> int:
        if request == _BLOCK_COUNT:
            return self.size // _BLOCK_BYTES
        return _BLOCK_BYTES if request == _BLOCK_SIZE else 0


def mount(address: int, size: int) -> None:
    os.umount("/")
    os.mount(RamDisk(address, size), "/")
    del sys.modules[__name__]
