"""The `machine` module: Pin, SPI, SoftSPI, I2C, PWM, freq and the SPI registers in mem32."""

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.fakes.board import Board
from minesweeper_sim.fakes.clock import POLL_US
from minesweeper_sim.fakes.i2c_port import I2cPort
from minesweeper_sim.fakes.pins import INPUT, OUTPUT, PERIPHERAL, USB_CLOCK_HZ
from minesweeper_sim.fakes.spi_port import Rp2Port, SoftPort

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def bound(cls: type, board: Board) -> "Any":
    """A class whose instances belong to one board."""
    return type(cls.__name__, (cls,), {"_board": board})


def raw_bytes(buffer: "Any") -> bytes:
    if hasattr(type(buffer), "__bytes__"):  # such as the fake `uctypes.struct`
        return bytes(buffer)
    return buffer if type(buffer) is bytes else bytes(memoryview(buffer))


class Pin:
    IN = 0
    OUT = 1
    PULL_UP = 1
    PULL_DOWN = 2
    _board: Board

    def __init__(
        self,
        id: "Any",
        mode: "int | None" = None,
        pull: "int | None" = None,
        *,
        value: "Any" = None,
    ) -> None:
        self._gpio = self._board.gpio_of(id)
        self.init(mode, pull, value=value)

    def init(
        self, mode: "int | None" = None, pull: "int | None" = None, *, value: "Any" = None
    ) -> None:
        board = self._board
        board.clock.advance(POLL_US)
        if value is not None:
            board.write_pin(self._gpio, 1 if value else 0)
        if mode is not None:
            board.pulls[self._gpio] = {None: None, self.PULL_UP: 1, self.PULL_DOWN: 0}[pull]
            board.set_role(self._gpio, OUTPUT if mode == self.OUT else INPUT)

    def value(self, level: "Any" = None) -> "int | None":
        board = self._board
        board.clock.advance(POLL_US)
        if level is None:
            return board.read_pin(self._gpio)
        board.write_pin(self._gpio, 1 if level else 0)
        return None

    __call__ = value

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)

    def __repr__(self) -> str:
        return f"Pin(GPIO{self._gpio})" if self._board.is_rp2 else f"Pin({self._gpio})"


class SPI:
    """Objects with the same id share one port, as on a board."""

    MSB = 0
    _board: Board

    def __init__(
        self,
        id: int,
        baudrate: "int | None" = None,
        *,
        polarity: int = 0,
        phase: int = 0,
        **settings: "Any",
    ) -> None:
        if id not in self._board.ports:
            raise ValueError(f"SPI({id}) doesn't exist")
        self._port = self._board.ports[id]
        self._board.clock.advance(POLL_US)
        self._port.create(baudrate, 2 * polarity + phase, self._pins_among(settings))

    def init(
        self,
        baudrate: "int | None" = None,
        *,
        polarity: "int | None" = None,
        phase: "int | None" = None,
        **settings: "Any",
    ) -> None:
        port = self._port
        mode = port.mode & 2 if polarity is None else 2 * polarity
        mode |= port.mode & 1 if phase is None else phase
        self._board.clock.advance(POLL_US)
        port.configure(baudrate, mode, self._pins_among(settings))

    def _pins_among(self, settings: "dict[str, Any]") -> "dict[str, Any]":
        if settings.pop("bits", 8) != 8 or settings.pop("firstbit", self.MSB) != self.MSB:
            raise ChipFault("both chips take 8-bit words, high bit first")
        for name in settings:
            if name not in ("sck", "mosi", "miso"):
                raise TypeError("extra keyword arguments given")
        return settings

    def deinit(self) -> None:
        self._port.deinit()

    def write(self, buffer: "Any") -> None:
        self._port.transfer(raw_bytes(buffer), False)

    def read(self, count: int, write: int = 0) -> bytes:
        return self._port.transfer(bytes((write,)) * count, True)

    def readinto(self, buffer: "Any", write: int = 0) -> None:
        buffer[:] = self.read(len(buffer), write)

    def write_readinto(self, source: "Any", target: "Any") -> None:
        if len(source) != len(target):
            raise ValueError("buffers must be the same length")
        target[:] = self._port.transfer(raw_bytes(source), True)

    def __repr__(self) -> str:
        return self._port.describe()


class SoftSPI:
    _board: Board

    def __init__(self, baudrate: int = 500_000, *, sck: "Any", mosi: "Any", miso: "Any") -> None:
        pins = [self._board.gpio_of(pin) for pin in (sck, mosi, miso)]
        self._port = SoftPort(self._board, baudrate, *pins)

    def write_readinto(self, source: "Any", target: "Any") -> None:
        if len(source) != len(target):
            raise ValueError("buffers must be the same length")
        target[:] = self._port.transfer(raw_bytes(source))


class I2C:
    _board: Board

    def __init__(self, id: int, *, sda: "Any", scl: "Any", freq: int = 400_000) -> None:
        board = self._board
        self._port = I2cPort(board, id, board.gpio_of(sda), board.gpio_of(scl), freq)

    def writeto(self, address: int, buffer: "Any", stop: bool = True) -> int:
        self._port.write(address, raw_bytes(buffer), stop)
        return len(buffer)

    def readfrom_into(self, address: int, buffer: "Any") -> None:
        buffer[:] = self._port.read(address, len(buffer))


class PWM:
    _board: Board

    def __init__(self, pin: "Any", *, freq: "int | None" = None, duty_u16: "int | None" = None):
        board = self._board
        self._gpio = board.gpio_of(pin)
        board.clock.advance(POLL_US)
        board.set_role(self._gpio, PERIPHERAL)
        # With nothing given, an ESP32 starts a 5 kHz square wave at once.
        board.pwm.setdefault(self._gpio, (1907, 0) if board.is_rp2 else (5000, 32768))
        self.init(freq=freq, duty_u16=duty_u16)

    def init(self, *, freq: "int | None" = None, duty_u16: "int | None" = None) -> None:
        board = self._board
        board.clock.advance(POLL_US)
        old_frequency, old_duty = board.pwm[self._gpio]
        frequency = old_frequency if freq is None else freq
        duty = old_duty if duty_u16 is None else duty_u16
        if frequency < (8 if board.is_rp2 else 1):
            raise ValueError("freq too small")
        if not isinstance(duty, int) or not 0 <= duty <= 65535:
            raise ValueError("duty_u16 must be from 0 to 65535")
        board.set_pwm(self._gpio, frequency, duty)

    def freq(self, value: "int | None" = None) -> "int | None":
        if value is None:
            return self._board.pwm[self._gpio][0]
        self.init(freq=value)
        return None

    def duty_u16(self, value: "int | None" = None) -> "int | None":
        if value is None:
            return self._board.pwm[self._gpio][1]
        self.init(duty_u16=value)
        return None

    def deinit(self) -> None:
        self.init(duty_u16=0)


class Registers:
    """`mem32`, for the SPI ports of an rp2."""

    def __init__(self, board: Board) -> None:
        self._board = board

    def _port_at(self, address: int) -> Rp2Port:
        self._board.clock.advance(POLL_US)
        for port in self._board.ports.values():
            if isinstance(port, Rp2Port) and 0 <= address - port.base < 0x1000:
                return port
        raise ChipFault(f"mem32 has no SPI register at {address:#x} on {self._board.chip}")

    def __getitem__(self, address: int) -> int:
        port = self._port_at(address)
        return port.read_register(address - port.base)

    def __setitem__(self, address: int, value: int) -> None:
        port = self._port_at(address)
        port.write_register(address - port.base, value)


class Machine:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.Pin = bound(Pin, board)
        self.SPI = bound(SPI, board)
        self.SoftSPI = bound(SoftSPI, board)
        self.I2C = bound(I2C, board)
        self.PWM = bound(PWM, board)
        self.mem32 = Registers(board)

    def freq(self, *rates: int) -> "int | None":
        board = self._board
        if not rates:
            return board.cpu_hz
        if len(rates) > (2 if board.version >= (1, 24, 0) else 1):
            raise TypeError(f"function expected at most {len(rates) - 1} arguments")
        if board.is_rp2:
            peripheral_hz = rates[1] if len(rates) == 2 else USB_CLOCK_HZ
            if peripheral_hz not in (USB_CLOCK_HZ, rates[0]):
                raise ValueError("peripheral freq must be 48_000_000 or the same as the MCU freq")
            board.peripheral_hz = peripheral_hz
        elif rates[0] not in [mhz * 1_000_000 for mhz in (20, 40, 80, 160, 240)]:
            raise ValueError("frequency must be 20MHz, 40MHz, 80Mhz, 160MHz or 240MHz")
        board.cpu_hz = rates[0]
        return None
