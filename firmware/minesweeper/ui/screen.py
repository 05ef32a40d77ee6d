"""What every screen has: a stage to stand on, and boxes, labels and buttons to put on it."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.art import glyphs, height_of
from minesweeper.gfx.canvas import CENTRE
from minesweeper.ui.gestures import DRAG, HOLD, PRESS, Gestures
from minesweeper.ui.layout import SPACING, Area, Layout

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from minesweeper.gfx.canvas import Canvas

    Action = Callable[[Any], object]


class Stage:
    """The pixels, the finger and the way to another screen."""

    def __init__(self, canvas: "Canvas", gestures: Gestures) -> None:
        self.canvas = canvas
        self.fit(canvas.width, canvas.height)
        self.gestures = gestures
        self.next_route = 0
        self.next_argument: "Any" = None
        self.hurried = False  # set this to get the next `tick` without the usual rest
        self.press_us = self.tap_us = self.repaint_us = 0  # the latest times, for diagnostics

    def fit(self, width: int, height: int) -> None:
        """Follow a panel that has been turned. The screen must be rebuilt afterwards."""
        self.canvas.width = width
        self.canvas.height = height
        self.layout = Layout(width, height)

    def open(self, route: int, argument: "Any" = None) -> None:
        """Change to one of the screens of routes.py, once this event has been dealt with."""
        self.next_route = route
        self.next_argument = argument


class Button:
    """A tap calls `action(argument)`. It is drawn as `count` canvas items from `item` on."""

    def __init__(self, name: str, area: Area, item: int, action: "Action", argument: "Any") -> None:
        self.name = name
        self.area = area
        self.item = item
        self.count = 1
        self.action = action
        self.argument = argument


class Screen:
    """A subclass puts its widgets up in `build`, and may listen to `tick` and `handle`."""

    name = ""  # for the debug log

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.canvas = stage.canvas
        self.buttons: list[Button] = []
        self._pressed: "Button | None" = None
        self._ink_before_press = 0

    def rebuild(self) -> None:
        self.buttons.clear()
        self._pressed = None
        self.canvas.clear()
        self.build()

    def build(self) -> None:
        """Cover the empty canvas."""

    def tick(self, elapsed_ms: int) -> None:
        pass

    def handle(self, event: int) -> None:
        """A button acts when the finger lifts from it, however long that took."""
        gestures = self.stage.gestures
        button = self._pressed
        if event == PRESS and not gestures.doubt:
            for button in self.buttons:
                if button.area.holds(gestures.x, gestures.y):
                    self._pressed = button
                    self._ink_before_press = self.canvas.ink_of(button.item)
                    self.canvas.set_ink(button.item, inks.PRESSED, button.count)
                    break
        elif button and event != HOLD:
            if event == DRAG and button.area.holds(gestures.x, gestures.y):
                return
            self._pressed = None
            self.canvas.set_ink(button.item, self._ink_before_press, button.count)
            if event != DRAG:
                button.action(button.argument)

    def box(self, area: Area, ink: int, rounded: bool = False) -> int:
        return self.canvas.box(area.x, area.y, area.width, area.height, ink, rounded)

    def label(
        self, area: Area, text: "str | bytes", ink: int, align: int = CENTRE, room: int = 0
    ) -> int:
        """One line, halfway down the area. `room` is the length of any text that it gets later."""
        text = glyphs(text)
        y = area.y + (area.height - height_of(text)) // 2
        return self.canvas.text(area.x, y, area.width, text, ink, align, room)

    def button(
        self,
        area: Area,
        name: str,
        ink: int,
        action: "Action",
        argument: "Any" = None,
        face: "str | bytes | None" = None,
    ) -> Button:
        """It shows `face` if there is one, such as an icon, and otherwise its name."""
        drawn = area.inset(SPACING, SPACING)  # it answers to a little more than it covers
        button = Button(name, area, self.box(drawn, ink, True), action, argument)
        self.buttons.append(button)
        if face is None or face:
            self.label(drawn, face or name, ink)
            button.count = 2
        return button
