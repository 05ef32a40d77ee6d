"""Which Python a board runs, and whether the game can run under it."""

from typing import NamedTuple

from minesweeper_host.errors import UserError
from minesweeper_tools.build.bundle import MPY_VERSION
from minesweeper_tools.device.chips import OLDEST_MICROPYTHON, chip_called, dotted, wrong_chip
from minesweeper_tools.device.remote_board import NeedsMicroPython, RemoteBoard


class Runtime(NamedTuple):
    name: str
    version: tuple[int, ...]
    mpy: int
    machine: str

    @property
    def chip(self) -> str:
        """As a profile would name it. `machine` is like "Raspberry Pi Pico with RP2040"."""
        return chip_called(self.machine.rpartition(" with ")[2])


def read_runtime(board: RemoteBoard) -> Runtime:
    facts = "it.name, it.version[:3], getattr(it, '_mpy', 0), os.uname().machine"
    return Runtime(*board.evaluate(f"(lambda it: ({facts}))(sys.implementation)"))


def check_runtime(runtime: Runtime, chip: str) -> None:
    if runtime.chip.removesuffix("-riscv") != chip:
        raise UserError(wrong_chip(chip, f"is a {runtime.machine}"))
    found = f"the board runs {runtime.name} {dotted(runtime.version)}"
    if runtime.chip != chip:
        raise NeedsMicroPython(f"{found} for RISC-V, and the game needs the one for Arm.")
    if runtime.name != "micropython" or runtime.version < OLDEST_MICROPYTHON:
        raise NeedsMicroPython(
            f"{found}, and the game needs MicroPython {dotted(OLDEST_MICROPYTHON)} or later."
        )
    if f"{runtime.mpy & 0xFF}.{runtime.mpy >> 8 & 0x3}" != MPY_VERSION:
        raise NeedsMicroPython(
            f"{found}, which cannot load this build's .mpy files (format {MPY_VERSION})."
        )
