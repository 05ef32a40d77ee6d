"""A level's averages and a chart of its latest times: a page for classic, one for no guessing."""

from minesweeper.core.levels import LEVELS, level_of
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.art import TEXT_HEIGHT
from minesweeper.gfx.canvas import LEFT, RIGHT
from minesweeper.play.statistics import MOST_CHARTED, NO_WINS, by_row
from minesweeper.play.words import level_name, seconds
from minesweeper.ui.layout import MARGIN, SPACING, Area
from minesweeper.ui.lists import ListPage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterable

    from minesweeper.play.figures import Figures
    from minesweeper.store.settings import Settings
    from minesweeper.ui.screen import Parts, Stage


class StatisticsPage(ListPage):
    """It opens at the kind of game that the player has chosen."""

    name = "statistics"

    def __init__(self, stage: "Stage", games: "Iterable[Figures]", settings: "Settings") -> None:
        ListPage.__init__(self, stage)
        self._rows = by_row(games)
        self._level = max(0, level_of(*settings.board))
        self.wanted = int(settings.no_guess)

    def build(self) -> None:
        body = self.heading("No-guess games" if self.wanted else "Classic games", "menu")
        no_guess = self.on_this_page([1, 1], 1)[0]
        for level, tab in enumerate(body.take_bottom(self.stage.layout.key).columns(len(LEVELS))):
            ink = inks.ACCENT if level == self._level else inks.BUTTON
            self.button(tab, level_name(level), ink, self._choose, level)
        row = self._rows[self._level + len(LEVELS) * no_guess]
        body = body.inset(MARGIN, 2 * SPACING)
        self.table(body, row.lines())
        body.take_top(2 * SPACING)
        if row.times:
            self._chart(body, row.times)
        else:
            self.paragraph(body, NO_WINS, ink=inks.PAGE_DIM)

    def _chart(self, area: Area, times: list[int]) -> None:
        """A bar for each win, as high as its time. The fastest stands out."""
        legend = area.take_bottom(TEXT_HEIGHT + SPACING)
        self.label(legend, f"Fastest {seconds(min(times))} s", inks.PAGE, LEFT)
        self.label(legend, f"Latest {seconds(times[-1])} s", inks.PAGE, RIGHT)
        self.box(area.take_bottom(1), inks.KEY)
        fastest = times.index(min(times))
        for at, column in enumerate(area.columns(MOST_CHARTED)[-len(times) :]):
            height = max(1, area.height * times[at] // max(1, *times))
            bar = column.inset(SPACING, 0).take_bottom(height)
            self.box(bar, inks.GOOD if at == fastest else inks.ACCENT)

    def _choose(self, level: int) -> None:
        self._level = level
        self.rebuild()


def make(parts: "Parts", _: None) -> StatisticsPage:
    return StatisticsPage(parts.stage, parts.storage.history().recent(), parts.storage.settings)
