"""The odds as every front end shows them: figures where they differ, and the rest said once."""

from minesweeper.core.cells import CLOSED, FLAG
from minesweeper.core.viper import const

ON_FRONTIER = const(128)  # added to a percent


class OddsView:
    """The odds of one position. A percent of 0 or 100 is certain.

    rest: the percent of every closed cell that touches no number, or -1 if there is no such cell.
    best: the best guess, which wears the frame of marks.py. It is 0 if some cell is safe.
    exact: False if the percents are estimates.
    """

    def __init__(self, faces: bytearray, percents: bytearray, exact: bool) -> None:
        self._faces = faces
        self._percents = percents
        self.exact = exact
        self.rest = -1
        self.best = 0

    def percent(self, cell: int) -> int:
        """The chance of a mine under any closed cell, or -1 for an open one."""
        return self._percents[cell] % ON_FRONTIER if self._faces[cell] >= CLOSED else -1

    def figure(self, cell: int) -> int:
        """The percent to draw on a cell, or -1 to draw the cell as it is.

        A flag on a proven mine has none. Nor has a doubtful cell away from the numbers.
        """
        figure = self.percent(cell)
        if figure == 100:
            return -1 if self._faces[cell] == FLAG else figure
        return figure if not figure or self._percents[cell] >= ON_FRONTIER else -1

    def caption(self) -> str:
        """A few words to keep in sight beside the figures. They change with each dig."""
        about = "" if self.exact else "about "
        return f"Other cells: {about}{self.rest}%" if 0 < self.rest < 100 else ""

    def sentence(self) -> str:
        """What the figures mean."""
        text = "Each figure is the percent chance of a mine."
        if not self.exact:
            text = "There is no room to count every layout, so these odds are estimates."
        if self.caption():
            text += f" {self.caption()}."
        return text + " The framed cell is the best guess." * bool(self.best)
