"""The screens that report a fault: in config.txt, in the touch chip, or in the game itself."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import LEFT
from minesweeper.ui import routes
from minesweeper.ui.gestures import LIFT, TAP
from minesweeper.ui.layout import LINE, MARGIN
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.hw.touch import Touch
    from minesweeper.ui.screen import Stage

_SHOWN_MS = const(15_000)
_PLACES_SHOWN = const(3)


class _Report(Page):
    def report(self, title: str, ink: int, text: str, way_on: str) -> None:
        body = self.heading(title, ink=ink).inset(MARGIN, MARGIN)
        self.label(body.take_bottom(LINE), way_on, inks.PAGE_DIM)
        self.paragraph(body, text, LEFT)


class Problems(_Report):
    """Says which lines of config.txt were ignored, then carries on."""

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
            self.stage.open(routes.BOARD)

    def handle(self, event: int) -> None:
        if event in (TAP, LIFT):  # anywhere, since touch may not be calibrated yet
            self.stage.open(routes.BOARD)


class NoTouch(_Report):
    """Shown for as long as the touch chip does not answer."""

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
            self.stage.open(routes.RETURN)


class Crash(_Report):
    """Shows an exception that nothing expected."""

    name = "crash"

    def __init__(self, stage: "Stage", traceback: str) -> None:
        Page.__init__(self, stage)
        self._traceback = traceback

    def build(self) -> None:
        lines = [line.strip() for line in self._traceback.strip().split("\n")]
        places = [line[5:].replace('"', "") for line in lines if line.startswith("File ")]
        # Only a build with DEBUG=1 has line numbers. Any other says line 1.
        places = [place.split("/")[-1].replace(", line 1,", "") for place in places]
        text = "\n".join([lines[-1], ""] + places[::-1][:_PLACES_SHOWN])
        self.report("Something went wrong", inks.BAD, text, "Switch off and on to carry on.")
