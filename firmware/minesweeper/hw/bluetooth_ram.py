"""Lends out the 37 KB that a plain ESP32 sets aside for Bluetooth, which the game never uses.

These are the ranges that ESP-IDF's `esp_bt_controller_mem_release` gives to a program that has no
use for the radio. MicroPython does not offer that call, so we reach them by their addresses. The
garbage collector does not look there, so they may hold only plain bytes.
"""

import struct

import uctypes

from minesweeper.core.viper import const

_RANGES = const(((0x3FFAE6E0, 0x3FFAFF10), (0x3FFB8000, 0x3FFB9A20), (0x3FFB0000, 0x3FFB6388)))
# The sizes of the heap's regions beside them, in a MicroPython that has set the ranges aside.
# In one built without Bluetooth, the same addresses hold the system's own data.
_NEIGHBOURS = const((240, 7288, 16648))


def is_idle() -> bool:
    """Whether a plain ESP32's MicroPython has set the ranges aside, and its radio is off."""
    try:
        import bluetooth
        import esp32
    except ImportError:
        return False
    sizes = [region[0] for region in esp32.idf_heap_info(esp32.HEAP_DATA)]
    return all(size in sizes for size in _NEIGHBOURS) and not bluetooth.BLE().active()


class BluetoothRam:
    def __init__(self) -> None:
        self._free = [list(span) for span in _RANGES]

    def take(self, size: int) -> bytearray:
        """As `bytearray(size)`, which it falls back on when the ranges are full."""
        for span in self._free:
            start, end = span
            if start + size <= end:
                span[0] += (size + 3) // 4 * 4  # the next buffer must begin on a whole word
                buffer: bytearray = uctypes.bytearray_at(start, size)
                # A soft reset leaves the last run's bytes. This zeroes them with no large block.
                struct.pack_into(f"{size}s", buffer, 0, b"")
                return buffer
        return bytearray(size)
