"""Labelled colours, which show at a glance whether a panel swaps red and blue, or inverts."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.gfx.canvas import Canvas


def add_colour_card(canvas: "Canvas", x: int, y: int) -> None:
    """It is 164 by 56 pixels."""
    canvas.box(x, y, 164, 56, inks.KEY)
    for left, top, width, name, ink in (
        (1, 1, 54, "Red", inks.RED),
        (55, 1, 54, "Green", inks.GREEN),
        (109, 1, 54, "Blue", inks.BLUE),
        (1, 28, 81, "White", inks.WHITE),
        (82, 28, 81, "Black", inks.BLACK),
    ):
        canvas.box(x + left, y + top, width, 27, ink)
        canvas.text(x + left, y + top + 6, width, name, ink)
