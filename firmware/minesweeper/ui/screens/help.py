"""What each gesture and button does."""

from minesweeper.gfx import icons, inks
from minesweeper.gfx.canvas import LEFT
from minesweeper.ui.screens.page import Page


class Help(Page):
    def build(self) -> None:
        self.heading("How to play", "menu")
        rows = (
            (
                icons.MINE,
                "A number counts the mines around it.",
                "Open every cell that has no mine.",
            ),
            (
                icons.SPADE,
                "Tap a cell to dig. Tap a number with",
                "all its flags to dig around it.",
            ),
            (icons.FLAG, "Hold a cell to flag it, or switch to", "the flag so that taps mark."),
            (icons.MOVE, "Drag to move a large board. Tap the", "small map to see all of it."),
            (icons.BULB, "A hint shows a sure move, and why.", "The game then sets no record."),
        )
        for number, (icon, first, second) in enumerate(rows):
            y = 44 + 39 * number
            self.canvas.text(12, y + 5, 24, icon, inks.PAGE)
            self.canvas.text(48, y + 1, 268, first, inks.PAGE, LEFT)
            self.canvas.text(48, y + 17, 268, second, inks.PAGE, LEFT)


SCREEN = Help
