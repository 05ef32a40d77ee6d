"""What a session is saying to the player: a message, advice in steps, and the odds."""

from minesweeper.core.cells import CLOSED
from minesweeper.core.game import READY, RUNNING, WON, Game
from minesweeper.core.viper import const
from minesweeper.play.view import ADVICE, NO_MESSAGE, ODDS, SCORE, SessionView

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from minesweeper.solver.advice import Advice
    from minesweeper.solver.odds import Odds


class Adviser:
    """A front end reads this as `session.adviser`, and changes it only through the session.

    advice: the hint or the verdict that is showing.
    steps: its text and its marks, `{cell: bits of marks.py}`, for each step. `step` is showing.
    odds: the figures to draw, if any. After a dig the old ones stay until the new ones are ready,
        so that they do not flicker.
    """

    def __init__(self, game: Game, on_help: "Callable[[], None]") -> None:
        self.view = SessionView()
        self.odds_on = False
        self.odds: "Odds | None" = None
        self._game = game
        self._on_help = on_help
        self._opened = 0  # when the odds were worked out. Marks change none of them
        self.forget()

    def percent(self, cell: int) -> int:
        """The figure to draw on a cell, or -1 for none. 0 and 100 are certain."""
        return self.odds.percent(cell) if self.odds and self._game.faces[cell] >= CLOSED else -1

    def is_estimate(self) -> bool:
        return self.odds is not None and not self.odds.exact

    # For the session.

    def say(self, message: int, advice: "Advice | None" = None) -> None:
        self.message = message
        self.advice = advice
        self.steps: "Sequence[tuple[str, dict[int, int]]]" = ()
        self.step = 0
        if advice:
            from minesweeper.play.advice_words import steps

            self.steps = steps(advice, self._game.faces)
        self.view.show_message(message)

    def tell(self, text: str, marks: dict[int, int]) -> None:
        """Advice of one step, which is already in words."""
        self.message = ADVICE
        self.steps = ((text, marks),)
        self.view.show_message(ADVICE)

    def next_step(self) -> None:
        if self.steps:
            self.step = (self.step + 1) % len(self.steps)
            self.view.show_message(ADVICE)

    def forget(self) -> None:
        """The position is gone, and with it all that was said of it."""
        self.message = NO_MESSAGE
        self.advice = None
        self.steps = ()
        self.step = 0
        self._drop_odds()

    def switch_odds(self) -> None:
        self.odds_on = not self.odds_on
        self._drop_odds()
        if self.odds_on:
            self._on_help()
        elif self.message == ODDS:
            self.say(NO_MESSAGE)

    def due_job(self) -> "Iterator[None] | None":
        """The work that brings the odds up to date, if they need it."""
        if not self.odds_on or self._game.state != RUNNING:
            return None
        return None if self.odds and self._opened == self._game.opened else self._odds_job()

    # The jobs import the solver themselves, so that a board can paint before it has loaded.

    def hint_job(self) -> "Iterator[None]":
        from minesweeper.solver import advice, hints

        game = self._game
        if game.state == READY and game.has_mines:
            hint = advice.Advice(advice.NOTHING_CERTAIN, advice.NO_START_CELL)
        else:
            hint = yield from hints.find_hint(
                game.faces, game.width, game.height, game.mines, self.view.shows
            )
        if hint.cell:
            self._on_help()
        self.say(ADVICE, hint)

    def ending_job(self) -> "Iterator[None]":
        from minesweeper.solver import hints

        if self._game.state == WON:
            self.say(SCORE)
        else:
            self.say(ADVICE, (yield from hints.judge_loss(self._game)))

    def _odds_job(self) -> "Iterator[None]":
        from minesweeper.solver.odds import find_odds

        game = self._game
        odds = yield from find_odds(game.faces, game.width, game.height, game.mines)
        if self.odds_on:
            is_news = not (self.odds and odds.exact)
            self.odds = odds
            self._opened = game.opened
            self.view.show_odds()
            if is_news and not self.advice:
                self.say(ODDS)

    def _drop_odds(self) -> None:
        if self.odds:
            self.odds = None
            self.view.show_odds()
