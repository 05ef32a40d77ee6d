"""One RP2040 from power-on to its next reset: rp2040py, with what it gets wrong put right."""

import operator
import random

from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.execute_batch import execute_batch
from rp2040py.peripherals.peripheral import BasePeripheral
from rp2040py.rp2040 import RP2040

from minesweeper_sim.chips.rig import Rig
from minesweeper_tools.emulator.usb_serial import UsbSerial
from minesweeper_tools.emulator.wiring import Wiring

_RING_OSCILLATOR = 0x40060
_RANDOM_BIT = 0x1C


class EmulatorError(Exception):
    """The emulated board crashed, or did not do what was asked of it."""


class Rp2040:
    def __init__(
        self,
        flash: bytes,
        rig: Rig,
        received: bytearray,
        randomness: random.Random,
        shortcuts: bool,
    ) -> None:
        self.rp2040 = mcu = RP2040()  # `execute_batch` reads this, `clock` and `stopped`
        self.clock = mcu.clock
        self.stopped = False
        self.reset_requested = False
        self.usb = UsbSerial(mcu, received)
        self.wiring = Wiring(mcu, rig, shortcuts)
        self._flash_size = len(flash)
        self._deadline = mcu.clock.create_alarm(self.stop)

        mcu.logger = _SilentLogger()
        mcu.load_bootrom(BOOTROM_B1)
        mcu.flash[: len(flash)] = flash
        mcu.peripherals[_RING_OSCILLATOR] = _RingOscillator(mcu, randomness)
        mcu.watchdog.on_watchdog_trigger = self._request_reset
        mcu.on_break = self._crash
        _count_only_timed_cycles(mcu)
        _speed_up(mcu)
        mcu.leave_reset()

    @property
    def flash(self) -> bytes:
        return bytes(self.rp2040.flash[: self._flash_size])

    def run(self, nanoseconds: float) -> None:
        """Runs for that long, or until `stop` or a reset."""
        self.stopped = False
        self._deadline.schedule(nanoseconds)
        while not self.stopped:
            execute_batch(self, 1)  # type: ignore[arg-type]
        self._deadline.cancel()
        self.wiring.settle()

    def stop(self) -> None:
        self.stopped = True

    def _request_reset(self) -> None:
        self.reset_requested = self.stopped = True

    def _crash(self, code: int) -> None:
        raise EmulatorError(f"MicroPython crashed at {self.rp2040.core.pc:#x}")


def _count_only_timed_cycles(mcu: RP2040) -> None:
    """Makes `core.cycles` the time spent awake: rp2040py also adds a division's untimed ones."""
    divide = mcu.sio.update_hardware_divider

    def divide_uncounted(signed: bool) -> None:
        cycles = mcu.core.cycles
        divide(signed)
        mcu.core.cycles = cycles

    mcu.sio.update_hardware_divider = divide_uncounted  # type: ignore[method-assign]


def _speed_up(mcu: RP2040) -> None:
    """Takes Python objects out of the work done for each instruction, which halves its cost."""
    mcu.pio = ()  # type: ignore[assignment]  # nothing here uses PIO
    # A debugger's hook, which any C function of two arguments can stand in for.
    mcu.core.bl_taken = operator.is_  # type: ignore[assignment]
    # The compiled core checks for an override at each access, and would bind the method anew.
    for access in ("read", "write"):
        for bits in (8, 16, 32):
            name = f"{access}_uint{bits}"
            setattr(mcu, name, getattr(mcu, name))


class _RingOscillator(BasePeripheral):
    """rp2040py's is a constant, which would make `os.urandom` one too."""

    def __init__(self, mcu: RP2040, randomness: random.Random) -> None:
        super().__init__(mcu, "ROSC")
        self._randomness = randomness

    def read_uint32(self, offset: int) -> int:
        return self._randomness.getrandbits(1) if offset == _RANDOM_BIT else 0xFFFFFFFF


class _SilentLogger:
    """rp2040py reports each access to the many registers that it does not model."""

    def debug(self, component_name: str, message: str) -> None:
        pass

    info = warning = debug

    def error(self, component_name: str, message: str) -> None:
        raise EmulatorError(f"{component_name}: {message}")
