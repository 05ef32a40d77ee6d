"""Shows an exception that nothing expected."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.screen import Parts, Stage

_PLACES_SHOWN = const(3)


class Crash(Page):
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


def make(parts: "Parts", traceback: str) -> Crash:
    return Crash(parts.stage, traceback)
