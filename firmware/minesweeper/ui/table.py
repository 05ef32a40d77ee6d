"""Names on the left and their values on the right."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.art import TEXT_HEIGHT
from minesweeper.gfx.canvas import LEFT, RIGHT
from minesweeper.ui.layout import Area
from minesweeper.ui.screen import Screen

_WIDEST = const(232)  # or the eye loses the line between a name and its value


def table(screen: Screen, area: Area, lines: "list[tuple[str, str]]") -> None:
    """It takes the room that it needs from the top of the area."""
    for name, value in lines:
        row = area.take_top(TEXT_HEIGHT).centred(min(area.width, _WIDEST), TEXT_HEIGHT)
        screen.label(row, name, inks.PAGE_DIM, LEFT)
        screen.label(row, value, inks.PAGE, RIGHT)
