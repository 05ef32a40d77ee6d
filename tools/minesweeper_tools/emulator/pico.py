"""A whole board: the emulated RP2040, its flash, the panel and the touch chip."""

import random
from collections.abc import Callable, Mapping
from pathlib import Path

from minesweeper.store.config import read as read_settings
from minesweeper_sim import profiles
from minesweeper_sim.chips.glass import PanelVariant
from minesweeper_sim.chips.rig import Rig
from minesweeper_sim.errors import UserError
from minesweeper_tools import littlefs_image, stock_image
from minesweeper_tools.build import build
from minesweeper_tools.emulator.rp2040 import EmulatorError, Rp2040

_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"
_NS_PER_CYCLE = 8


class EmulatedPico:
    """Time passes only inside the calls that run it, and one seed always gives one history."""

    def __init__(
        self,
        board: str | Path,
        files: Mapping[str, bytes] | None = None,
        config: str | None = None,
        variant: PanelVariant | None = None,
        seed: int = 1,
        *,
        flash: bytes | None = None,
        shortcuts: bool = True,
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
                files["config.txt"] = config.encode()
            # The wires are where the firmware will take them to be.
            profile, _ = read_settings("config.txt", files.get("config.txt", b""), profile, True)
            flash = bytes(stock_image.load()[: littlefs_image.START]) + littlefs_image.pack(files)
        self._flash = flash
        self._shortcuts = shortcuts
        self._randomness = random.Random(seed)
        self._chip: Rp2040 | None = None
        self._earlier_ns = 0.0
        self._earlier_cycles = 0
        self._at_raw_prompt = False
        self.received = bytearray()
        self.rig = Rig(profile, lambda: self.now_us, variant, seed)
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
        return self.received.decode(errors="replace").replace("\r\n", "\n")

    @property
    def flash(self) -> bytes:
        return self._chip.flash if self._chip else self._flash

    def read_files(self) -> dict[str, bytes]:
        """The board's files as a power cut would leave them, by path without a leading slash."""
        return littlefs_image.unpack(self.flash[littlefs_image.START :])

    def screenshot(self, path: str | Path) -> None:
        import os

        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        import pygame

        pygame.image.save(pygame.image.frombytes(self.panel.picture(), (320, 240), "RGB"), path)

    def power_on(self) -> None:
        if self._chip is None:
            self.rig.power_cycle()
            self._start()

    def power_cut(self) -> None:
        """Only the flash survives."""
        self._halt()
        self.rig.power_cycle()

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

    def run_until(self, goal: str | Callable[[], object], timeout_ms: int = 10_000) -> None:
        """Runs until a function returns true, or until the board prints that text from now on."""
        start = len(self.received)
        for _ in range(timeout_ms):
            if goal() if callable(goal) else self.received.find(goal.encode(), start) >= 0:
                return
            self.run(1)
        raise EmulatorError(f"no {goal!r} in {timeout_ms} ms. Serial ends:\n{self.serial[-2000:]}")

    def type(self, data: bytes) -> None:
        """Sends bytes to the serial port."""
        if self._chip is None:
            raise EmulatorError("the board is off")
        self._at_raw_prompt = False
        self._chip.usb.write(data)

    def ctrl_c(self) -> None:
        self.type(b"\x03")

    def exec(self, code: str, timeout_ms: int = 10_000) -> str:
        """Stops any program, runs `code` with the program's globals, and gives what it printed."""
        if not self._at_raw_prompt:
            self._enter_raw_repl()
        start = len(self.received)
        self.type(code.encode() + b"\x04")
        self.run_until(
            lambda: self.received.endswith(b"\x04>") and self.received.count(4, start) >= 2,
            timeout_ms,
        )
        self._at_raw_prompt = True
        reply = self.received[start + len(b"OK") : -len(b"\x04>")].decode(errors="replace")
        output, _, traceback = reply.replace("\r\n", "\n").rpartition("\x04")
        if traceback:
            raise EmulatorError(output + traceback)
        return output

    def _enter_raw_repl(self) -> None:
        start = len(self.received)
        for _ in range(20):  # a Ctrl-C that comes before main.py has started does not stop it
            self.type(b"\r\x03\r\x01")
            for _ in range(100):
                self.run(2)
                if self.received.find(_RAW_PROMPT, start) >= 0:
                    self.run(10)  # for the answers to any earlier tries
                    return
        raise EmulatorError(f"Ctrl-C did not reach the REPL. Serial ends:\n{self.serial[-2000:]}")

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
