"""Games, wins, streaks and best times, for classic boards or no-guess ones."""

from minesweeper.core.levels import LEVELS
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import CENTRE, LEFT
from minesweeper.play.words import level_name, seconds
from minesweeper.ui.layout import SPACING
from minesweeper.ui.lists import ListPage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.records import Records
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Parts, Stage

_NAMES = ("", "Games", "Won", "Streak", "Best streak", "With hints", "Best times", "", "")
_COLUMN_WIDTH = const(76)  # the least that holds "Intermediate"


class RecordsPage(ListPage):
    name = "records"

    def __init__(self, stage: "Stage", records: "Records", no_guess: bool) -> None:
        ListPage.__init__(self, stage)
        self._records = records
        self._no_guess = no_guess

    def build(self) -> None:
        body = self.heading("Records", "menu")
        tabs = body.take_bottom(self.stage.layout.key).columns(2)
        for tab, label, no_guess in zip(tabs, ("Classic", "No guessing"), (False, True)):
            ink = inks.ACCENT if no_guess == self._no_guess else inks.BUTTON
            self.button(tab, label, ink, self._switch, no_guess)
        body = body.inset(3 * SPACING, SPACING)
        self.box(body.rows(len(_NAMES))[0].take_bottom(1), inks.BUTTON)
        self._column(body.take_left(_COLUMN_WIDTH), _NAMES, inks.PAGE_DIM, LEFT)
        levels = self.on_this_page([_COLUMN_WIDTH] * len(LEVELS), body.width)
        for column, level in zip(body.columns(len(levels)), levels):
            self._column(column, self._figures(level), inks.PAGE, CENTRE)

    def _figures(self, level: int) -> "tuple[str, ...]":
        games, wins, streak, best_streak, *times = self._records.row(level, self._no_guess)
        won = f"{(wins * 100 + games // 2) // games}%" if games else "-"
        helped = self._records.helped(level, self._no_guess)
        counts = (level_name(level), str(games), won, str(streak), str(best_streak), str(helped))
        return counts + (tuple(seconds(time) + " s" for time in times) or ("-",))

    def _column(self, area: "Area", texts: "tuple[str, ...]", ink: int, align: int) -> None:
        for row, text in zip(area.rows(len(_NAMES)), texts):
            if text:
                self.label(row, text, ink, align)

    def _switch(self, no_guess: bool) -> None:
        self._no_guess = no_guess
        self.rebuild()


def make(parts: "Parts", _: None) -> RecordsPage:
    return RecordsPage(parts.stage, parts.storage.records, parts.storage.settings.no_guess)
