"""Labelled colours, which show at a glance whether a panel swaps red and blue, or inverts."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Screen

CARD_HEIGHT = const(56)

_CARD_WIDTH = const(164)
_COLOURS = (
    (("Red", inks.RED), ("Green", inks.GREEN), ("Blue", inks.BLUE)),
    (("White", inks.WHITE), ("Black", inks.BLACK)),
)


def add_colour_card(screen: "Screen", area: "Area") -> None:
    card = area.centred(_CARD_WIDTH, CARD_HEIGHT)
    screen.box(card, inks.KEY)
    for row, colours in zip(card.inset(1, 1).rows(len(_COLOURS)), _COLOURS):
        for place, (name, ink) in zip(row.columns(len(colours)), colours):
            screen.box(place, ink)
            screen.label(place, name, ink)
