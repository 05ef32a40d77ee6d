"""A level's best times, counts, averages and charts: a page for classic, one for no guessing."""

from minesweeper.core.levels import LEVELS, level_of
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.play.statistics import MOST_CHARTED, NO_WINS
from minesweeper.play.words import level_name, seconds
from minesweeper.store.mistake_counter import MistakeCounter
from minesweeper.ui.layout import MARGIN, SPACING, Area
from minesweeper.ui.page import Page

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.store.storage import Storage
    from minesweeper.ui.screen import Parts, Stage


class RecordsPage(Page):
    """It opens at the kind of game that the player has chosen."""

    name = "records"

    def __init__(self, stage: "Stage", storage: "Storage") -> None:
        Page.__init__(self, stage)
        self._storage = storage
        self._level = max(0, level_of(*storage.settings.board))
        self._no_guess = bool(storage.settings.no_guess)
        self._read_statistics()

    def refresh(self) -> None:
        self._read_statistics()
        Page.refresh(self)

    def _read_statistics(self) -> None:
        """Only what they say is kept, since the judge needs the room of their code."""
        from minesweeper.play.statistics import by_row

        rows = by_row(self._storage.history().recent())
        self._recent = [(row.lines(), row.trend(), row.times) for row in rows]

    def build(self) -> None:
        layout = self.stage.layout
        no_guess = self._no_guess
        body = self.heading("No-guess records" if no_guess else "Classic records", "menu")
        page = f"{1 + no_guess}/2 >"
        self.button(self.spare_corner, "Next page", inks.KEY, self._turn, face=page)
        for level, tab in enumerate(body.take_bottom(layout.key).columns(len(LEVELS))):
            ink = inks.ACCENT if level == self._level else inks.BUTTON
            self.button(tab, level_name(level), ink, self._choose, level)
        body = body.inset(MARGIN, SPACING)
        lines, trend, recent_times = self._recent[self._level + len(LEVELS) * no_guess]
        records = self._storage.records
        games, wins, streak, best_streak, *times = records.row(self._level, no_guess)
        best = ",  ".join(seconds(time) for time in times)
        self.label(body.take_top(self.art.line), f"Best:  {best} s" * bool(times), inks.PAGE)
        counts = [
            ("Won", f"{wins} of {games}"),
            ("Streak", str(streak)),
            ("Best streak", str(best_streak)),
            ("With hints", str(records.helped(self._level, no_guess))),
        ]
        if layout.portrait:
            self.table(body, counts + lines)
        else:
            tables = body.take_top(len(lines) * self.art.text_height)
            self.table(tables.take_left(tables.width * 2 // 5), counts)
            self.table(tables.take_right(tables.width - 2 * MARGIN), lines)
        self._charts(body, trend, recent_times)

    def _charts(self, area: Area, trend: str, times: list[int]) -> None:
        if trend:
            lines = len(self.wrap(trend, area.width))
            self.paragraph(area.take_bottom(lines * self.art.line), trend, ink=inks.PAGE_DIM)
        if not times:
            self.paragraph(area, NO_WINS, ink=inks.PAGE_DIM)
            return
        # A bar for each recent win, as high as its time. The fastest stands out.
        area.take_top(2 * SPACING)
        self.label(area.take_left(area.width // 4), "Times", inks.PAGE_DIM)
        self.box(area.take_bottom(1), inks.KEY)
        fastest = times.index(min(times))
        for at, column in enumerate(area.columns(MOST_CHARTED)[: len(times)]):
            height = max(1, area.height * times[at] // max(1, *times))
            bar = column.inset(SPACING, 0).take_bottom(height)
            self.box(bar, inks.GOOD if at == fastest else inks.ACCENT)

    def _turn(self, _: None) -> None:
        self._no_guess = not self._no_guess
        self.rebuild()

    def _choose(self, level: int) -> None:
        self._level = level
        self.rebuild()


def make(parts: "Parts", _: None) -> RecordsPage:
    parts.session.drop_hint()  # a long one holds memory that the judge will need
    storage = parts.storage
    page = RecordsPage(parts.stage, storage)
    counter = MistakeCounter(storage.history, parts.session.adviser, page.refresh, storage.notify)
    page.worker = counter
    counter.count_history()
    return page
