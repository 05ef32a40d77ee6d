"""Asks before something is thrown away."""

from minesweeper.gfx import inks
from minesweeper.ui.screens.page import Page


class Confirm(Page):
    """Its argument is a question, its consequence, the two labels, the deed and the way back."""

    def build(self) -> None:
        question, consequence, no, yes, deed, back = self.argument
        self.heading(question)
        self.paragraph(88, consequence)
        self.button((12, 174, 148, 56), no, inks.ACCENT, self.host.open, back)
        self.button((160, 174, 148, 56), yes, inks.BAD, deed)


SCREEN = Confirm
