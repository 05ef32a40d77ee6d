"""What each gesture and button does."""

from minesweeper.gfx import icons, inks
from minesweeper.gfx.art import ICON_SIZE
from minesweeper.gfx.canvas import LEFT
from minesweeper.ui import routes
from minesweeper.ui.layout import GAP, LINE, MARGIN
from minesweeper.ui.lists import ListPage

_TOPICS = (
    (icons.MINE, "A number counts the mines around it. Open every cell that has no mine."),
    (icons.SPADE, "Tap a cell to dig. Tap a number with all its flags to dig around it."),
    (icons.FLAG, "Hold a cell to flag it, or switch to the flag so that taps mark."),
    (icons.MOVE, "Drag to move a large board. Tap the small map to see all of it."),
    (icons.BULB, "A hint shows a sure move, and why. The game then sets no record."),
)


class Help(ListPage):
    name = "help"

    def build(self) -> None:
        body = self.heading("How to play", routes.MENU).inset(MARGIN, 2 * GAP)
        indent = ICON_SIZE + MARGIN
        lines = [len(self.wrap(text, body.width - indent)) for _, text in _TOPICS]
        heights = [max(count, 2) * LINE + GAP for count in lines]
        for index in self.on_this_page(heights, body.height):
            icon, text = _TOPICS[index]
            row = body.take_top(heights[index])
            self.label(row.take_left(indent), icon, inks.PAGE, LEFT)
            self.paragraph(row.centred(row.width, lines[index] * LINE), text, LEFT)
