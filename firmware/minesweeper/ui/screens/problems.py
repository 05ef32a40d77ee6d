"""Says which lines of config.txt were ignored, then carries on."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.gestures import LIFT, TAP
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.screen import Parts, Stage

_SHOWN_MS = const(15_000)


class Problems(Page):
    name = "problems"

    def __init__(self, stage: "Stage", problems: list[str]) -> None:
        Page.__init__(self, stage)
        self._problems = problems
        self._left_ms = _SHOWN_MS

    def build(self) -> None:
        text = "\n".join(self._problems)
        self.report("Ignored in config.txt", inks.NOTICE, text, "Tap to carry on")

    def tick(self, elapsed_ms: int) -> None:
        self._left_ms -= elapsed_ms
        if self._left_ms <= 0:
            self.stage.open("board")

    def handle(self, event: int) -> None:
        if event in (TAP, LIFT):  # anywhere, since touch may not be calibrated yet
            self.stage.open("board")


def make(parts: "Parts", problems: list[str]) -> Problems:
    return Problems(parts.stage, problems)
