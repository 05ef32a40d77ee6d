"""The rest of what a board's MicroPython offers (os, gc, sys), and the whole set of fakes."""

import sys

from minesweeper_sim.fakes.flash import FileSystem
from minesweeper_sim.fakes.machine import Machine
from minesweeper_sim.fakes.rp2 import Rp2

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from minesweeper_sim.chips.noise import Noise
    from minesweeper_sim.fakes.board import Board
    from minesweeper_sim.fakes.clock import Clock
    from minesweeper_sim.fakes.flash import Flash

# Each chip's name for itself, and the number of its native code in a .mpy file.
_CHIPS = {
    "rp2040": ("Raspberry Pi Pico with RP2040", 4),
    "rp2350": ("Raspberry Pi Pico2 with RP2350", 7),
    "esp32": ("Generic ESP32 module with ESP32", 10),
    "esp32s3": ("Generic ESP32S3 module with ESP32S3", 10),
}
_MPY_6_3 = 6 | 3 << 8


class Os(FileSystem):
    def __init__(self, board: "Board", flash: "Flash", entropy: "Noise") -> None:
        super().__init__(flash, board.clock)
        self.urandom = entropy.take


class Gc:
    """The host's heap says nothing about a board's, so the figures are constants."""

    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self.free = 100_000
        self.bytes_a_collection = -1

    def collect(self) -> None:
        self._clock.advance(7000, False)  # as on a Pico with the game loaded

    def threshold(self, amount: int) -> None:
        self.bytes_a_collection = amount

    def mem_free(self) -> int:
        return self.free

    def mem_alloc(self) -> int:
        return 146_000


class NoThreads:
    """`_thread` on a board with no room for another stack, so that every run repeats exactly."""

    def allocate_lock(self) -> object:
        return object()

    def start_new_thread(self, function: object, arguments: object) -> int:
        raise OSError("can't create thread")


class Implementation:
    def __init__(self, board: "Board") -> None:
        self.name = "micropython"
        self.version = (board.version[0], board.version[1], board.version[2], "")
        self._machine, architecture = _CHIPS[board.chip]
        self._mpy = _MPY_6_3 | architecture << 10


class Console:
    """`sys.stdout`, and `print`."""

    def __init__(self, clock: "Clock", on_text: "Callable[[str], None]") -> None:
        self._clock = clock
        self._on_text = on_text

    def write(self, text: str) -> int:
        self._clock.advance(0, False)  # nothing comes out once the power is cut
        self._on_text(text)
        return len(text)

    def print(self, *values: object, sep: str = " ", end: str = "\n", file: "Any" = None) -> None:
        (file or self).write(sep.join([str(value) for value in values]) + end)


class Sys:
    def __init__(self, board: "Board", console: Console, modules: "dict[str, Any]") -> None:
        self.platform = "rp2" if board.is_rp2 else "esp32"
        self.implementation = Implementation(board)
        self.modules = modules
        self.path = ["", ".frozen", "/lib"]
        self.stdout = self.stderr = console
        self.exit = sys.exit

    def print_exception(self, error: BaseException, file: "Any" = None) -> None:
        (file or self.stdout).write(_traceback(error))


def _traceback(error: BaseException) -> str:
    if hasattr(sys, "print_exception"):
        import io

        text = io.StringIO()
        sys.print_exception(error, text)
        return text.getvalue()
    import traceback

    # MicroPython's layout: no source lines, and no chain of causes.
    lines = ["Traceback (most recent call last):"]
    for frame, line in traceback.walk_tb(error.__traceback__):
        if not frame.f_globals["__name__"].startswith("minesweeper_sim"):
            code = frame.f_code
            lines.append(f'  File "{code.co_filename}", line {line}, in {code.co_name}')
    return "\n".join(lines) + f"\n{type(error).__name__}: {error}\n"


def modules_for(
    board: "Board",
    flash: "Flash",
    entropy: "Noise",
    on_text: "Callable[[str], None]",
    loaded: "dict[str, Any]",
) -> "dict[str, Any]":
    """Every fake module by name. `loaded` becomes `sys.modules`.

    The built-ins `open` and `print` are `["os"].open` and `["sys"].stdout.print`.
    """
    modules = {
        "_thread": NoThreads(),
        "gc": Gc(board.clock),
        "machine": Machine(board),
        "os": Os(board, flash, entropy),
        "sys": Sys(board, Console(board.clock, on_text), loaded),
        "time": board.time,
    }
    if board.is_rp2:
        modules["rp2"] = Rp2(board)
    return modules
