"""Follows the edges of `machine.SoftSPI` on a touch chip's pins, and turns them into bytes."""

from minesweeper_sim.chips.rig import Rig
from minesweeper_sim.chips.touch import Touch

_HZ = 500_000  # its fastest on an RP2040


class SoftSpiListener:
    """Mode 0: both ends take a bit as the clock rises."""

    def __init__(self, rig: Rig, chip: Touch) -> None:
        self._rig = rig
        self._chip = chip
        self._sck = rig.profile["TOUCH_SCK"]
        self._bits = self._received = self._reply = 0
        self.miso_level = 0

    def notice(self, gpio: int, level: int | None) -> None:
        rig = self._rig
        if gpio == rig.profile["TOUCH_CS"]:
            self._bits = 0
        if gpio != self._sck or not level:
            return
        if not self._bits:
            self._reply = self._chip.next_byte()
        self.miso_level = self._reply >> 7 - self._bits & 1
        self._received = self._received << 1 & 0xFF | bool(rig.levels[rig.profile["TOUCH_MOSI"]])
        self._bits = (self._bits + 1) % 8
        if not self._bits:
            rig.bus(self._sck).transfer_byte(self._received, _HZ, 0)
