"""Which games count, and when each is given to the records and to the history."""

from minesweeper.core.game import RUNNING, Game
from minesweeper.core.viper import const
from minesweeper.play.adviser import Adviser
from minesweeper.play.records import Records, row_of_game
from minesweeper.play.shown import ShownGame

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable


class ScoredGame(ShownGame):
    """Each step here can be taken again if memory runs out in it, and a game still counts once.

    records: where games are counted, if this front end keeps any.
    keeper: adds the game to a history. A front end that has one sets this.
    serial: tells the records one game from the next.
    unkept: the game has ended, and has not been given to the keeper yet.
    unsaved: the game has changed since whoever stores it last cleared this.
    """

    def __init__(self, game: Game, adviser: Adviser, records: "Records | None") -> None:
        ShownGame.__init__(self, game, adviser)
        self.records = records
        self.keeper: "Callable[[], object] | None" = None
        self.serial = 0
        self.unkept = self.unsaved = False

    def is_ranked(self) -> bool:
        """Whether a game is under way that could set a record, so help or giving up costs."""
        return self._keeps_score() and self.phase == RUNNING and row_of_game(self.game) >= 0

    def keep(self) -> None:
        """Put a game that has ended into the history. Call this once its end has been drawn."""
        if self.unkept and self.keeper:
            self.keeper()
            self.unkept = False

    def leave(self) -> None:
        """The game is about to go. If it is under way, it is kept and counted as given up."""
        if self.game.state == RUNNING and self.keeper:
            self.keeper()
        self.keep()
        self._count()

    def _keeps_score(self) -> bool:
        return bool(self.records or self.keeper)

    def _count(self) -> None:
        if self.records:
            self.records.count(self.game, self.serial)

    def _count_help(self) -> None:
        if not self.game.practice:
            if self.records:
                self.records.count_helped(self.game, self.serial)
            self.game.practice = self.unsaved = True
