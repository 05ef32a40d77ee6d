"""Notices an ST7789 where the profile says ILI9341, as on a Cheap Yellow Display with two sockets.

The ILI9341's power command would swap and mirror that panel's axes.
"""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.hw.hardware import Hardware

_READ_ID = const(b"\x04")


def is_st7789(hardware: "Hardware") -> bool:
    """The panel must have been reset. An ILI9341 answers with zeros, as does a missing wire."""
    hardware.slow_bus(True)
    first, second = _identity(hardware), _identity(hardware)  # noise does not repeat itself
    hardware.slow_bus(False)
    return first == second and (first >> 16 == 0x85 or first & 0xFFFF == 0x81B3)


def _identity(hardware: "Hardware") -> int:
    """Three bytes, which follow one dummy bit."""
    return int.from_bytes(hardware.panel.ask(_READ_ID, 4), "big") >> 7 & 0xFFFFFF
