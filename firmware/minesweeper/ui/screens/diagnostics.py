"""Live figures, with which an owner can check ours on real hardware."""

import gc

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import LEFT
from minesweeper.ui.screens.colour_card import add_colour_card
from minesweeper.ui.screens.page import Page

_TOUCHING = const(2)
_REFRESH_MS = const(200)
_FRAME_BITS = const(320 * 240 * 16)


class Diagnostics(Page):
    def build(self) -> None:
        host = self.host
        canvas = self.canvas
        self.heading("Diagnostics", "settings")
        add_colour_card(canvas, 150, 46)
        canvas.text(6, 48, 140, "Hold the screen", inks.PAGE_DIM, LEFT)
        canvas.text(6, 66, 140, "to see touch", inks.PAGE_DIM, LEFT)
        canvas.text(6, 84, 140, "readings.", inks.PAGE_DIM, LEFT)
        kilohertz = host.panel_hertz() // 1000
        wire = _thousandths(_FRAME_BITS * 1000 // kilohertz)
        gc.collect()
        values = []
        for row, (name, value) in enumerate(
            (
                ("Touch", "-"),
                ("Noise", "-"),
                ("SPI clock", f"{_thousandths(kilohertz)} MHz, " + host.settings["PANEL"].upper()),
                ("Press to pixel", _milliseconds(host.press_us)),
                ("Tap to pixel", _milliseconds(host.tap_us)),
                ("Game repaint", f"{_milliseconds(host.repaint_us)}, wire {wire} ms"),
                ("Free memory", f"{gc.mem_free() // 1024} KB"),
            )
        ):
            canvas.text(6, 108 + 18 * row, 100, name, inks.PAGE_DIM, LEFT)
            values.append(canvas.text(106, 108 + 18 * row, 212, value, inks.PAGE, LEFT, 36))
        self._reading, self._noise = values[:2]
        self._dot = canvas.box(0, 0, 0, 0, inks.BAD, True)
        self._xs: list[int] = []
        self._ys: list[int] = []
        self._wait_ms = 0

    def tick(self, elapsed_ms: int) -> None:
        host = self.host
        touch = host.touch
        if not host.gestures.down:
            self._wait_ms = 0
            self._xs.clear()
            self._ys.clear()
        if host.contact != _TOUCHING:
            return
        self._xs.append(touch.x)
        self._ys.append(touch.y)
        x = host.touch_map.x(touch.x, touch.y)
        y = host.touch_map.y(touch.x, touch.y)
        self.canvas.place(self._dot, max(0, min(x - 4, 312)), max(0, min(y - 4, 232)), 8, 8)
        self._wait_ms += elapsed_ms
        if self._wait_ms >= _REFRESH_MS:
            reading = f"{touch.x}, {touch.y}, z {touch.pressure} at {x}, {y}"
            noise = f"{_spread(self._xs)}, {_spread(self._ys)} counts, peak to peak"
            self.canvas.set_text(self._reading, reading.encode())
            self.canvas.set_text(self._noise, noise.encode())
            self._wait_ms = 0


def _spread(readings: list[int]) -> int:
    """The range of the readings, which it then forgets. A stroke's first is wild."""
    steady = readings[1:] or readings
    spread = max(steady) - min(steady)
    readings.clear()
    return spread


def _thousandths(value: int) -> str:
    value = (value + 50) // 100
    return f"{value // 10}.{value % 10}"


def _milliseconds(microseconds: int) -> str:
    return _thousandths(microseconds) + " ms" if microseconds else "not yet measured"


SCREEN = Diagnostics
