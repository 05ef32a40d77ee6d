"""A microcontroller's clocks and pins, which its peripherals are built on."""

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.noise import Noise
from minesweeper_sim.fakes.clock import Clock, Time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from minesweeper_sim.chips.rig import Rig

# What a pin is doing.
INPUT = 0
OUTPUT = 1
PERIPHERAL = 2

USB_CLOCK_HZ = 48_000_000
_BOOT_HZ = {"rp2040": 125_000_000, "rp2350": 150_000_000}
_ESP32_BOOT_HZ = 160_000_000
ESP32_BUS_HZ = 80_000_000
_PIN_COUNTS = {"rp2040": 30, "rp2350": 30, "esp32": 40, "esp32s3": 49}
_RADIO_PINS = (23, 24, 25, 29)


class Pins:
    """`speaker` gains (time in us, frequency, duty_u16) at each change of that pin's PWM."""

    def __init__(
        self,
        rig: "Rig",
        clock: Clock,
        version: "tuple[int, int, int]" = (1, 25, 0),
        ticks_start: int = 0,
    ) -> None:
        self.rig = rig
        self.clock = clock
        self.version = version
        self.time = Time(clock, ticks_start)
        self.chip: str = rig.profile["CHIP"]
        self.is_rp2 = self.chip in _BOOT_HZ
        self.cpu_hz = _BOOT_HZ.get(self.chip, _ESP32_BOOT_HZ)
        self.peripheral_hz = self.cpu_hz if version < (1, 24, 0) else USB_CLOCK_HZ
        self.speaker: list[tuple[int, int, int]] = []
        self.roles: dict[int, int] = {}
        self.latches: dict[int, int] = {}
        self.pulls: dict[int, int | None] = {}
        self.pwm: dict[int, tuple[int, int]] = {}  # frequency and duty, by pin
        self._floating = Noise(36)

    def gpio_of(self, pin: object) -> int:
        """The number of a pin given as a `Pin` or as a number."""
        gpio = getattr(pin, "_gpio", pin)
        if not isinstance(gpio, int) or not 0 <= gpio < _PIN_COUNTS[self.chip]:
            raise ValueError("invalid pin")
        if self.is_rp2 and self.rig.profile.get("RADIO") and gpio in _RADIO_PINS:
            raise ChipFault(f"pin {gpio} is wired to the radio")
        return gpio

    def is_input_only(self, gpio: int) -> bool:
        return self.chip == "esp32" and gpio >= 34

    def check_bus_clock(self) -> None:
        if not self.is_rp2 and self.cpu_hz < ESP32_BUS_HZ:
            raise ChipFault("below 80 MHz, an ESP32's buses and serial port lose their clock")

    def set_role(self, gpio: int, role: int) -> None:
        if role != INPUT and self.is_input_only(gpio):
            raise ValueError("pin can only be input")
        self.roles[gpio] = role
        self.rig.set_pin(gpio, self.latches.get(gpio, 0) if role == OUTPUT else None)

    def write_pin(self, gpio: int, level: int) -> None:
        self.latches[gpio] = level
        if self.roles.get(gpio) == OUTPUT:
            self.rig.set_pin(gpio, level)

    def read_pin(self, gpio: int) -> int:
        if self.roles.get(gpio) == OUTPUT:
            return self.latches.get(gpio, 0)
        level = self.rig.read_pin(gpio)
        if level is None and not self.is_input_only(gpio):  # those have no pull resistors
            level = self.pulls.get(gpio)
        return self._floating.below(2) if level is None else level

    def set_pwm(self, gpio: int, frequency: int, duty: int) -> None:
        changed = self.pwm.get(gpio) != (frequency, duty)
        self.pwm[gpio] = (frequency, duty)
        if self.roles.get(gpio) == PERIPHERAL:
            self.rig.set_duty(gpio, duty / 65535)
            if changed and gpio == self.rig.profile.get("SPEAKER"):
                self.speaker.append((self.clock.now_us, frequency, duty))

    def stop_pwm(self) -> None:
        for gpio, (frequency, _) in list(self.pwm.items()):
            self.set_pwm(gpio, frequency, 0)
