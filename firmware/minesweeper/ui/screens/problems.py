"""Says which lines of config.txt were ignored, then carries on."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import LEFT
from minesweeper.ui.gestures import LIFT, TAP
from minesweeper.ui.screens.page import Page

_SHOWN_MS = const(15_000)


class Problems(Page):
    """Its argument is the list of messages."""

    def build(self) -> None:
        self.heading("Ignored in config.txt", ink=inks.NOTICE)
        self.paragraph(48, "\n".join(self.argument), LEFT)
        self.canvas.text(0, 218, 320, "Tap to carry on", inks.PAGE_DIM)
        self._left_ms = _SHOWN_MS

    def tick(self, elapsed_ms: int) -> None:
        self._left_ms -= elapsed_ms
        if self._left_ms <= 0:
            self.host.open("game")

    def handle(self, event: int) -> None:
        if event in (TAP, LIFT):  # anywhere, since touch may not be calibrated yet
            self.host.open("game")


SCREEN = Problems
