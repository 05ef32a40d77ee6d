"""The kept games, newest first. Only those on the page are read."""

from minesweeper.core.viper import const
from minesweeper.play.history_row import NO_GAMES, HistoryRow
from minesweeper.store.history import History
from minesweeper.ui.layout import MARGIN
from minesweeper.ui.lists import ListPage, Row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.records import Records
    from minesweeper.ui.screen import Parts, Stage


class HistoryPage(ListPage):
    """It opens at the page that has the game `wanted`."""

    name = "history"

    def __init__(
        self, stage: "Stage", history: History, records: "Records", wanted: "str | None"
    ) -> None:
        ListPage.__init__(self, stage)
        self._history = history
        self._records = records
        self._names = history.names()
        self.wanted = self._names.index(wanted) if wanted in self._names else 0

    def build(self) -> None:
        body = self.heading("History", "menu")
        names = self._names
        if not names:
            self.paragraph(body.inset(MARGIN, MARGIN), NO_GAMES)
        places = list(self.places(body, len(names)))
        games = self._history.rows([names[index] for _, index in places], self._records)
        for (place, _), game in zip(places, games):
            self.row(place, self._row_for(game))

    def _row_for(self, game: HistoryRow) -> Row:
        if not game.figures:
            return Row(game.number, game.title, lambda _: None)
        title = f"{game.number}  {game.title}"
        return Row(title, game.summary, self._open, game.name, game.is_record)

    def _open(self, name: str) -> None:
        self.stage.open("figures", name)


def make(parts: "Parts", wanted: "str | None") -> HistoryPage:
    return HistoryPage(parts.stage, parts.storage.history(), parts.storage.records, wanted)
