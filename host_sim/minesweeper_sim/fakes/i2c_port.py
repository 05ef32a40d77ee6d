"""The I2C hardware behind `machine.I2C`, as each port of MicroPython drives it."""

from minesweeper_sim.fakes.pins import PERIPHERAL, Pins

TYPE_CHECKING = False
if TYPE_CHECKING:
    from minesweeper_sim.chips.capacitive import CapacitiveChip

_BITS_A_BYTE = 9  # with its acknowledgement
_EIO = 5
_ENODEV = 19


class I2cPort:
    def __init__(self, board: Pins, number: int, sda: int, scl: int, hz: int) -> None:
        if number not in (0, 1):
            raise ValueError(f"I2C({number}) doesn't exist")
        for name, gpio, place in (("SDA", sda, 0), ("SCL", scl, 1)):
            if board.is_rp2 and gpio % 4 != 2 * number + place:
                raise ValueError(f"bad {name} pin")
            board.set_role(gpio, PERIPHERAL)
        self._board = board
        self._chip = board.rig.i2c_chip(sda, scl)
        self._hz = hz
        self._byte_us = -(-_BITS_A_BYTE * 1_000_000 // hz)

    def write(self, address: int, data: bytes, stop: bool) -> None:
        chip = self._connect(address, False)
        self._board.clock.advance(self._byte_us * len(data), False)
        for byte in data:
            chip.write_byte(byte)
        if stop:
            chip.stop()

    def read(self, address: int, count: int) -> bytes:
        chip = self._connect(address, True)
        reply = bytearray(count)
        for index in range(count):
            reply[index] = chip.read_byte()
            self._board.clock.advance(self._byte_us, False)
        chip.stop()
        return bytes(reply)

    def _connect(self, address: int, reading: bool) -> "CapacitiveChip":
        board = self._board
        board.check_bus_clock()
        board.clock.advance(self._byte_us, False)
        if not (self._chip and self._chip.connect(address, reading, self._hz)):
            raise OSError(_EIO if board.is_rp2 else _ENODEV)
        return self._chip
