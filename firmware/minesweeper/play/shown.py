"""What a front end needs in order to draw a game, whether it is being played or reviewed."""

from minesweeper.core.game import READY, Game
from minesweeper.core.viper import const
from minesweeper.play.adviser import Adviser
from minesweeper.play.view import SessionView

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator


class Worker:
    """Does long work a slice at a time, so that a front end can draw and listen in between.

    A front end's loop calls `work` between frames, for as long as there is a `job`.
    """

    job: "Iterator[None] | None" = None

    def work(self) -> None:
        job = self.job
        if job:
            try:
                next(job)
            except StopIteration as end:
                if self.job is job:  # unless it has put another in its place
                    self.job = end.value or self.next_job()  # a job may return its sequel

    def next_job(self) -> "Iterator[None] | None":
        return None


class ShownGame(Worker):
    """A game and what is being said of it. A front end reads all of this, and changes none.

    focus: the cell to keep in sight, or 0.
    games_shown: goes up whenever the game is replaced or rewound.
    progress: while a board is being dealt, how much of the budget is spent, in percent.
    """

    def __init__(self, game: Game, adviser: Adviser) -> None:
        self.game = game
        self.adviser = adviser
        self.phase = READY
        self.job = None
        self.focus = self.games_shown = self.progress = 0
        self.watch(SessionView())

    def watch(self, view: SessionView) -> None:
        self.game.view = self.adviser.view = view

    def advance(self, milliseconds: int) -> None:
        """Count time during which the board was in sight."""
        self.game.advance(milliseconds)

    def next_step(self) -> None:
        """After the last step of the advice comes the first again."""
        self.adviser.next_step()

    def is_no_guess(self) -> bool:
        return self.game.no_guess
