"""The wiring of a board: a panel and a touch chip, reached by GPIO number.

A port (the fake `machine`, or the emulator) reports what its pins do, and the rig does the rest:

    rig.set_pin(gpio, level)     0, 1, or None when the pin stops driving
    rig.set_duty(gpio, duty)     PWM, from 0.0 to 1.0
    rig.read_pin(gpio)           0 or 1, or None if no chip drives it
    bus = rig.bus(sck_gpio)
    bus.busy = True              while bits are on the wire
    bus.transfer(data, hz, mode) or bus.transfer_byte(byte, hz, mode), once they have arrived
    rig.i2c_chip(sda, scl)       the chip on those wires, or None
"""

from minesweeper_sim.chips.battery import Battery
from minesweeper_sim.chips.capacitive import CapacitiveChip
from minesweeper_sim.chips.cst328 import Cst328, Cst3530
from minesweeper_sim.chips.cst816 import Cst816
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.film import CYD_FILM, WAVESHARE_FILM, Film
from minesweeper_sim.chips.ft6x36 import Ft6x36
from minesweeper_sim.chips.glass import MY, PanelVariant
from minesweeper_sim.chips.gt911 import Gt911
from minesweeper_sim.chips.panel import Panel
from minesweeper_sim.chips.touch import Touch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any

CAPACITIVE_CHIPS = {
    "ft6x36": Ft6x36,
    "cst816": Cst816,
    "cst328": Cst328,
    "cst3530": Cst3530,
    "gt911": Gt911,
}


class Bus:
    """The chips that share one clock wire."""

    def __init__(self, levels: "dict[int, int | None]", keep_high: "tuple[int, ...]") -> None:
        self.busy = False
        self.chips: dict[int, Panel | Touch] = {}  # by chip-select pin
        self.mosi: int | None = None
        self.miso: int | None = None
        self._levels = levels
        self._keep_high = keep_high
        self._listener: Panel | Touch | None = None

    def transfer(self, data: bytes, hz: int, mode: int) -> "bytes | None":
        """Returns the reply, or None if nothing drove MISO."""
        chip = self._listener or self._find_listener()
        return chip.exchange(data, hz, mode) if chip else None

    def transfer_byte(self, byte: int, hz: int, mode: int) -> int:
        chip = self._listener or self._find_listener()
        return chip.exchange_byte(byte, hz, mode) if chip else 0

    def disturb_clock(self, cause: str) -> None:
        """SCK moved with no data behind it, which a selected chip would count as a bit."""
        for select, chip in self.chips.items():
            if self._levels.get(select) == 0:
                raise ChipFault(f"{cause} while {chip.name} was selected")

    def forget_listener(self) -> None:
        self._listener = None

    def _find_listener(self) -> "Panel | Touch | None":
        for gpio in self._keep_high:
            if self._levels.get(gpio) != 1:
                raise ChipFault(f"SPI traffic while KEEP_HIGH pin {gpio} was low or floating")
        listener = None
        for select, chip in self.chips.items():
            level = self._levels.get(select)
            if level is None:
                raise ChipFault(f"SPI traffic while the CS of {chip.name} was floating")
            if level == 0:
                if listener:
                    raise ChipFault("two chips were selected on one bus")
                listener = chip
        self._listener = listener
        return listener


class Rig:
    """`variant` and `touch_chip` are what is really fitted: by default, what the profile says."""

    def __init__(
        self,
        profile: "Mapping[str, Any]",
        now_us: "Callable[[], int]",
        variant: "PanelVariant | None" = None,
        seed: int = 1,
        touch_chip: "str | None" = None,
    ) -> None:
        self.profile = profile
        self.panel = Panel(variant or PanelVariant.of(profile), now_us)
        self.panel.answers = profile.get("PANEL_MISO") is not None
        self.touch = self._fit_touch(touch_chip or profile["TOUCH"], now_us, seed)
        self.levels: dict[int, int | None] = {}
        self._dc = profile["PANEL_DC"]
        self._rst = profile.get("PANEL_RST")
        self._led = profile.get("PANEL_LED")
        self._te = profile.get("PANEL_TE")
        self._irq = profile.get("TOUCH_IRQ")
        self._touch_rst = profile.get("TOUCH_RST")
        self._latch = profile.get("POWER_LATCH")
        self._key = profile.get("POWER_KEY")
        self.battery = Battery(now_us)
        self._keep_high = tuple(profile.get("KEEP_HIGH") or ())
        self._buses: dict[int, Bus] = {}
        self._selects: dict[int, Bus] = {}
        self._panel_bus = self._connect(self.panel, "PANEL")
        if isinstance(self.touch, Touch):
            self._connect(self.touch, "TOUCH")
        self.power_cycle()

    def _fit_touch(
        self, name: str, now_us: "Callable[[], int]", seed: int
    ) -> "Touch | CapacitiveChip":
        profile, variant = self.profile, self.panel.variant
        if name in CAPACITIVE_CHIPS:
            chip = CAPACITIVE_CHIPS[name](variant.size, now_us, seed)
            chip.turned = bool(variant.madctl & MY)  # it is bonded to the glass
            return chip
        waveshare = profile["PANEL"] == "st7789" and profile["CHIP"].startswith("rp2")
        film = WAVESHARE_FILM if waveshare else CYD_FILM
        return Touch(Film(film.across, film.down, size=variant.size), now_us, seed)

    def _connect(self, chip: "Panel | Touch", prefix: str) -> Bus:
        bus = self.bus(self.profile[prefix + "_SCK"])
        select = self.profile[prefix + "_CS"]
        bus.chips[select] = chip
        bus.mosi = self.profile[prefix + "_MOSI"]
        bus.miso = self.profile.get(prefix + "_MISO")
        self._selects[select] = bus
        return bus

    def power_cycle(self) -> None:
        """Every pin floats and both chips forget everything. The finger stays where it is."""
        self.levels.clear()
        self.battery.set_latch(None)
        for bus in self._buses.values():
            bus.busy = False
            bus.forget_listener()
        self.touch.power_cycle()
        self.panel.power_cycle()
        if self._rst is not None:
            self.panel.set_reset(None)
        if self._led is None:
            self.panel.set_brightness(1.0)  # wired straight to the supply

    def bus(self, sck: int) -> Bus:
        """The bus on a clock pin. If no chip is wired there, its bytes go nowhere."""
        if sck not in self._buses:
            self._buses[sck] = Bus(self.levels, self._keep_high)
        return self._buses[sck]

    def i2c_chip(self, sda: int, scl: int) -> "CapacitiveChip | None":
        wired = (sda, scl) == (self.profile["TOUCH_SDA"], self.profile["TOUCH_SCL"])
        return self.touch if wired and isinstance(self.touch, CapacitiveChip) else None

    def set_pin(self, gpio: int, level: "int | None") -> None:
        if gpio == self._led:
            self.panel.set_brightness(1.0 if level else 0.0)
        if self.levels.get(gpio) == level:
            return
        self.levels[gpio] = level
        if gpio == self._dc:
            if self._panel_bus.busy and self.levels.get(self.profile["PANEL_CS"]) == 0:
                raise ChipFault("D/C moved while a byte was on the wire; wait for BSY to clear")
            self.panel.data_mode = level
        elif gpio in self._selects:
            bus = self._selects[gpio]
            chip = bus.chips[gpio]
            if bus.busy:
                moved = f"the CS of {chip.name} moved while a byte was on the wire"
                raise ChipFault(moved + "; wait for BSY to clear")
            bus.forget_listener()
            chip.select(level == 0)
        elif gpio == self._rst:
            self.panel.set_reset(level)
        elif gpio == self._touch_rst and isinstance(self.touch, CapacitiveChip):
            self.touch.set_reset(level)
        elif gpio == self._latch:
            self.battery.set_latch(level)
        elif gpio == self._key:
            self.battery.drive_key_pin(level)
        elif gpio in self._keep_high:
            for bus in self._buses.values():
                bus.forget_listener()

    def set_duty(self, gpio: int, duty: float) -> None:
        if gpio == self._led:
            self.panel.set_brightness(duty)

    def read_pin(self, gpio: int) -> "int | None":
        if gpio == self._irq and isinstance(self.touch, Touch):
            return self.touch.irq_level()
        if gpio == self._key:
            return self.battery.key_level()
        if gpio == self._te:
            return self.panel.tearing_level()
        return None
