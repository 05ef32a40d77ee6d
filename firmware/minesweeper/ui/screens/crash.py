"""Shows an exception that nothing expected."""

from minesweeper.gfx import inks
from minesweeper.gfx.canvas import LEFT
from minesweeper.ui.screens.page import Page


class Crash(Page):
    """Its argument is the traceback's text."""

    def build(self) -> None:
        self.heading("Something went wrong", ink=inks.BAD)
        lines = [line.strip() for line in self.argument.strip().split("\n")]
        places = [line[5:].replace('"', "") for line in lines if line.startswith("File ")]
        # Only a build with DEBUG=1 has line numbers. Any other says line 1.
        places = [place.split("/")[-1].replace(", line 1,", "") for place in places[-3:]]
        self.paragraph(48, "\n".join([lines[-1], ""] + places[::-1]), LEFT)
        self.canvas.text(0, 218, 320, "Switch off and on to carry on.", inks.PAGE_DIM)


SCREEN = Crash
