"""An I2C controller whose bytes take as long as they would on the wire."""

from collections.abc import Callable

from rp2040py.peripherals import i2c
from rp2040py.rp2040 import RP2040

from minesweeper_sim.chips.capacitive import CapacitiveChip
from minesweeper_sim.chips.rig import Rig

_FUNCTION_I2C = 3
_BITS_A_BYTE = 9  # with its acknowledgement
_NS_PER_CYCLE = 8
_EDGE_CYCLES = (
    8  # what the controller adds to a bit's high and low counts, besides its spike filter
)


class TimedI2c:
    def __init__(self, mcu: RP2040, index: int, rig: Rig) -> None:
        self._mcu = mcu
        self._index = index
        self._rig = rig
        self._port = port = mcu.i2c[index]
        self._chip: CapacitiveChip | None = None
        self._finish: Callable[[], None] = port.complete_stop
        self._alarm = mcu.clock.create_alarm(lambda: self._finish())
        port.on_connect = lambda address, mode: self._after_a_byte(self._connect, address, mode)
        port.on_write_byte = lambda byte: self._after_a_byte(self._write, byte)
        port.on_read_byte = lambda _: self._after_a_byte(self._read)
        port.on_stop = self._stop

    @property
    def _bit_ns(self) -> int:
        port = self._port
        counts = port.scl_high_period + port.scl_low_period
        return _NS_PER_CYCLE * (counts + port._spikelen + _EDGE_CYCLES)

    def _after_a_byte(self, action: Callable[..., None], *arguments: object) -> None:
        self._finish = lambda: action(*arguments)
        self._alarm.schedule(_BITS_A_BYTE * self._bit_ns)

    def _wired_chip(self) -> CapacitiveChip | None:
        """A pin's number modulo 4 gives its job: SDA and SCL of unit 0, then of unit 1."""
        pins = [pin.index for pin in self._mcu.gpio if pin.function_select == _FUNCTION_I2C]
        sda = [gpio for gpio in pins if gpio % 4 == 2 * self._index]
        scl = [gpio for gpio in pins if gpio % 4 == 2 * self._index + 1]
        return self._rig.i2c_chip(sda[0], scl[0]) if sda and scl else None

    def _connect(self, address: int, mode: i2c.I2CMode) -> None:
        chip = self._wired_chip()
        answers = chip and chip.connect(address, mode == i2c.I2CMode.READ, 10**9 // self._bit_ns)
        self._chip = chip if answers else None
        self._port.complete_connect(bool(answers))
        if not answers:  # rp2040py empties the FIFO without saying so, and the SDK would time out
            self._port._set_interrupts(i2c.R_TX_EMPTY)

    def _write(self, byte: int) -> None:
        assert self._chip
        self._chip.write_byte(byte)
        self._port.complete_write(True)

    def _read(self) -> None:
        assert self._chip
        self._port.complete_read(self._chip.read_byte())

    def _stop(self) -> None:
        if self._chip:
            self._chip.stop()
        self._port.complete_stop()
