"""Progress on a no-guess board that is slow to come, and the choice if none is found."""

from minesweeper.core.cells import column_of, row_of
from minesweeper.core.game import DIG
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.screens.page import Page

_BAR_WIDTH = const(288)


class Dealing(Page):
    """Its argument is a dealer that has been started, and the cell of the first dig."""

    _gave_up = False

    def build(self) -> None:
        open_screen = self.host.open
        if self._gave_up:
            self.heading("No such board was found", "game")
            self.paragraph(70, "With this many mines, few boards can be finished by logic alone.")
            self.button((12, 126, 296, 52), "Search again", inks.ACCENT, self._search_again)
            self.button(
                (12, 178, 296, 52), "Play one that may need a guess", inks.BUTTON, self._play
            )
            return
        self.heading("Dealing")
        self.paragraph(78, "Looking for a board that needs no guess")
        self.canvas.box(16, 112, _BAR_WIDTH, 16, inks.BUTTON)
        self._bar = self.canvas.box(16, 112, 0, 16, inks.ACCENT)
        self.button((86, 174, 148, 56), "Cancel", inks.BUTTON, open_screen, "game")

    def tick(self, elapsed_ms: int) -> None:
        if self._gave_up or self.host.gestures.down:  # a step would starve the touch sampling
            return
        dealer = self.argument[0]
        ended = dealer.step()
        self.canvas.place(self._bar, 16, 112, dealer.progress * _BAR_WIDTH // 100, 16)
        if self.host.game.has_mines:
            self._play(None)
        elif ended:
            self._show(True)
        self.host.hurried = True

    def _search_again(self, _: None) -> None:
        dealer, cell = self.argument
        dealer.start(column_of(cell), row_of(cell))
        self._show(False)

    def _play(self, _: None) -> None:
        """If no mines are laid yet, this deals an ordinary board."""
        cell = self.argument[1]
        self.host.game.play(DIG, column_of(cell), row_of(cell))
        self.host.changed()
        self.host.open("game")

    def _show(self, gave_up: bool) -> None:
        self._gave_up = gave_up
        self.host.gestures.guard()
        self.rebuild()


SCREEN = Dealing
