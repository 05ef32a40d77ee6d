"""Has the judge go through kept games, and stores how many mistakes each had.

That takes too long to do as a game ends, so it is done while a page that shows the count is open.
"""

from minesweeper.core.viper import const
from minesweeper.play.moves import UNCOUNTED
from minesweeper.play.shown import Worker

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from minesweeper.play.adviser import Adviser
    from minesweeper.store.history import History, KeptGame


class MistakeCounter(Worker):
    """Call one of its two methods, and then `work`. Drop it at any time: each count is stored.

    adviser: that of the session, whose memory the judge works in.
    on_change: is called once the job has counted something, so that the page can be drawn again.
    """

    def __init__(
        self, history: "History", adviser: "Adviser", on_change: "Callable[[], object]"
    ) -> None:
        self._history = history
        self._adviser = adviser
        self._on_change = on_change

    def count_game(self, kept: "KeptGame", name: "str | None" = None) -> None:
        """Fill in `kept.figures.mistakes`. With no name, it is the game that has just ended."""
        self.job = self._game_job(kept, name) if _can_be_counted(kept) else None

    def count_history(self) -> None:
        """Count every game that the statistics use, newest first."""
        self.job = self._history_job()

    def _game_job(self, kept: "KeptGame", name: "str | None") -> "Iterator[None]":
        if not name:
            name, kept.figures.mistakes = self._history.find_newest(kept)
        yield from self._count(kept, name)
        self._on_change()

    def _history_job(self) -> "Iterator[None]":
        has_changed = False
        for name in self._history.names():
            kept = self._history.read(name)
            if kept and kept.figures.row() >= 0 and _can_be_counted(kept):
                yield from self._count(kept, name)
                has_changed = True
            yield
        if has_changed:
            self._on_change()

    def _count(self, kept: "KeptGame", name: "str | None") -> "Iterator[None]":
        if not _can_be_counted(kept):
            return
        from minesweeper.play.mistakes import Survey, game_to_replay  # most pages count nothing

        game = game_to_replay(self._adviser.workspace)
        try:
            kept.restore(game)
        except ValueError:  # it is damaged, which its review will say
            return
        game.rewind()
        survey = Survey(game, kept.moves, self._adviser)
        yield from survey.job()
        kept.figures.mistakes = len(survey.mistakes)
        if name:
            self._history.note_mistakes(name, kept)


def _can_be_counted(kept: "KeptGame") -> bool:
    """A count of only the moves that were kept would flatter the game."""
    return kept.figures.mistakes == UNCOUNTED and not kept.is_cut
