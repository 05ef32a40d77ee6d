"""Opens the clocks, buses and pins that a profile names. It is needed only at start-up."""

import machine
from machine import I2C, PWM, SPI, Pin, SoftSPI

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from minesweeper.hw.dma import DmaLink
    from minesweeper.hw.link import BlockingLink
    from minesweeper.hw.power import Power
    from minesweeper.hw.sender import ThreadLink
    from minesweeper.hw.speaker import Speaker
    from minesweeper.hw.touch import Touch

_USB_CLOCK = const(48_000_000)
_BACKLIGHT_HZ = const(20_000)  # above hearing
_I2C_HZ = const(400_000)
_SOFT_SPI_HZ = const(500_000)  # asked for more, an ESP32 drops its delays and overruns the chip


class Wiring:
    """Each driver is imported where it is made, so a board loads only its own."""

    def __init__(self, config: "dict[str, Any]") -> None:
        self._config = config
        self.is_esp32 = config["CHIP"].startswith("esp32")
        if not self.is_esp32:
            _choose_rp2_clock(config["PANEL_CLOCK"])
        # Buses come before pins: older MicroPython claims a default MISO pin even when given
        # none, and setting that pin up afterwards takes it back.
        self._shared = config["PANEL_SPI"] == config["TOUCH_SPI"]
        miso = config["TOUCH_MISO" if self._shared else "PANEL_MISO"]
        self.panel_spi = self._touch_spi = self._spi("PANEL", miso)
        if config["TOUCH"] == "xpt2046" and not self._shared:
            self._touch_spi = self._spi("TOUCH", config["TOUCH_MISO"])
        for level, key in enumerate(("KEEP_LOW", "KEEP_HIGH")):
            for number in config[key]:
                Pin(number, Pin.OUT, value=level)

    def touch(self, take_bus: "Callable[[bool], None]") -> "Touch":
        """`take_bus` sets up the panel's bus for the touch chip, or for the panel again."""
        config = self._config
        if config["TOUCH"] == "xpt2046":
            from minesweeper.hw.xpt2046 import Xpt2046

            return Xpt2046(
                self._touch_spi,
                self.output("TOUCH_CS"),
                self.input("TOUCH_IRQ"),
                take_bus if self._shared else None,
                config["TOUCH_OHMS"],
            )
        sda, scl = Pin(config["TOUCH_SDA"]), Pin(config["TOUCH_SCL"])
        i2c = I2C(config["TOUCH_I2C"], sda=sda, scl=scl, freq=_I2C_HZ)
        module = __import__("minesweeper.hw." + config["TOUCH"], None, None, ("Driver",))
        driver: Touch = module.Driver(i2c, self.output("TOUCH_RST"))
        return driver

    def link(self) -> "DmaLink | ThreadLink | BlockingLink":
        if self.is_esp32:
            from minesweeper.hw import link

            blocking = link.BlockingLink(self.panel_spi)
            if self._config["PANEL_THREAD"]:
                try:
                    from minesweeper.hw import sender

                    return sender.ThreadLink(blocking)
                except (ImportError, OSError):  # a build without threads, or no room for a stack
                    pass
            return blocking
        from minesweeper.hw import dma

        return dma.DmaLink(self.panel_spi, self._config["CHIP"], self._config["PANEL_SPI"])

    def backlight(self) -> "PWM | None":
        number = self._config["PANEL_LED"]
        return None if number is None else PWM(Pin(number), freq=_BACKLIGHT_HZ, duty_u16=0)

    def speaker(self) -> "Speaker | None":
        if self._config["SPEAKER"] is None:
            return None
        from minesweeper.hw import speaker

        return speaker.Speaker(self._config["SPEAKER"])

    def power(self) -> "Power | None":
        if self._config["POWER_LATCH"] is None:
            return None
        from minesweeper.hw import power

        return power.Power(self.output("POWER_LATCH"), self.input("POWER_KEY"))

    def output(self, key: str) -> "Any":
        number = self._config[key]
        return None if number is None else Pin(number, Pin.OUT, value=1)

    def input(self, key: str) -> "Pin | None":
        number = self._config[key]
        if number is None:
            return None
        if self._config["CHIP"] == "esp32" and number >= 34:
            return Pin(number, Pin.IN)  # these pins have no pull-up
        return Pin(number, Pin.IN, Pin.PULL_UP)

    def _spi(self, device: str, miso: "int | None") -> "Any":
        config = self._config
        unit, hertz = config[device + "_SPI"], config[device + "_CLOCK"]
        sck, mosi = Pin(config[device + "_SCK"]), Pin(config[device + "_MOSI"])
        reply = None if miso is None else Pin(miso)
        if unit == "soft":
            return SoftSPI(min(hertz, _SOFT_SPI_HZ), sck=sck, mosi=mosi, miso=reply)
        return SPI(unit, baudrate=hertz, polarity=0, phase=0, sck=sck, mosi=mosi, miso=reply)


def _choose_rp2_clock(wanted: int) -> None:
    # SPI runs at the peripheral clock over an even number. That clock is either USB's 48 MHz,
    # which gives exactly 24 MHz, or the processor's, which goes faster.
    cpu = machine.freq()
    if _fastest(_USB_CLOCK, wanted) >= _fastest(cpu, wanted):
        machine.freq(cpu)
        return
    try:
        machine.freq(cpu, cpu)
    except TypeError:
        pass  # MicroPython 1.23 has no second argument, and starts on the processor's clock


def _fastest(clock: int, wanted: int) -> int:
    return clock // (2 * -(-clock // (2 * wanted)))
