"""The pause menu. It hides the board, and the clock runs only on the game screen."""

from minesweeper.core.game import RUNNING
from minesweeper.gfx import inks
from minesweeper.ui.screens.page import Page


class Menu(Page):
    def build(self) -> None:
        open_screen = self.host.open
        running = self.host.game.state == RUNNING
        self.heading("Paused" if running else "Minesweeper")
        label = "Resume" if running else "Back to the board"
        self.button((12, 50, 296, 64), label, inks.ACCENT, open_screen, "game")
        self.button((12, 118, 148, 56), "New game", inks.BUTTON, open_screen, "new_game")
        self.button((160, 118, 148, 56), "Records", inks.BUTTON, open_screen, "records")
        self.button((12, 174, 148, 56), "Settings", inks.BUTTON, open_screen, "settings")
        self.button((160, 174, 148, 56), "How to play", inks.BUTTON, open_screen, "help")


SCREEN = Menu
