"""A page whose contents go on to further pages when they do not fit."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import LEFT, RIGHT
from minesweeper.ui.layout import GAP, MARGIN, Area
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.ui.screen import Action

_MOST_ROWS = const(12)  # what the canvas has items for


class Row:
    """A button with a name on the left and a value on the right."""

    def __init__(
        self, name: str, value: str, action: "Action", argument: "Any" = None, chosen: bool = False
    ) -> None:
        self.name = name
        self.value = value
        self.action = action
        self.argument = argument
        self.chosen = chosen


class ListPage(Page):
    """Its heading needs a way back, opposite which comes the button that turns the page."""

    _page = 0

    def on_this_page(self, sizes: list[int], room: int) -> range:
        """Share things of these sizes among pages of this room, and return the indexes to show."""
        starts = [0]
        used = 0
        for index, size in enumerate(sizes):
            if used and used + size > room:
                starts.append(index)
                used = 0
            used += size
        self._page %= len(starts)
        if len(starts) > 1:
            face = f"{self._page + 1}/{len(starts)} >"
            self.button(self.spare_corner, "Next page", inks.KEY, self._turn, None, face)
        starts.append(len(sizes))
        return range(starts[self._page], starts[self._page + 1])

    def rows(self, body: Area, rows: list[Row], columns: int = 1) -> None:
        down = min(body.height // self.stage.layout.key, _MOST_ROWS // columns)
        places = [place for line in body.rows(down) for place in line.columns(columns)]
        for place, index in zip(places, self.on_this_page([1] * len(rows), len(places))):
            row = rows[index]
            ink = inks.ACCENT if row.chosen else inks.BUTTON
            self.button(place, row.name, ink, row.action, row.argument, "").count = 3
            inside = place.inset(MARGIN + GAP, 0)
            self.label(inside, row.name, ink, LEFT)
            self.label(inside, row.value, ink, RIGHT)

    def _turn(self, _: None) -> None:
        self._page += 1
        self.rebuild()


def on_off(value: bool) -> str:
    return "On" if value else "Off"
