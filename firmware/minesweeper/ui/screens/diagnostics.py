"""Live figures, with which an owner can check ours on real hardware."""

import gc

from minesweeper.core.version import RELEASE
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import LEFT
from minesweeper.hw.touch import LIFTED, TOUCHING, UNSURE
from minesweeper.ui.layout import MARGIN
from minesweeper.ui.page import Page
from minesweeper.ui.screens.colour_card import CARD_HEIGHT, add_colour_card

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.hw.touch import Touch
    from minesweeper.ui.screen import Parts, Stage

_REFRESH_MS = const(200)
_PIXEL_BITS = const(16)
_DOT = const(8)
_VALUE_ROOM = const(36)


class Diagnostics(Page):
    name = "diagnostics"

    def __init__(self, stage: "Stage", touch: "Touch", controller: str, hertz: int) -> None:
        Page.__init__(self, stage)
        self._touch = touch
        self._controller = controller
        self._kilohertz = hertz // 1000
        self._xs: list[int] = []
        self._ys: list[int] = []
        self._wait_ms = 0

    def build(self) -> None:
        stage = self.stage
        layout = stage.layout
        body = self.heading("Diagnostics, v" + RELEASE, "settings").inset(MARGIN, 0)
        add_colour_card(self, body.take_top(CARD_HEIGHT + (0 if layout.portrait else MARGIN)))
        wire = _thousandths(layout.width * layout.height * _PIXEL_BITS * 1000 // self._kilohertz)
        gc.collect()
        figures = (
            ("Touch", "hold the screen to see"),
            ("Contact", "-"),
            ("SPI clock", f"{_thousandths(self._kilohertz)} MHz, {self._controller.upper()}"),
            ("Press to pixel", _milliseconds(stage.press_us)),
            ("Tap to pixel", _milliseconds(stage.tap_us)),
            ("Game repaint", f"{_milliseconds(stage.repaint_us)}, wire {wire} ms"),
            ("Free memory", f"{gc.mem_free() // 1024} KB"),
        )
        values = []
        for row, (name, value) in zip(body.rows(len(figures)), figures):
            place = (
                row.take_top(row.height // 2) if layout.portrait else row.take_left(row.width // 3)
            )
            self.label(place, name, inks.PAGE_DIM, LEFT)
            values.append(self.label(row, value, inks.PAGE, LEFT, _VALUE_ROOM))
        self._reading, self._contact = values[:2]
        self._dot = self.box(body.centred(0, 0), inks.BAD, True)

    def tick(self, elapsed_ms: int) -> None:
        touch = self._touch
        layout = self.stage.layout
        if not self.stage.gestures.down:
            self._wait_ms = 0
            self._xs.clear()
            self._ys.clear()
        if touch.contact not in (LIFTED, TOUCHING) and self.stage.gestures.held_ms >= _REFRESH_MS:
            self._show_contact(": too light" if touch.contact == UNSURE else ": several fingers")
        if touch.contact != TOUCHING:
            return
        self._xs.append(touch.raw_x)
        self._ys.append(touch.raw_y)
        x = max(0, min(touch.x - _DOT // 2, layout.width - _DOT))
        y = max(0, min(touch.y - _DOT // 2, layout.height - _DOT))
        self.canvas.place(self._dot, x, y, _DOT, _DOT)
        self._wait_ms += elapsed_ms
        if self._wait_ms >= _REFRESH_MS:
            reading = f"{touch.raw_x}, {touch.raw_y} at {touch.x}, {touch.y}"
            self.canvas.set_text(self._reading, reading.encode())
            self._show_contact(f", noise {_spread(self._xs)}, {_spread(self._ys)}")
            self._wait_ms = 0

    def _show_contact(self, remark: str) -> None:
        touch = self._touch
        contact = f"{touch.ohms // 100 * 100} ohms" if touch.resistive else "capacitive"
        self.canvas.set_text(self._contact, (contact + remark).encode())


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


def make(parts: "Parts", _: None) -> Diagnostics:
    return Diagnostics(parts.stage, parts.touch, parts.storage.settings.panel, parts.panel_hertz())
