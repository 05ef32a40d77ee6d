"""Turns a profile into clocks, buses, pins and drivers."""

import machine
from machine import PWM, SPI, Pin

from minesweeper.core.viper import const
from minesweeper.hw.panel import Panel
from minesweeper.hw.xpt2046 import Xpt2046

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.hw.dma import DmaLink
    from minesweeper.hw.link import BlockingLink
    from minesweeper.hw.speaker import Speaker
    from minesweeper.hw.touch import Touch

_USB_CLOCK = const(48_000_000)
_ESP32_TOP_SPEED = const(240_000_000)
_BACKLIGHT_HZ = const(20_000)  # above hearing


class Board:
    def __init__(self, config: "dict[str, Any]") -> None:
        self._config = config
        self._panel_clock = config["PANEL_CLOCK"]
        self._touch_clock = config["TOUCH_CLOCK"]
        self._mode = config["PANEL_MODE"]
        self._mode_3 = 0
        _set_clocks(config["CHIP"], self._panel_clock)

        # Buses come before pins: older MicroPython claims a default MISO pin even when given
        # none, and setting that pin up afterwards takes it back.
        shared = config["PANEL_SPI"] == config["TOUCH_SPI"]
        self.panel_spi = self._open_bus("PANEL", config["TOUCH_MISO" if shared else "PANEL_MISO"])
        touch_spi = self.panel_spi if shared else self._open_bus("TOUCH", config["TOUCH_MISO"])
        for number in config["KEEP_HIGH"]:
            Pin(number, Pin.OUT, value=1)
        self.touch: "Touch" = Xpt2046(
            touch_spi,
            self._output("TOUCH_CS"),
            self._input("TOUCH_IRQ"),
            self._set_bus if shared else None,
            config["TOUCH_OHMS"],
        )
        self.panel = Panel(
            self.panel_spi,
            self._open_link(),
            self._output("PANEL_CS"),
            self._output("PANEL_DC"),
            self._output("PANEL_RST"),
            self._input("PANEL_TE"),
        )
        self._backlight = None
        if config["PANEL_LED"] is not None:
            self._backlight = PWM(Pin(config["PANEL_LED"]), freq=_BACKLIGHT_HZ, duty_u16=0)
        self.speaker: "Speaker | None" = None
        if config["SPEAKER"] is not None:
            from minesweeper.hw import speaker

            self.speaker = speaker.Speaker(config["SPEAKER"])
        del self._config

    def reset_panel(self, controller: str) -> None:
        # Some ST7789 boards answer only in SPI mode 3, and only mode 0 is sure for an ILI9341.
        self._mode_3 = int(controller == "st7789" if self._mode is None else self._mode == 3)
        self._set_bus(False)
        self.panel.reset()

    def light(self, percent: int) -> None:
        if self._backlight:
            self._backlight.duty_u16(percent * percent * 65535 // 10_000)  # as the eye sees it

    def panel_hertz(self) -> int:
        """The clock that the chip really gives, which only printing the bus reveals."""
        return int(str(self.panel_spi).split("baudrate=")[1].split(",")[0])

    def close(self) -> None:
        self.panel.close()
        if self.speaker:
            self.speaker.play(b"")

    def _set_bus(self, for_touch: bool) -> None:
        if for_touch:
            self.panel_spi.init(baudrate=self._touch_clock, polarity=0, phase=0)
        else:
            self.panel_spi.init(
                baudrate=self._panel_clock, polarity=self._mode_3, phase=self._mode_3
            )
            if self._mode_3:
                # An ESP32 raises the idle clock only as its next transfer starts. Let that happen
                # with no chip selected, or the panel would count it as a bit.
                self.panel_spi.write(b"\0")

    def _open_bus(self, device: str, miso: "int | None") -> SPI:
        config = self._config
        return SPI(
            config[device + "_SPI"],
            baudrate=config[device + "_CLOCK"],
            polarity=0,
            phase=0,
            sck=Pin(config[device + "_SCK"]),
            mosi=Pin(config[device + "_MOSI"]),
            miso=None if miso is None else Pin(miso),
        )

    def _open_link(self) -> "DmaLink | BlockingLink":
        chip = self._config["CHIP"]
        if chip == "esp32":
            from minesweeper.hw import link

            return link.BlockingLink(self.panel_spi)
        from minesweeper.hw import dma

        return dma.DmaLink(self.panel_spi, chip, self._config["PANEL_SPI"])

    def _output(self, key: str) -> "Any":
        number = self._config[key]
        return None if number is None else Pin(number, Pin.OUT, value=1)

    def _input(self, key: str) -> "Pin | None":
        number = self._config[key]
        if number is None:
            return None
        if self._config["CHIP"] == "esp32" and number >= 34:
            return Pin(number, Pin.IN)  # these pins have no pull-up
        return Pin(number, Pin.IN, Pin.PULL_UP)


def _set_clocks(chip: str, wanted: int) -> None:
    if chip == "esp32":
        machine.freq(_ESP32_TOP_SPEED)
        return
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
