"""The kept games, newest first. Only those on the page are read."""

from minesweeper.core.game import WON
from minesweeper.core.viper import const
from minesweeper.play.words import seconds
from minesweeper.store.history import History
from minesweeper.store.shelf import record_games
from minesweeper.ui.layout import MARGIN
from minesweeper.ui.lists import ListPage, Row

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.screen import Parts, Stage


class HistoryPage(ListPage):
    """It opens at the page that has the game `wanted`."""

    name = "history"

    def __init__(self, stage: "Stage", history: History, wanted: "str | None") -> None:
        ListPage.__init__(self, stage)
        self._history = history
        self._names = history.names()
        self.wanted = self._names.index(wanted) if wanted in self._names else 0

    def build(self) -> None:
        body = self.heading("History", "menu")
        names = self._names
        if not names:
            text = "Each game is kept here when it ends, so that you can go through it again."
            self.paragraph(body.inset(MARGIN, MARGIN), text)
        records = record_games(names)
        for place, index in self.places(body, len(names)):
            self.row(place, self._describe(names[index], names[index] in records))

    def _describe(self, name: str, is_record: bool) -> Row:
        kept = self._history.read(name)
        number = name.split("-")[0]
        if not kept:
            return Row(number, "Cannot be read", lambda _: None)
        game = kept.figures
        if game.practice:
            result = game.outcome() + ", practice"
        elif game.state == WON:
            result = f"{'Record' if is_record else 'Won'}, {seconds(game.elapsed_ms)} s"
        else:
            result = f"{game.outcome()} at {100 * game.solved // max(1, game.three_bv)}%"
        return Row(f"{number}  {game.title()}", result, self._open, name, is_record)

    def _open(self, name: str) -> None:
        self.stage.open("figures", name)


def make(parts: "Parts", wanted: "str | None") -> HistoryPage:
    return HistoryPage(parts.stage, parts.storage.history(), wanted)
