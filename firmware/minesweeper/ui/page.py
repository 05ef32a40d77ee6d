"""A screen with a heading, and the widgets for what goes under it."""

from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.art import glyphs
from minesweeper.gfx.canvas import CENTRE
from minesweeper.ui.layout import LINE, MARGIN, Area
from minesweeper.ui.screen import Screen

_MOST_LINES = const(12)  # what the canvas has letters for
_CUT_SHORT = const(b"... The rest is on the serial console.")


class Page(Screen):
    def heading(
        self, title: str, back: int = 0, ink: int = inks.PANEL, argument: object = None
    ) -> Area:
        """Start the page, and return the area under its heading.

        `back` is the route of the way back, and `argument` goes with it.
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
                end = self.canvas.art.line_end(rest, 0, width)
                lines.append(rest[:end])
                rest = rest[end:].lstrip()
                if not rest:
                    break
        return lines

    def paragraph(self, area: Area, text: str, align: int = CENTRE, ink: int = inks.PAGE) -> None:
        """Centred text sits halfway down the area, and other text at its top."""
        lines = self.wrap(text, area.width)
        most = min(area.height // LINE, _MOST_LINES)
        if len(lines) > most:
            lines[most - 1 :] = [_CUT_SHORT]
        area = area.centred(area.width, LINE * len(lines) if align == CENTRE else area.height)
        for line in lines:
            self.label(area.take_top(LINE), line, ink, align)
