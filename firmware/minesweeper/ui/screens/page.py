"""What the menu-like screens share. Everything in this folder is loaded only while it shows."""

from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.canvas import CENTRE, LEFT, RIGHT
from minesweeper.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_LINE_HEIGHT = const(18)
_MOST_LINES = const(9)


class Page(Screen):
    def heading(self, title: str, back: str = "", ink: int = inks.PANEL) -> None:
        """Start the page. `back` names the screen that its back button opens."""
        self.canvas.box(0, 40, 320, 200, inks.PAGE)
        self.canvas.box(0, 0, 320, 40, ink)
        self.canvas.text(56, 12, 208, title, ink)
        if back:
            self.button((0, 0, 56, 40), icons.BACK, inks.KEY, self.host.open, back)

    def choice(
        self,
        area: "tuple[int, int, int, int]",
        name: str,
        value: str,
        action: "Callable[[Any], object]",
        argument: "Any" = None,
        chosen: bool = False,
    ) -> None:
        """Add a button with a name on the left and a value on the right."""
        x, y, width, height = area
        ink = inks.ACCENT if chosen else inks.BUTTON
        self.button(area, "", ink, action, argument).count = 3
        self.canvas.text(x + 10, y + height // 2 - 8, width - 20, name, ink, LEFT)
        self.canvas.text(x + 10, y + height // 2 - 8, width - 20, value, ink, RIGHT)

    def paragraph(self, y: int, text: str, align: int = CENTRE) -> None:
        """Add text, broken at new lines, at spaces where it can be, and anywhere where not."""
        measure = self.canvas.art.measure
        lines = []
        for source in text.split("\n"):
            rest = bytes(code if 32 <= code < 127 else 63 for code in source.encode()[:240])
            while rest:
                end = min(len(rest), 52)
                while measure(rest[:end]) > 304:
                    end -= 1
                space = rest.rfind(b" ", 0, end + 1)
                end = space if end < len(rest) and space > 0 else end
                lines.append(rest[:end])
                rest = rest[end:].strip()
            if not source:
                lines.append(b"")
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [b"... The rest is on the serial console."]
        for number, line in enumerate(lines):
            self.canvas.text(8, y + number * _LINE_HEIGHT, 304, line, inks.PAGE, align)


def seconds(milliseconds: int) -> str:
    return f"{milliseconds // 1000}.{milliseconds // 100 % 10}"


def on_off(value: bool) -> str:
    return "On" if value else "Off"
