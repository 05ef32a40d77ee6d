"""A level's best times, counts, averages and charts: a page for classic, one for no guessing."""

from minesweeper.core.levels import LEVELS, level_of
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.play.statistics import MOST_CHARTED, NO_WINS, by_row
from minesweeper.play.words import level_name, seconds
from minesweeper.store.mistake_counter import MistakeCounter
from minesweeper.ui.layout import MARGIN, SPACING, Area
from minesweeper.ui.lists import ListPage

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.records import Records
    from minesweeper.play.statistics import Statistics
    from minesweeper.store.history import History
    from minesweeper.store.settings import Settings
    from minesweeper.ui.screen import Parts, Stage


class RecordsPage(ListPage):
    """It opens at the kind of game that the player has chosen."""

    name = "records"

    def __init__(
        self, stage: "Stage", records: "Records", history: "History", settings: "Settings"
    ) -> None:
        ListPage.__init__(self, stage)
        self._records = records
        self._history = history
        self._recent = by_row(history.recent())
        self._level = max(0, level_of(*settings.board))
        self.wanted = int(settings.no_guess)

    def refresh(self) -> None:
        self._recent = by_row(self._history.recent())
        ListPage.refresh(self)

    def build(self) -> None:
        layout = self.stage.layout
        body = self.heading("No-guess records" if self.wanted else "Classic records", "menu")
        no_guess = bool(self.on_this_page([1, 1], 1)[0])
        for level, tab in enumerate(body.take_bottom(layout.key).columns(len(LEVELS))):
            ink = inks.ACCENT if level == self._level else inks.BUTTON
            self.button(tab, level_name(level), ink, self._choose, level)
        body = body.inset(MARGIN, SPACING)
        recent = self._recent[self._level + len(LEVELS) * no_guess]
        games, wins, streak, best_streak, *times = self._records.row(self._level, no_guess)
        best = ",  ".join(seconds(time) for time in times)
        self.label(body.take_top(self.art.line), f"Best:  {best} s" * bool(times), inks.PAGE)
        counts = [
            ("Won", f"{wins} of {games}"),
            ("Streak", str(streak)),
            ("Best streak", str(best_streak)),
            ("With hints", str(self._records.helped(self._level, no_guess))),
        ]
        if layout.portrait:
            self.table(body, counts + recent.lines())
        else:
            tables = body.take_top(len(recent.lines()) * self.art.text_height)
            self.table(tables.take_left(tables.width * 2 // 5), counts)
            self.table(tables.take_right(tables.width - 2 * MARGIN), recent.lines())
        self._charts(body, recent)

    def _charts(self, area: Area, recent: "Statistics") -> None:
        if recent.trend():
            trend = recent.trend()
            lines = len(self.wrap(trend, area.width))
            self.paragraph(area.take_bottom(lines * self.art.line), trend, ink=inks.PAGE_DIM)
        if not recent.times:
            self.paragraph(area, NO_WINS, ink=inks.PAGE_DIM)
            return
        # A bar for each recent win, as high as its time. The fastest stands out.
        times = recent.times
        area.take_top(2 * SPACING)
        self.label(area.take_left(area.width // 4), "Times", inks.PAGE_DIM)
        self.box(area.take_bottom(1), inks.KEY)
        fastest = times.index(min(times))
        for at, column in enumerate(area.columns(MOST_CHARTED)[: len(times)]):
            height = max(1, area.height * times[at] // max(1, *times))
            bar = column.inset(SPACING, 0).take_bottom(height)
            self.box(bar, inks.GOOD if at == fastest else inks.ACCENT)

    def _choose(self, level: int) -> None:
        self._level = level
        self.rebuild()


def make(parts: "Parts", _: None) -> RecordsPage:
    storage = parts.storage
    history = storage.history()
    page = RecordsPage(parts.stage, storage.records, history, storage.settings)
    page.worker = counter = MistakeCounter(history, parts.session.adviser, page.refresh)
    counter.count_history()
    return page
