"""The SPI hardware behind `machine.SPI`, as each port of MicroPython drives it."""

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.fakes.pins import ESP32_BUS_HZ, INPUT, PERIPHERAL, Pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from minesweeper_sim.chips.rig import Bus

# SCK, MOSI and MISO of units 1 and 2.
_ESP32_DEFAULT_PINS = {
    "esp32": ((14, 13, 12), (18, 23, 19)),
    "esp32s3": ((12, 11, 13), (36, 35, 37)),
}


class Port:
    """What the ports have in common: pins, a rate, a mode, and blocking transfers."""

    def __init__(self, board: Pins, number: int, sck: int, mosi: int, miso: int) -> None:
        self.board = board
        self.number = number
        self.sck = sck
        self.mosi: int | None = mosi
        self.miso: int | None = miso
        self.mode = 0
        self.bus: Bus | None = None
        self.transactions = 0
        self.rebuilds = 0

    @property
    def hz(self) -> int:
        raise NotImplementedError

    def wire_us(self, count: int) -> int:
        return -(-count * 8_000_000 // self.hz)

    def claim_pins(self) -> None:
        for gpio in (self.sck, self.mosi):
            if gpio is not None:
                self.board.set_role(gpio, PERIPHERAL)
        if self.miso is not None:
            self.board.set_role(self.miso, INPUT)
        self.bus = self.board.rig.bus(self.sck)

    def deliver(self, data: bytes) -> bytes:
        """Hand bytes that have crossed the wire to the chips, and return the reply."""
        bus = self.bus
        if bus is None:
            raise OSError("transfer on deinitialized SPI")
        if bus.chips and self.mosi != bus.mosi:
            raise ChipFault(f"SPI {self.number} sends on pin {self.mosi}, not on {bus.mosi}")
        reply = bus.transfer(data, self.hz, self.mode)
        return reply if reply and self.miso == bus.miso else bytes(len(data))


class SoftPort(Port):
    """Any three pins, moved by the processor with a pause of whole microseconds at each edge."""

    _UNTHROTTLED_HZ = 4_000_000  # an estimate. What matters is that no touch chip can follow it

    def __init__(self, board: Pins, baudrate: int, sck: int, mosi: int, miso: int) -> None:
        super().__init__(board, -1, sck, mosi, miso)
        unthrottled = not board.is_rp2 and baudrate >= board.cpu_hz // 200
        self._hz = self._UNTHROTTLED_HZ if unthrottled else 500_000 // -(-500_000 // baudrate)
        self.claim_pins()

    @property
    def hz(self) -> int:
        return self._hz

    def transfer(self, data: bytes) -> bytes:
        self.board.clock.advance(self.wire_us(len(data)), False)
        return self.deliver(data)


class Esp32Port(Port):
    """Writes block, and any change of setting frees the bus and builds it again."""

    TRANSACTION_US = 28
    _PIECE_BYTES = 4092

    def __init__(self, board: Pins, number: int) -> None:
        self._default_pins = _ESP32_DEFAULT_PINS[board.chip][number - 1]
        super().__init__(board, number, *self._default_pins)
        self._divisor = 160
        self._clock_rises_late = False

    @property
    def hz(self) -> int:
        return ESP32_BUS_HZ // self._divisor

    def create(self, baudrate: "int | None", mode: int, pins: "dict[str, Any]") -> None:
        sck, mosi, miso = self._default_pins
        chosen = {"sck": sck, "mosi": mosi, "miso": miso}
        chosen.update(pins)
        self.configure(baudrate or 500_000, mode, chosen)

    def configure(self, baudrate: "int | None", mode: int, pins: "dict[str, Any]") -> None:
        before = (self._divisor, self.mode, (self.sck, self.mosi, self.miso))
        if baudrate is not None:
            self._divisor = self._nearest_divisor(baudrate)
        self.mode = mode
        for name, pin in pins.items():
            setattr(self, name, None if pin is None else self.board.gpio_of(pin))
        wired = (self.sck, self.mosi, self.miso)
        if self.bus:
            if before == (self._divisor, mode, wired):
                return
            self.bus.disturb_clock("the SPI bus was rebuilt")
            self.rebuilds += 1
        self._clock_rises_late = bool(mode & 2)
        direct = all(wired[index] in (None, self._default_pins[index]) for index in range(3))
        if self._divisor < 3 and not direct and self.board.chip == "esp32":
            raise ChipFault("an ESP32 crashes above 26.7 MHz unless SPI is on its default pins")
        self.claim_pins()

    def _nearest_divisor(self, baudrate: int) -> int:
        fast = max(1, ESP32_BUS_HZ // baudrate)
        midway = (ESP32_BUS_HZ // fast + ESP32_BUS_HZ // (fast + 1)) // 2
        return fast if baudrate > midway else fast + 1

    def transfer(self, data: bytes, reading: bool) -> bytes:
        if not data:
            raise ValueError("buffer too short")
        self.board.check_bus_clock()
        if self._clock_rises_late and self.bus:
            self._clock_rises_late = False
            self.bus.disturb_clock("the first transfer set the clock's polarity")
        pieces = -(-len(data) // self._PIECE_BYTES)
        self.transactions += pieces
        self.board.clock.advance(pieces * self.TRANSACTION_US + self.wire_us(len(data)), False)
        return self.deliver(data)

    def deinit(self) -> None:
        self.bus = None

    soft_reset = deinit

    def describe(self) -> str:
        mosi, miso = [-1 if pin is None else pin for pin in (self.mosi, self.miso)]
        return (
            f"SPI(id={self.number}, baudrate={self.hz}, polarity={self.mode >> 1}, "
            f"phase={self.mode & 1}, bits=8, firstbit=0, sck={self.sck}, mosi={mosi}, miso={miso})"
        )


class Rp2Port(Port):
    """A PL022: DMA can feed it, it is busy until its FIFO empties, and it keeps what it hears."""

    DATA = 0x08
    STATUS = 0x0C
    INTERRUPT_CLEAR = 0x20
    _FIFO_BYTES = 8
    _DMA_THRESHOLD = 32  # from this size, MicroPython's own transfers use DMA and do not drain
    # The FIFO empties in a microsecond or two, so slow code would get away without waiting for
    # it. Unless the driver does wait, the model stays busy this much longer.
    _UNWATCHED_US = 100

    def __init__(self, board: Pins, number: int) -> None:
        super().__init__(board, number, *((18, 19, 16), (10, 11, 8))[number])
        if board.chip == "rp2350":
            self.base, self.tx_request = 0x40080000 + 0x8000 * number, 24 + 2 * number
        else:
            self.base, self.tx_request = 0x4003C000 + 0x4000 * number, 16 + 2 * number
        self.feeding = False  # a DMA channel is running
        self._divisor = 0
        self._idle_us = 0
        self._stale_bytes = 0
        self._overrun = False
        self._go_idle_alarm: Callable[[], None] = self._go_idle

    @property
    def hz(self) -> int:
        return self.board.peripheral_hz // self._divisor

    def create(self, baudrate: "int | None", mode: int, pins: "dict[str, Any]") -> None:
        for name, pin in pins.items():
            if pin is not None:
                gpio = self.board.gpio_of(pin)
                if (
                    gpio & 3 != {"miso": 0, "sck": 2, "mosi": 3}[name]
                    or gpio >> 3 & 1 != self.number
                ):
                    raise ValueError(f"bad {name.upper()} pin")
                setattr(self, name, gpio)
            elif name == "miso" and self.board.version >= (1, 25, 0):
                self.miso = None
        self.configure(baudrate or 1_000_000, mode, {})
        self._stale_bytes, self._overrun = 0, False
        self.claim_pins()

    def configure(self, baudrate: "int | None", mode: int, pins: "dict[str, Any]") -> None:
        if pins:
            raise TypeError("extra keyword arguments given")
        if self.bus:
            if self.bus.busy:
                raise ChipFault("SPI was set up anew while a byte was on the wire")
            if (mode ^ self.mode) & 2:
                self.bus.disturb_clock("the clock's polarity changed")
        if baudrate is not None:
            self._divisor = 2 * -(-self.board.peripheral_hz // (2 * baudrate))
        self.mode = mode

    def transfer(self, data: bytes, reading: bool) -> bytes:
        if self.feeding and data:
            raise ChipFault("SPI was used while DMA was still feeding it")
        uses_dma = len(data) >= self._DMA_THRESHOLD
        if reading and self._stale_bytes:
            raise ChipFault("SPI was read with stale bytes in its RX FIFO; drain it after DMA")
        if reading and uses_dma and self._overrun and self.board.version >= (1, 29, 0):
            raise OSError(5, "EIO")
        if self.bus and self.bus.busy:
            self._wait_until_idle()
        if not reading and not uses_dma:
            self._stale_bytes, self._overrun = 0, False
        self.transactions += 1
        self.board.clock.advance(self.wire_us(len(data)) + 1, False)
        return self.deliver(data) if data else data

    def deinit(self) -> None:
        """rp2 leaves the port as it is."""

    soft_reset = deinit

    def describe(self) -> str:
        return (
            f"SPI({self.number}, baudrate={self.hz}, polarity={self.mode >> 1}, "
            f"phase={self.mode & 1}, bits=8, sck={self.sck}, mosi={self.mosi}, miso={self.miso})"
        )

    # For DMA

    def start_feed(self, count: int) -> int:
        """Returns the time at which the channel will have put its last byte in the FIFO."""
        if self.bus is None:
            raise ChipFault(f"DMA was aimed at SPI {self.number}, which is not set up")
        if self.feeding:
            raise ChipFault("DMA was started while a transfer was still running")
        clock = self.board.clock
        clock.cancel(self._go_idle_alarm)
        self.feeding = self.bus.busy = True
        self.transactions += 1
        self._idle_us = max(self._idle_us, clock.now_us) + self.wire_us(count)
        return self._idle_us - self.wire_us(min(count, self._FIFO_BYTES))

    def end_feed(self, data: bytes, aborted: bool) -> None:
        self.feeding = False
        self._overrun = self._overrun or self._stale_bytes + len(data) > self._FIFO_BYTES
        self._stale_bytes = min(self._FIFO_BYTES, self._stale_bytes + len(data))
        if aborted:
            self._idle_us = self.board.clock.now_us
            self._go_idle()
        else:
            self.board.clock.call_at(self._idle_us + self._UNWATCHED_US, self._go_idle_alarm)
        if data:
            self.deliver(data)

    def _go_idle(self) -> None:
        if self.bus:
            self.bus.busy = False

    def _wait_until_idle(self) -> None:
        clock = self.board.clock
        clock.advance(max(0, self._idle_us - clock.now_us), False)
        clock.cancel(self._go_idle_alarm)
        self._go_idle()

    # For mem32

    def read_register(self, offset: int) -> int:
        if offset == self.DATA:
            self._stale_bytes = max(0, self._stale_bytes - 1)
            return 0
        if offset != self.STATUS:
            raise ChipFault(f"the SPI model cannot read the register at {offset:#x}")
        clock = self.board.clock
        busy = clock.now_us < self._idle_us
        if busy:  # halve the wait, so that a spin takes few turns
            clock.advance((self._idle_us - clock.now_us) // 2)
        else:
            self._wait_until_idle()
        return (0x10 if busy else 0x03) | (0x04 if self._stale_bytes else 0)

    def write_register(self, offset: int, value: int) -> None:
        if offset != self.INTERRUPT_CLEAR:
            raise ChipFault(f"the SPI model cannot write the register at {offset:#x}")
        self._overrun = self._overrun and not value & 1
