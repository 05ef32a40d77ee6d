"""A whole board: the emulated RP2040, its flash, the panel and the touch chip."""

import random
from collections.abc import Callable, Mapping
from pathlib import Path

from minesweeper.config.reader import read as read_settings
from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_sim.chips.glass import PanelVariant
from minesweeper_sim.chips.rig import Rig
from minesweeper_sim.screenshot import Screenshot
from minesweeper_tools.build.bundle import build
from minesweeper_tools.emulator.rp2040 import EmulatorError, Rp2040
from minesweeper_tools.image import littlefs_image, stock_image

_PROMPT = b">>> "
_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
_NS_PER_CYCLE = 8


class EmulatedPico:
    """Time passes only inside the calls that run it, and one seed always gives one history."""

    def __init__(
        self,
        board: str | Path,
        files: Mapping[str, bytes] | None = None,
        config: str | bytes | None = None,
        variant: PanelVariant | None = None,
        seed: int = 1,
        *,
        flash: bytes | None = None,
        shortcuts: bool = True,
        touch_chip: str | None = None,
    ) -> None:
        """`files` is the whole file system, by default the build. `config` is config.txt's text.

        `flash` stands in for both MicroPython and the files. Without `shortcuts`, every SPI byte
        and every turn of a busy-wait is emulated: the same history, more slowly.
        """
        profile = profiles.load_profile(board)
        if profile["CHIP"] != "rp2040":
            raise UserError(f"only the RP2040 is emulated, and {board} has an {profile['CHIP']}")
        if flash is None:
            files = build(board) if files is None else files
            files = {path.lstrip("/"): content for path, content in files.items()}
            if config is not None:
                files["config.txt"] = config.encode() if isinstance(config, str) else config
            # The wires are where the firmware will take them to be.
            profile, _ = read_settings("config.txt", files.get("config.txt", b""), profile, True)
            flash = stock_image.flash_with(files)
        self._flash = flash
        self._shortcuts = shortcuts
        self._randomness = random.Random(seed)
        self._chip: Rp2040 | None = None
        self._earlier_ns = 0.0
        self._earlier_cycles = 0
        self._at_raw_prompt = False
        self.received = bytearray()
        self.rig = Rig(profile, lambda: self.now_us, variant, seed, touch_chip)
        self.panel = self.rig.panel
        self.touch = self.rig.touch

    @property
    def now_us(self) -> int:
        return int(self._now_ns() // 1000)

    @property
    def awake_us(self) -> int:
        """The part of `now_us` in which the core was not asleep."""
        cycles = self._earlier_cycles + (self._chip.rp2040.core.cycles if self._chip else 0)
        return cycles * _NS_PER_CYCLE // 1000

    @property
    def serial(self) -> str:
        """All that the board has printed."""
        return _as_text(self.received)

    @property
    def flash(self) -> bytes:
        return self._chip.flash if self._chip else self._flash

    def read_files(self) -> dict[str, bytes]:
        """The board's files as a power cut would leave them, by path without a leading slash."""
        return littlefs_image.unpack(self.flash[littlefs_image.START :])

    def screenshot(self, path: str | Path) -> None:
        """Saves what the panel shows, at full brightness, as a PNG file."""
        Path(path).write_bytes(Screenshot.of(self.panel).as_png())

    def power_on(self) -> None:
        """Switches on, or off and on again. Nothing happens until `run`."""
        self._halt()
        self.rig.power_cycle()
        self._start()

    def power_cut(self) -> None:
        """Only the flash survives."""
        self._halt()
        self.rig.power_cycle()
        self.panel.set_brightness(0.0)

    def run(self, ms: float) -> None:
        end_ns = self._now_ns() + ms * 1e6
        while self._now_ns() < end_ns:
            if self._chip is None:
                self._earlier_ns = end_ns
                return
            self._chip.run(end_ns - self._now_ns())
            if self._chip.reset_requested:
                self._chip.wiring.release_pins()
                self._halt()
                self._start()

    def run_until(self, condition: Callable[[], object], ms: float, step_ms: float = 1) -> bool:
        """Runs until `condition()` holds, but for at most `ms`. Returns whether it holds."""
        end_us = self.now_us + ms * 1000
        while not condition():
            if self.now_us >= end_us:
                return False
            self.run(step_ms)
        return True

    def wait_for(self, text: str, ms: float = 10_000) -> None:
        """Runs until the board prints `text`, from now on. It is an error if it does not."""
        if not self._prints(text.encode(), ms):
            raise self._failure(f"{text!r} was not printed within {ms} ms")

    def type(self, data: bytes) -> None:
        """Sends bytes to the serial port."""
        if self._chip is None:
            raise EmulatorError("the board is off")
        self._at_raw_prompt = False
        self._chip.usb.write(data)

    def ctrl_c(self) -> None:
        """Interrupts the firmware, and gives it up to a second to reach the REPL."""
        self.type(b"\x03")
        self._prints(_PROMPT, 1000)

    def exec(self, code: str, ms: float = 10_000) -> str:
        """Stops any program, runs `code` with the program's globals, and gives what it printed."""
        if not self._at_raw_prompt:
            self._enter_raw_repl()
        received, start = self.received, len(self.received)
        self.type(code.encode() + b"\x04")
        # The reply is "OK", the output, ^D, any traceback, ^D and the prompt.
        if not self.run_until(lambda: received.count(4, start) >= 2 and received[-1:] == b">", ms):
            raise self._failure(f"the code did not finish within {ms} ms")
        self._at_raw_prompt = True
        output, _, traceback = _as_text(received[start + 2 : -2]).rpartition("\x04")
        if traceback:
            raise EmulatorError(output + traceback)
        return output

    def _enter_raw_repl(self) -> None:
        for _ in range(10):  # a Ctrl-C that comes before main.py has started does not stop it
            self.type(b"\r\x03\r\x01")
            if self._prints(_RAW_PROMPT, 300):
                self.run(30)  # for the answers to any earlier tries
                return
        raise self._failure("Ctrl-C did not reach the REPL")

    def _prints(self, text: bytes, ms: float) -> bool:
        start = len(self.received)
        return self.run_until(lambda: self.received.find(text, start) >= 0, ms)

    def _failure(self, what: str) -> EmulatorError:
        return EmulatorError(f"{what}. The serial log ends:\n{self.serial[-2000:]}")

    def _start(self) -> None:
        self._chip = Rp2040(self._flash, self.rig, self.received, self._randomness, self._shortcuts)

    def _halt(self) -> None:
        if self._chip:
            self._flash = self._chip.flash
            self._earlier_ns += self._chip.clock.nanos
            self._earlier_cycles += self._chip.rp2040.core.cycles
            self._chip = None
            self._at_raw_prompt = False

    def _now_ns(self) -> float:
        return self._earlier_ns + (self._chip.clock.nanos if self._chip else 0)


def _as_text(output: bytearray) -> str:
    return output.decode(errors="replace").replace("\r\n", "\n")
