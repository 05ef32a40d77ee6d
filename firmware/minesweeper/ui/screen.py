"""What every screen has: buttons, and handlers for the finger and the clock."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.gestures import DRAG, HOLD, PRESS

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from minesweeper.ui.ports import Host

_GAP = const(2)  # a button is drawn this much smaller than the area that it answers to


class Button:
    """Its box and label are `count` canvas items from `item` on."""

    def __init__(
        self,
        area: "tuple[int, int, int, int]",
        item: int,
        action: "Callable[[Any], object]",
        argument: "Any",
    ) -> None:
        self.area = area
        self.item = item
        self.count = 1
        self.action = action
        self.argument = argument

    def holds(self, x: int, y: int) -> bool:
        left, top, width, height = self.area
        return left <= x < left + width and top <= y < top + height


class Screen:
    def __init__(self, host: "Host", argument: "Any" = None) -> None:
        self.host = host
        self.canvas = host.canvas
        self.argument = argument
        self.buttons: list[Button] = []
        self._pressed: "Button | None" = None
        self._ink_before_press = 0

    def rebuild(self) -> None:
        self.buttons.clear()
        self._pressed = None
        self.canvas.clear()
        self.build()

    def build(self) -> None:
        """Add the screen's items to the empty canvas."""

    def tick(self, elapsed_ms: int) -> None:
        pass

    def button(
        self,
        area: "tuple[int, int, int, int]",
        label: "str | bytes",
        ink: int,
        action: "Callable[[Any], object]",
        argument: "Any" = None,
    ) -> Button:
        """Add a button. A tap calls `action(argument)`."""
        x, y, width, height = area
        box = self.canvas.box(x + _GAP, y + _GAP, width - 2 * _GAP, height - 2 * _GAP, ink, True)
        button = Button(area, box, action, argument)
        self.buttons.append(button)
        if label:
            top = y + height // 2 - (8 if isinstance(label, str) else 12)
            self.canvas.text(x + _GAP, top, width - 2 * _GAP, label, ink)
            button.count = 2
        return button

    def handle(self, event: int) -> None:
        """A button acts when the finger lifts from it, however long that took."""
        gestures = self.host.gestures
        button = self._pressed
        if event == PRESS and gestures.may_tap:
            for button in self.buttons:
                if button.holds(gestures.x, gestures.y):
                    self._pressed = button
                    self._ink_before_press = self.canvas.ink_of(button.item)
                    self.canvas.set_ink(button.item, inks.PRESSED, button.count)
                    break
        elif button and event != HOLD:
            if event == DRAG and button.holds(gestures.x, gestures.y):
                return
            self._pressed = None
            self.canvas.set_ink(button.item, self._ink_before_press, button.count)
            if event != DRAG:
                button.action(button.argument)
