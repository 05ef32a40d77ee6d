"""As much of `uctypes` as the firmware uses. Only CPython needs it, and only CPython can run it."""

import ctypes
from collections.abc import Mapping

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.fakes.bluetooth_ram import BluetoothRam


class Struct:
    """Its fields are single bytes, and its size follows its layout even if that changes."""

    def __init__(self, memory: memoryview, layout: Mapping[str, int]) -> None:
        self._memory = memory
        self._layout = layout

    def __bytes__(self) -> bytes:
        size = max(self._layout.values()) + 1
        if not 0 < size <= len(self._memory):
            raise ChipFault(f"a structure of {size} bytes lies over {len(self._memory)}")
        return bytes(self._memory[:size])


class Uctypes:
    """Unlike a board, it refuses an address outside the buffers that it has been shown."""

    def __init__(self, bluetooth_ram: BluetoothRam | None = None) -> None:
        self._buffers: dict[int, memoryview] = {}
        if bluetooth_ram:
            self.bytearray_at = bluetooth_ram.bytearray_at

    def addressof(self, view: memoryview) -> int:
        whole = memoryview(view.obj)
        self._buffers[_address(whole)] = whole
        return _address(view)

    def struct(self, address: int, layout: Mapping[str, int]) -> Struct:
        for start, whole in self._buffers.items():
            if start <= address < start + len(whole):
                return Struct(whole[address - start :], layout)
        raise ChipFault(f"no buffer is at {address:#x}")


def _address(view: memoryview) -> int:
    return ctypes.addressof(ctypes.c_char.from_buffer(view))
