"""A plain ESP32's `esp32` and `bluetooth` modules, and the memory that it keeps for the radio."""

from minesweeper_sim.chips.fault import ChipFault

_RESERVED = (
    range(0x3FFAE6E0, 0x3FFAFF10),
    range(0x3FFB0000, 0x3FFB6388),
    range(0x3FFB8000, 0x3FFB9A20),
)
_LEFT_BY_THE_LAST_RUN = b"\xa5"


class BluetoothRam:
    """`is_reserved` is false for a MicroPython that was built to use this memory itself."""

    HEAP_DATA = 4

    def __init__(self) -> None:
        self.is_reserved = True
        self.radio_is_on = False
        self.lent: list[range] = []

    def idf_heap_info(self, capabilities: int) -> list[tuple[int, int, int, int]]:
        sizes = (240, 7288, 16648, 80_000) if self.is_reserved else (6432, 140_000)
        return [(size, 0, 0, 0) for size in (*sizes, 15_072, 113_840)]

    def BLE(self) -> "BluetoothRam":
        return self

    def active(self) -> bool:
        return self.radio_is_on

    def bytearray_at(self, address: int, size: int) -> bytearray:
        span = range(address, address + size)
        if self.radio_is_on or not self.is_reserved:
            raise ChipFault(f"the system is using the memory at {address:#x}")
        if address % 4 or not any(span[0] in whole and span[-1] in whole for whole in _RESERVED):
            raise ChipFault(f"{size} bytes at {address:#x} are not whole words of Bluetooth's")
        if any(span.start < other.stop and other.start < span.stop for other in self.lent):
            raise ChipFault(f"the memory at {address:#x} is already a buffer")
        self.lent.append(span)
        return bytearray(_LEFT_BY_THE_LAST_RUN * size)
