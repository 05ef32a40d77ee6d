"""Stock MicroPython on an emulated RP2040, wired to the same fake chips as the simulator."""

from minesweeper_tools.emulator.pico import EmulatedPico
from minesweeper_tools.emulator.rp2040 import EmulatorError

__all__ = ["EmulatedPico", "EmulatorError"]
