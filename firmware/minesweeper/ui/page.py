"""A screen with a heading, and the widgets for what goes under it."""

from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.art import glyphs
from minesweeper.gfx.canvas import CENTRE, LEFT, RIGHT
from minesweeper.ui.layout import MARGIN, Area
from minesweeper.ui.screen import Screen

_MOST_LINES = const(12)  # what the canvas has letters for
_WIDEST_TABLE = const(15)  # lines of text. Any wider, and the eye loses its row
_CUT_SHORT = const(b"... The rest is on the serial console.")


class Page(Screen):
    _is_outdated = False

    def refresh(self) -> None:
        """Build the page again, but not under a finger, whose tap that would lose."""
        self._is_outdated = True

    def tick(self, elapsed_ms: int) -> None:
        if self._is_outdated and not (self.stage.gestures.down or self._pressed):
            self._is_outdated = False
            self.rebuild()

    def heading(
        self, title: str, back: str = "", ink: int = inks.PANEL, argument: object = None
    ) -> Area:
        """Start the page, and return the area under its heading.

        `back` is the screen that the way back opens, and `argument` goes with it.
        """
        layout = self.stage.layout
        body = layout.whole()
        bar = body.take_top(layout.key)
        self.box(body, inks.PAGE)
        self.box(bar, ink)
        if back:
            corner = layout.key + 2 * MARGIN
            self.button(
                bar.take_left(corner),
                "Back",
                inks.KEY,
                lambda _: self.stage.open(back, argument),
                face=icons.BACK,
            )
            self.spare_corner = bar.take_right(corner)
        self.label(bar, title, ink)
        return body

    def wrap(self, text: str, width: int) -> list[bytes]:
        """The lines of a text, but at most one more than a paragraph can show."""
        lines: list[bytes] = []
        for source in text.split("\n"):
            rest = glyphs(source)
            while len(lines) <= _MOST_LINES:
                end = self.art.line_end(rest, 0, width)
                lines.append(rest[:end])
                rest = rest[end:].lstrip()
                if not rest:
                    break
        return lines

    def paragraph(self, area: Area, text: str, align: int = CENTRE, ink: int = inks.PAGE) -> None:
        """Centred text sits halfway down the area, and other text at its top."""
        lines = self.wrap(text, area.width)
        most = min(area.height // self.art.line, _MOST_LINES)
        if len(lines) > most:
            lines[most - 1 :] = [_CUT_SHORT]
        area = area.centred(
            area.width, self.art.line * len(lines) if align == CENTRE else area.height
        )
        for line in lines:
            self.label(area.take_top(self.art.line), line, ink, align)

    def table(self, area: Area, lines: "list[tuple[str, str]]") -> None:
        """Names on the left and values on the right. It takes its room from the top of the area."""
        height = self.art.text_height
        for name, value in lines:
            row = area.take_top(height).centred(min(area.width, _WIDEST_TABLE * height), height)
            self.label(row, name, inks.PAGE_DIM, LEFT)
            self.label(row, value, inks.PAGE, RIGHT)

    def report(self, title: str, ink: int, text: str, way_on: str) -> None:
        """A whole page about a fault."""
        body = self.heading(title, ink=ink).inset(MARGIN, MARGIN)
        self.label(body.take_bottom(self.art.line), way_on, inks.PAGE_DIM)
        self.paragraph(body, text, LEFT)
