"""A page whose contents go on to further pages when they do not fit."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import LEFT, RIGHT
from minesweeper.ui.layout import MARGIN, SPACING, Area
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    from minesweeper.ui.screen import Action

_MOST_ROWS = const(12)  # what the canvas has items for
_FEW_PAGES = const(3)  # more than these are too many to go round for the one before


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
    """Its heading needs a way back, opposite which comes the button that turns the page.

    It shows the page that has the thing whose index is `wanted`.
    """

    wanted = 0

    def on_this_page(self, sizes: list[int], room: int) -> range:
        """Share things of these sizes among pages of this room, and return the indexes to show."""
        starts = [0]
        used = page = 0
        for index, size in enumerate(sizes):
            if used and used + size > room:
                starts.append(index)
                used = 0
                page += index <= self.wanted
            used += size
        count = len(starts)
        if count > 1:
            corner = self.spare_corner
            face = f"{page + 1}/{count} >"
            self.button(corner, "Next page", inks.KEY, self._turn, starts[page + 1 - count], face)
            if count > _FEW_PAGES and not self.stage.layout.portrait:
                key = self.stage.layout.key
                beside = Area(corner.x - key, corner.y, key, corner.height)
                self.button(beside, "Previous page", inks.KEY, self._turn, starts[page - 1], "<")
        starts.append(len(sizes))
        return range(starts[page], starts[page + 1])

    def places(self, body: Area, count: int, columns: int = 1) -> "Iterable[tuple[Area, int]]":
        """For each of `count` rows that is on this page, its place and its index."""
        down = min(body.height // self.stage.layout.key, _MOST_ROWS // columns)
        places = [place for line in body.rows(down) for place in line.columns(columns)]
        return zip(places, self.on_this_page([1] * count, len(places)))

    def rows(self, body: Area, rows: list[Row], columns: int = 1) -> None:
        for place, index in self.places(body, len(rows), columns):
            self.row(place, rows[index])

    def row(self, place: Area, row: Row) -> None:
        ink = inks.ACCENT if row.chosen else inks.BUTTON
        drawing = self.button(place, row.name, ink, row.action, row.argument, "").drawing
        inside = place.inset(MARGIN + SPACING, 0)
        drawing.add(self.label(inside, row.name, ink, LEFT))
        drawing.add(self.label(inside, row.value, ink, RIGHT))

    def _turn(self, wanted: int) -> None:
        self.wanted = wanted
        self.rebuild()


def on_off(value: bool) -> str:
    return "On" if value else "Off"
