"""The real firmware on fake chips, in virtual time.

    simulator = Simulator("pico-restouch", config="DEBUG=1")
    simulator.power_on()
    simulator.run(1000)
    simulator.touch.tap(160, 120)
    simulator.run(200)
    simulator.screenshot("screen.png")

The firmware runs in a greenlet, and only inside `run`, so a test and the firmware take turns and
every run repeats exactly. Computing takes no virtual time; waits, polls, SPI and flash writes do.
"""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from greenlet import getcurrent, greenlet

from minesweeper.config import reader as config_parser
from minesweeper_host import profiles
from minesweeper_sim.chips.glass import PanelVariant
from minesweeper_sim.chips.noise import Noise
from minesweeper_sim.chips.rig import Rig
from minesweeper_sim.fakes import painted_strips
from minesweeper_sim.fakes.bluetooth_ram import BluetoothRam
from minesweeper_sim.fakes.board import Board
from minesweeper_sim.fakes.clock import Clock, PowerCut
from minesweeper_sim.fakes.flash import Flash
from minesweeper_sim.fakes.interpreter import PACKAGE, Interpreter, Patches
from minesweeper_sim.fakes.runtime import modules_for
from minesweeper_sim.screenshot import Screenshot

_INTERRUPT_MS = 1000  # long enough for the worst flash stall and some tidying up
_SOFT_RESET_MS = 100
_BATTERY_STEP_US = 20_000


class Simulator:
    """A board, switched off until `power_on`.

    board: a profile's name or path.
    config: the contents of config.txt. The wiring follows its valid lines.
    variant: the panel that is really fitted; by default, the one the profile describes.
    touch_chip: likewise, such as "cst3530" on a board whose profile says cst328.
    flash: a flash to take over, with the saves on it.
    ticks_start: what `ticks_ms` reads at each power-on.
    seed: for `os.urandom` and the touch chip's noise.
    sources: text to run in place of firmware modules, by name: "main", "minesweeper.hw.panel".
    patches: functions that are given a firmware module, by name, each time that it has loaded.
    """

    def __init__(
        self,
        board: profiles.FilePath = "pico-ili9341",
        config: str | bytes | None = None,
        variant: PanelVariant | None = None,
        flash: Flash | None = None,
        ticks_start: int = 0,
        version: tuple[int, int, int] = (1, 25, 0),
        seed: int = 1,
        sources: Mapping[str, str] | None = None,
        patches: Patches | None = None,
        touch_chip: str | None = None,
    ) -> None:
        self._firmware: greenlet | None = None
        config = config.encode() if isinstance(config, str) else config
        self.profile = _wiring(board, config)
        self.ticks_start = ticks_start
        self.version = version
        self.sources = dict(sources or {})
        self.patches = dict(patches or {})
        self.clock = Clock()
        self.rig = Rig(self.profile, self.clock.read, variant, seed, touch_chip)
        self.panel = self.rig.panel
        self.touch = self.rig.touch
        self.flash = Flash() if flash is None else flash
        self.board = Board(self.rig, self.clock, version)
        self.speaker = self.board.speaker
        self.bluetooth_ram = BluetoothRam()
        self.free_heap = 100_000  # what `gc.mem_free` says, from the next start on
        self.powered = False
        self.modules: dict[str, Any] = {}
        self.error: BaseException | None = None  # what ended main.py, if it ended badly
        self._entropy = Noise(seed)
        self._serial: list[str] = []
        _install(self.flash, board, config)

    @property
    def now_us(self) -> int:
        """Virtual time since the simulator was made. Power cuts do not restart it."""
        return self.clock.now_us

    @property
    def running(self) -> bool:
        """Whether main.py has yet to end."""
        return self._firmware is not None and not self._firmware.dead

    @property
    def serial(self) -> str:
        """Everything printed so far."""
        self._serial[:] = ["".join(self._serial)]
        return self._serial[0]

    def power_on(self) -> None:
        """Switch on, or off and on again. Nothing happens until `run`."""
        self.power_cut()
        self.powered = True
        _install_art(self.flash)
        self.rig.power_cycle()
        self.board = Board(self.rig, self.clock, self.version, self.ticks_start)
        self.board.speaker = self.speaker
        self._boot()

    def run(self, ms: float) -> None:
        """Let exactly this much virtual time pass. A ChipFault is raised here."""
        end_us = self.now_us + round(ms * 1000)
        battery = self.rig.battery
        while not battery.is_on_usb and self.now_us < end_us:
            if battery.has_power() and not self.powered:
                self.power_on()
            elif self.powered and not battery.has_power():
                self.power_cut()
            self._run_to(min(end_us, self.now_us + _BATTERY_STEP_US))
        self._run_to(end_us)

    def _run_to(self, end_us: int) -> None:
        if self._firmware is not None and not self._firmware.dead:
            self._firmware.parent = getcurrent()
            self.clock.call_at(end_us, _pause)
            try:
                self.error = self._firmware.switch()
            finally:
                self.clock.cancel(_pause)
        if not self.running:
            self.clock.advance(end_us - self.now_us, False)

    def run_until(self, condition: Callable[[], object], ms: float, step_ms: float = 1) -> bool:
        """Run until `condition()` holds, but for at most `ms`. Returns whether it holds."""
        end_us = self.now_us + ms * 1000
        while not condition():
            if self.now_us >= end_us:
                return False
            self.run(step_ms)
        return True

    def power_cut(self) -> None:
        """Stop dead, wherever the firmware is: even in the middle of a flash write."""
        self._kill()
        self.powered = False
        self.board.stop_pwm()
        self.rig.power_cycle()
        self.panel.set_brightness(0.0)

    def ctrl_c(self) -> None:
        """Interrupt the firmware, and give it up to a second to reach the REPL."""
        if self.running:
            self.clock.interrupt()
            self.run_until(lambda: not self.running, _INTERRUPT_MS)

    def soft_reset(self) -> None:
        """Ctrl-C, then Ctrl-D: main.py starts again, and the chips and pins stay as they were."""
        self.ctrl_c()
        if self.running or not self.powered:
            raise RuntimeError("a soft reset needs the REPL, and the board is not at it")
        self.board.soft_reset()
        self.run(_SOFT_RESET_MS)
        self.clock.restart()
        self._boot()

    def screenshot(self, path: profiles.FilePath) -> None:
        """Save what the panel shows, at full brightness, as a PNG file."""
        Path(path).write_bytes(Screenshot.of(self.panel).as_png())

    def _boot(self) -> None:
        self.modules = {}
        self.error = None
        fakes = modules_for(
            self.board, self.flash, self._entropy, self._serial.append, self.modules
        )
        fakes["gc"].free = self.free_heap
        if self.board.chip == "esp32":
            self.bluetooth_ram.lent.clear()
            fakes["esp32"] = fakes["bluetooth"] = self.bluetooth_ram
        patches = dict(self.patches)
        if not any(name.startswith("minesweeper.gfx") for name in (*patches, *self.sources)):
            patches[painted_strips.MODULE] = painted_strips.remember
        interpreter = Interpreter(fakes, self.sources, patches)
        print_exception = fakes["sys"].print_exception
        clock, earlier_interrupts = self.clock, self.clock.interrupts

        # This must not refer to the simulator, or a paused one could never be collected.
        def run_main() -> BaseException | None:
            try:
                interpreter.run_main()
            except SystemExit:
                pass
            except (Exception, KeyboardInterrupt) as error:
                if isinstance(error, KeyboardInterrupt) and clock.interrupts == earlier_interrupts:
                    raise  # a real Ctrl-C, meant for the host
                print_exception(error)
                return error
            return None

        self._firmware = greenlet(run_main)

    def _kill(self) -> None:
        firmware, self._firmware = self._firmware, None
        self.clock.halt()
        if firmware:  # started, and not yet ended
            firmware.parent = getcurrent()
            with suppress(PowerCut):
                firmware.throw(PowerCut)
        self.clock.restart()

    def __enter__(self) -> Self:
        self.power_on()
        return self

    def __exit__(self, *details: object) -> None:
        self.power_cut()

    def __del__(self) -> None:
        # Otherwise greenlet would unwind the firmware with its pins and flash still working.
        if self._firmware and not sys.is_finalizing():
            self._kill()


def _pause() -> None:
    parent = getcurrent().parent
    assert parent is not None
    parent.switch()


def _wiring(board: profiles.FilePath, config: bytes | None) -> profiles.Values:
    """The profile as the firmware will see it, which ignores the bad lines of config.txt."""
    values = profiles.load_profile(board)
    values["MINE_COUNT"] = None  # it was filled in to suit a size that config.txt may change
    values, _ = config_parser.read("config.txt", config or b"", values, True)
    return config_parser.complete(values)


def _install(flash: Flash, board: profiles.FilePath, config: bytes | None) -> None:
    flash.put("/board.txt", profiles.read_config(profiles.profile_path(board)))
    chip = profiles.load_profile(board)["CHIP"]
    flash.put("/minesweeper/build.txt", f"{chip} source 6.3\n".encode())
    if config is not None:
        flash.put("/config.txt", config)
    _install_art(flash)


def _install_art(flash: Flash) -> None:
    """At every power-on, as the sources are read."""
    for path in (PACKAGE / "art").glob("*.bin"):
        flash.put(f"/minesweeper/art/{path.name}", path.read_bytes())
