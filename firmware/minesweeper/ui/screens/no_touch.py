"""Shown for as long as the touch chip does not answer."""

from minesweeper.core.game import RUNNING
from minesweeper.gfx import inks
from minesweeper.ui.screens.page import Page


class NoTouch(Page):
    def build(self) -> None:
        self.heading("No touch chip found", ink=inks.BAD)
        self.paragraph(
            70,
            "Check the wires to T_CLK, T_CS, T_DIN and T_DO, and that the right board was chosen"
            " when flashing.\n\nThe game carries on when the chip answers.",
        )

    def tick(self, elapsed_ms: int) -> None:
        if not self.host.touch.failed:
            self.host.open("menu" if self.host.game.state == RUNNING else "game")


SCREEN = NoTouch
