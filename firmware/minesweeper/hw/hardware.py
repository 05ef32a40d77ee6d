"""The hardware of one board: its panel, touch chip, backlight, speaker and power latch."""

import machine

from minesweeper.core.viper import const
from minesweeper.hw.panel import Panel
from minesweeper.hw.touch import Touch

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_ESP32_TOP_SPEED = const(240_000_000)
_ESP32_RESTING_SPEED = const(80_000_000)  # any slower, and its buses and serial port slow too


class Hardware:
    def __init__(self, config: "dict[str, Any]") -> None:
        from minesweeper.hw.wiring import Wiring

        wiring = Wiring(config)
        self.is_esp32 = wiring.is_esp32
        self.rest(False)
        self._panel_clock = config["PANEL_CLOCK"]
        self._touch_clock = config["TOUCH_CLOCK"]
        self._mode = config["PANEL_MODE"]
        self._mode_3 = 0
        self.panel_spi = wiring.panel_spi
        self.touch: Touch = wiring.touch(self.slow_bus)
        self.panel = Panel(
            self.panel_spi,
            wiring.link(),
            wiring.output("PANEL_CS"),
            wiring.output("PANEL_DC"),
            wiring.output("PANEL_RST"),
            wiring.input("PANEL_TE"),
            config["PANEL"],
        )
        self._backlight = wiring.backlight()
        self.speaker = wiring.speaker()
        self.power = wiring.power()

    def reset_panel(self, controller: str) -> None:
        # Some ST7789 boards answer only in SPI mode 3, and only mode 0 is sure for an ILI9341.
        self._mode_3 = int(controller == "st7789" if self._mode is None else self._mode == 3)
        self.slow_bus(False)
        self.panel.reset()

    def light(self, percent: int) -> None:
        if self._backlight:
            self._backlight.duty_u16(percent * percent * 65535 // 10_000)  # as the eye sees it

    def rest(self, resting: bool) -> None:
        """An ESP32 spends part of every wait spinning, where an RP2 sleeps through it."""
        if self.is_esp32:
            machine.freq(_ESP32_RESTING_SPEED if resting else _ESP32_TOP_SPEED)

    def panel_hertz(self) -> int:
        """The clock that the chip really gives, which only printing the bus reveals."""
        return int(str(self.panel_spi).split("baudrate=")[1].split(",")[0])

    def close(self) -> None:
        if self.power:  # once the game has ended, nothing else would switch a battery off
            self.power.let_go()
        self.panel.close()
        self.rest(False)
        if self.speaker:
            self.speaker.play(b"")

    def slow_bus(self, slow: bool) -> None:
        """Slow the panel's bus, to read from the panel or from a touch chip that shares it."""
        if slow:
            self.panel_spi.init(baudrate=self._touch_clock, polarity=0, phase=0)
        else:
            self.panel_spi.init(
                baudrate=self._panel_clock, polarity=self._mode_3, phase=self._mode_3
            )
            if self._mode_3:
                # An ESP32 raises the idle clock only as its next transfer starts. Let that happen
                # with no chip selected, or the panel would count it as a bit.
                self.panel_spi.write(b"\0")
