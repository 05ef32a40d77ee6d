"""Skips the turns of a polling loop that can change nothing."""

from rp2040py.peripherals.peripheral import Peripheral
from rp2040py.rp2040 import RP2040

_SPI_STATUS = (0x4003C00C, 0x4004000C)
_DMA_CONTROL = [0x50000000 + 0x40 * channel + at for channel in range(12) for at in (0xC, 0x10)]
_STATUS_REGISTERS = frozenset((*_SPI_STATUS, *_DMA_CONTROL))
_WORTH_SKIPPING_NS = 2000  # for less, comparing all of RAM takes longer than running the loop


class BusyWaitSkipper:
    """Moves the clock on while the core only waits for SPI or DMA, at no cost to accuracy.

    If the core reads a status register twice with the same registers and RAM, having touched no
    other peripheral and with no alarm in between, then it is in a loop that must repeat exactly
    until the next alarm. Whole turns of that loop are skipped.
    """

    def __init__(self, mcu: RP2040) -> None:
        self._mcu = mcu
        self._core = mcu.core
        self._clock = mcu.clock
        self._peripherals = mcu.peripherals
        self._registers = memoryview(mcu.core.registers)  # type: ignore[arg-type]
        self._ram = memoryview(mcu.sram)
        self._alarm_ns = 0.0
        self._polls: dict[tuple[bytes, int], tuple[float, bytes | None]] = {}
        mcu.find_peripheral = self._find_peripheral  # type: ignore[method-assign]

    def forget(self) -> None:
        """Something happened that the loop may notice, or that others may notice it do."""
        self._polls.clear()

    def _find_peripheral(self, address: int) -> Peripheral | None:
        if address in _STATUS_REGISTERS:
            self._on_poll()
        elif self._polls:
            self._polls.clear()
        return self._peripherals.get(address >> 14 << 2)

    def _on_poll(self) -> None:
        quiet_ns = self._clock.nanos_to_next_alarm
        if quiet_ns < _WORTH_SKIPPING_NS:
            return
        now = self._clock.nanos
        if now + quiet_ns != self._alarm_ns:
            self._alarm_ns = now + quiet_ns
            self._polls.clear()
        state = (self._registers.tobytes(), self._core.apsr)
        if state not in self._polls:
            self._polls[state] = (now, None)
            return
        then, ram_then = self._polls[state]
        ram = self._ram.tobytes()
        if ram != ram_then:
            self._polls[state] = (now, ram)
            return
        turn_ns = now - then
        skipped_ns = (quiet_ns - 1) // turn_ns * turn_ns
        self._clock.tick(skipped_ns)
        self._core.cycles += round(skipped_ns * self._mcu.clk_sys / 1e9)
        self._polls.clear()
