"""Shown for as long as the touch chip does not answer."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.page import Page
from minesweeper.ui.screen import RETURN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.hw.touch import Touch
    from minesweeper.ui.screen import Parts, Stage


class NoTouch(Page):
    name = "no_touch"

    def __init__(self, stage: "Stage", touch: "Touch") -> None:
        Page.__init__(self, stage)
        self._touch = touch

    def build(self) -> None:
        wires = "T_CLK, T_CS, T_DIN and T_DO" if self._touch.resistive else "SDA, SCL and RST"
        text = f"Check the wires to {wires}, and that the right board was chosen when flashing."
        self.report("No touch chip found", inks.BAD, text, "Play goes on when it answers.")

    def tick(self, elapsed_ms: int) -> None:
        if not self._touch.failed:
            self.stage.open(RETURN)


def make(parts: "Parts", _: None) -> NoTouch:
    return NoTouch(parts.stage, parts.touch)
