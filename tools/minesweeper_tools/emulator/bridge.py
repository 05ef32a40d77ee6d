"""A MicroPython in another process, joined to the fake chips through its serial console.

on_board/stand_ins.py is the other end. The board's clock is virtual and waits for the host, so a
run does not depend on how busy the computer is, and says nothing about speed.
"""

import os
import select
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from minesweeper_host.errors import UserError
from minesweeper_sim.chips.rig import Rig
from minesweeper_sim.chips.touch import Touch
from minesweeper_sim.screenshot import Screenshot
from minesweeper_tools.build.bundle import compile_module
from minesweeper_tools.emulator.rp2040 import EmulatorError

# The first line of a boot.py, so that what the rest of it takes can be counted.
WEIGH_THE_BARE_BOARD = "import gc; gc.collect(); bare_bytes = gc.mem_alloc()\n"

_ON_BOARD = Path(__file__).with_name("on_board")
_FRAME = b"\x10"
_PROMPT = b"\n>>> "
_PANIC = b"\nBacktrace:"
_SILENCE_SECONDS = 300  # only a board that has hung is silent for this long
_FINGER_STEP_MS = 5


def stand_ins(profile: Mapping[str, Any], pixels: bool) -> dict[str, bytes]:
    """The files to add to a board. Without `pixels`, the panel stays dark and runs are quicker."""
    if profile["TOUCH"] != "xpt2046" or profile["TOUCH_SPI"] == "soft":
        raise UserError("only an XPT2046 on a hardware SPI bus can be attached to this emulator")
    boot = f"import stand_ins\nstand_ins.install({profile['TOUCH_IRQ']}, {pixels})\n"
    return {"boot.py": boot.encode(), **compiled("stand_ins")}


def compiled(name: str, source: str = "") -> dict[str, bytes]:
    """A module, by default of on_board/, as a file. Compiling it there would take more heap."""
    source = source or (_ON_BOARD / f"{name}.py").read_text("utf-8")
    return {f"{name}.mpy": compile_module(f"{name}.py", source.encode(), "esp32", False)}


class BridgedBoard:
    """It is switched on when made. Use it in a `with` statement, which ends the process."""

    def __init__(
        self, profile: Mapping[str, Any], command: Sequence[str | Path], folder: Path
    ) -> None:
        self.now_us = 0
        self.received = bytearray()
        self.rig = Rig(profile, lambda: self.now_us)
        self.panel = self.rig.panel
        self.touch = self.rig.touch
        # The board answers the firmware's reads by itself, with what this twin would have said.
        self._twin = Rig(profile, lambda: self.now_us).touch
        self._unread = bytearray()
        self._clocking = (0, 0)
        self._is_waiting = False
        self._process = subprocess.Popen(
            command,
            cwd=folder,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._process:
            self._process.kill()

    @property
    def serial(self) -> str:
        """All that the board has printed."""
        return self.received.decode(errors="replace").replace("\r\n", "\n")

    def run(self, ms: float) -> None:
        """Runs for at least that long. It is an error if the program ends."""
        self._follow()
        end_us = self.now_us + round(ms * 1000)
        while self.now_us < end_us:
            started_us, contact, order = self.now_us, self.touch.contact(), self._touch_state()
            while self.now_us < end_us and self.touch.contact() == contact:
                self.now_us += 1000 * _FINGER_STEP_MS
            order.append((self.now_us - started_us) // 1000)
            self._type(" ".join(map(str, order)) + "\n")
            self._follow()

    def run_until(self, condition: Callable[[], object], ms: float, step_ms: float = 50) -> bool:
        """Runs until `condition()` holds, but for at most `ms`. Returns whether it holds."""
        end_us = self.now_us + ms * 1000
        while not condition():
            if self.now_us >= end_us:
                return False
            self.run(step_ms)
        return True

    def at_repl(self, keys: str) -> str:
        """Types Ctrl-C ("\\x03") or a line that ends in "\\r", and gives the answer."""
        start = len(self.received)
        self._type(keys)
        self._follow(to_the_prompt=True)
        return self.received[start:].decode(errors="replace").replace("\r\n", "\n")

    def screenshot(self, path: str | Path) -> None:
        Path(path).write_bytes(Screenshot.of(self.panel).as_png())

    def _touch_state(self) -> list[int]:
        twin, contact = self._twin, self.touch.contact()
        assert isinstance(twin, Touch) and isinstance(self.touch, Touch)
        twin.dead = self.touch.dead
        if contact:
            twin.press(contact[0], contact[1], pressure=contact[2])
        else:
            twin.release()
        commands = (bytes((0x80 | channel << 4, 0, 0)) for channel in range(8))
        replies = [int.from_bytes(twin.exchange(each, 1_000_000, 0)[1:]) for each in commands]
        return [int(twin.irq_level() != 0), *replies]

    def _type(self, text: str) -> None:
        assert self._process.stdin
        self._is_waiting = False
        self._process.stdin.write(text.encode())

    def _follow(self, to_the_prompt: bool = False) -> None:
        """Acts on what the board prints, until it waits for the host."""
        start = len(self.received)
        while not self._is_waiting:
            text, frame, _ = self._unread.partition(_FRAME)
            self.received += self._take(len(text))
            if frame:
                self._obey_frame()
            elif self.received.endswith(_PROMPT, start) and to_the_prompt:
                return
            elif self.received.endswith(_PROMPT, start) or _PANIC in self.received[-2000:]:
                raise self._failure("The firmware stopped")
            else:
                self._read_more()

    def _obey_frame(self) -> None:
        while b"\n" not in self._unread:
            self._read_more()
        _, kind, *numbers = self._take(self._unread.index(b"\n") + 1).split()
        ms, us, first, second = map(int, numbers)
        self.now_us = 1000 * ms + us
        if kind == b"P":
            self.rig.set_pin(first, second)
        elif kind == b"C":
            self._clocking = (first, second)
        elif kind == b"S":
            self.rig.bus(first).transfer(self._take(second), *self._clocking)
        else:
            self._is_waiting = True

    def _take(self, count: int) -> bytes:
        while len(self._unread) < count:
            self._read_more()
        taken = bytes(self._unread[:count])
        del self._unread[:count]
        return taken

    def _read_more(self) -> None:
        output = self._process.stdout
        assert output
        if not select.select([output], [], [], _SILENCE_SECONDS)[0]:
            raise self._failure("The board hung")
        if not (data := os.read(output.fileno(), 1 << 16)):
            raise self._failure("The firmware stopped")
        self._unread += data

    def _failure(self, what: str) -> EmulatorError:
        return EmulatorError(f"{what}. The serial log ends:\n{self.serial[-2000:]}")
