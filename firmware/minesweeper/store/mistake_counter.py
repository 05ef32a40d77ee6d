"""Has the judge go through kept games, and stores how many mistakes each had.

That takes too long to do as a game ends, so it is done while a page that shows the count is open.
"""

from minesweeper.core.viper import const
from minesweeper.play.moves import UNCOUNTED
from minesweeper.play.shown import Worker

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator, Sequence

    from minesweeper.core.game import Game
    from minesweeper.play.adviser import Adviser
    from minesweeper.store.history import History, KeptGame


class MistakeCounter(Worker):
    """Call one of its two methods, and then `work`. Drop it at any time: each count is stored.

    history: gives the history. That is not held, since the judge needs the room of its code.
    adviser: that of the session, whose memory the judge works in.
    on_change: is called once the job has counted something, so that the page can be drawn again.
    notify: is told, once, if a game stays uncounted for want of memory.
    """

    def __init__(
        self,
        history: "Callable[[], History]",
        adviser: "Adviser",
        on_change: "Callable[[], object]",
        notify: "Callable[[str], None] | None" = None,
    ) -> None:
        self._history = history
        self._adviser = adviser
        self._on_change = on_change
        self._notify = notify

    def count_game(self, kept: "KeptGame", name: "str | None" = None) -> None:
        """Fill in `kept.figures.mistakes`. With no name, it is the game that has just ended."""
        self.job = self._game_job(kept, name) if _can_be_counted(kept) else None

    def count_history(self) -> None:
        """Count every game that the statistics use, newest first."""
        self._seen = 0
        self._has_changed = False
        self.job = self._choosing_job()

    def _game_job(self, kept: "KeptGame", name: "str | None") -> "Iterator[None]":
        if not name:
            name, kept.figures.mistakes = self._history().find_newest(kept)
        game = self._at_its_start(kept)
        if game:
            kept.figures.mistakes = mistakes = yield from self._mistakes_in(game, kept.moves)
            if name and mistakes != UNCOUNTED:
                self._history().note_mistakes(name, kept)
        self._on_change()

    def _choosing_job(self) -> "Generator[None, None, Iterator[None] | None]":
        """Each stage is a job of its own, so that its code can have the room of the one before."""
        history = self._history()
        for name in history.names()[self._seen :]:
            self._seen += 1
            kept = history.read(name)
            if kept and kept.figures.row() >= 0:
                game = self._at_its_start(kept)
                if game:
                    return self._judging_job(name, game, kept.moves)
            yield
        if self._has_changed:
            self._on_change()
        return None

    def _judging_job(
        self, name: str, game: "Game", moves: "Sequence[bytes]"
    ) -> "Generator[None, None, Iterator[None]]":
        mistakes = yield from self._mistakes_in(game, moves)
        return self._choosing_job() if mistakes == UNCOUNTED else self._storing_job(name, mistakes)

    def _storing_job(self, name: str, mistakes: int) -> "Generator[None, None, Iterator[None]]":
        history = self._history()
        kept = history.read(name)
        if kept:
            kept.figures.mistakes = mistakes
            history.note_mistakes(name, kept)
            self._has_changed = True
        yield
        return self._choosing_job()

    def _at_its_start(self, kept: "KeptGame") -> "Game | None":
        """None if there is nothing to count."""
        if not _can_be_counted(kept):
            return None
        from minesweeper.play.mistakes import game_to_replay  # most pages count nothing

        game = game_to_replay(self._adviser.workspace)
        try:
            kept.restore(game)
        except ValueError:  # it is damaged, which its review will say
            return None
        game.rewind()
        return game

    def _mistakes_in(self, game: "Game", moves: "Sequence[bytes]") -> "Generator[None, None, int]":
        try:
            from minesweeper.play.mistakes import Survey

            survey = Survey(game, moves, self._adviser)
            yield from survey.job()
            return len(survey.mistakes)
        except MemoryError:  # or one hard game would close the page at every visit
            if self._notify:
                self._notify("Not enough memory to count mistakes")
                self._notify = None
            return UNCOUNTED


def _can_be_counted(kept: "KeptGame") -> bool:
    """A count of only the moves that were kept would flatter the game."""
    return kept.figures.mistakes == UNCOUNTED and not kept.is_cut
