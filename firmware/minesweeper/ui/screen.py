"""What every screen has: a stage to stand on, and boxes, labels and buttons to put on it."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.art import glyphs
from minesweeper.gfx.canvas import CENTRE
from minesweeper.gfx.group import Group
from minesweeper.ui.gestures import DRAG, HOLD, PRESS, Gestures
from minesweeper.ui.layout import SPACING, Area, Layout

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, Protocol

    from minesweeper.gfx.canvas import Canvas
    from minesweeper.hw.touch import Touch
    from minesweeper.play.session import Session
    from minesweeper.play.shown import Worker
    from minesweeper.store.storage import Storage

    Action = Callable[[Any], object]

    class Parts(Protocol):
        """What a screen can be made from. Its `make` picks the few that it uses."""

        stage: "Stage"
        session: Session
        storage: Storage
        touch: Touch
        has_speaker: bool
        switch_off: Action | None  # on a board with a battery

        def apply_settings(self) -> None: ...
        def calibrate(self, terms: tuple[int, ...]) -> None: ...
        def play_tune(self, tune: bytes) -> None: ...
        def panel_hertz(self) -> int: ...
        def log(self, line: str) -> None: ...


# To be opened like a screen: the board, or the pause menu if the player may have looked away.
RETURN = const("return")


class Stage:
    """The pixels, the finger and the way to another screen."""

    def __init__(self, canvas: "Canvas", gestures: Gestures) -> None:
        self.canvas = canvas
        self.fit(canvas.width, canvas.height)
        self.gestures = gestures
        self.next_screen = ""
        self.next_argument: "Any" = None
        self.hurried = False  # set this to get the next `tick` without the usual rest
        self.is_lively = False  # keep this set to get a `tick` every few milliseconds
        self.press_us = self.tap_us = self.repaint_us = 0  # the latest times, for diagnostics

    def fit(self, width: int, height: int) -> None:
        """Follow a panel that has been turned. The screen must be rebuilt afterwards."""
        self.canvas.width = width
        self.canvas.height = height
        self.layout = Layout(width, height)

    def open(self, screen: str, argument: "Any" = None) -> None:
        """Change to the screen of this file in ui/screens/, once this event has been dealt with."""
        self.next_screen = screen
        self.next_argument = argument


class Button:
    """A tap calls `action(argument)`. `face` is the text or icon in its `drawing`."""

    def __init__(
        self, name: str, area: Area, drawing: Group, action: "Action", argument: "Any"
    ) -> None:
        self.name = name
        self.area = area
        self.drawing = drawing
        self.face = 0
        self.action = action
        self.argument = argument


class Screen:
    """A subclass puts its widgets up in `build`, and may listen to `tick` and `handle`."""

    name = ""  # for the debug log
    worker: "Worker | None" = None  # the loop gives its job the time that the session leaves

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.canvas = stage.canvas
        self.art = stage.canvas.art
        self.buttons: list[Button] = []
        self._pressed: "Button | None" = None
        self._ink_before_press = 0

    def rebuild(self) -> None:
        self.buttons.clear()
        self._pressed = None
        self.stage.is_lively = False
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
                    self._ink_before_press = button.drawing.ink()
                    button.drawing.set_ink(inks.PRESSED)
                    break
        elif button and event != HOLD:
            if event == DRAG and button.area.holds(gestures.x, gestures.y):
                return
            self._pressed = None
            button.drawing.set_ink(self._ink_before_press)
            if event != DRAG:
                button.action(button.argument)

    def offer(self, button: Button, offered: bool) -> None:
        """Show a button, or hide it while it has no use."""
        if offered != (button in self.buttons):
            button.drawing.show(offered)
            (self.buttons.append if offered else self.buttons.remove)(button)

    def box(self, area: Area, ink: int, rounded: bool = False) -> int:
        return self.canvas.box(area.x, area.y, area.width, area.height, ink, rounded)

    def label(
        self, area: Area, text: "str | bytes", ink: int, align: int = CENTRE, room: int = 0
    ) -> int:
        """One line, halfway down the area. `room` is the length of any text that it gets later."""
        text = glyphs(text)
        y = area.y + (area.height - self.art.height_of(text)) // 2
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
        button = Button(
            name, area, Group(self.canvas, self.box(drawn, ink, True)), action, argument
        )
        self.buttons.append(button)
        if face is None or face:
            button.face = button.drawing.add(self.label(drawn, face or name, ink))
        return button
