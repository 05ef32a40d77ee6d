"""What a session is saying to the player: a message, advice in steps, and the odds."""

from minesweeper.core.cells import CLOSED, FLAG
from minesweeper.core.game import CLEAR, MARK, READY, RUNNING, WON, Game
from minesweeper.core.kernels import CELLS
from minesweeper.core.viper import const
from minesweeper.play import marks
from minesweeper.play.view import ADVICE, NO_MESSAGE, ODDS, SCORE, SessionView
from minesweeper.solver.advice import MINE, NO_START_CELL, NOTHING_CERTAIN, WRONG_FLAG, Advice
from minesweeper.solver.judgement import Judgement

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator, Sequence

    from minesweeper.play.odds_view import OddsView
    from minesweeper.play.phrases import Marks, Step
    from minesweeper.solver.advice import Odds
    from minesweeper.solver.workspace import Workspace

    # A job that may return the next. Each one's code can then have the room of the one before.
    Stage = Generator[None, None, Iterator[None] | None]


class Adviser:
    """A front end reads this as `session.adviser`, and changes it only through the session.

    steps: the text and the marks, `{cell: bits of marks.py}`, of each step. `step` is showing.
    advice: the hint that they tell, if they tell one. It `is_followed` once a move has begun on it.
    judgement: the judged dig that they tell, if they tell one.
    odds: the figures to draw, if any. After a dig the old ones stay until the new ones are ready,
        so that they do not flicker.

    Most of the solver is imported only when it is needed, so that a board can do without its code.
    """

    def __init__(self, game: Game, on_help: "Callable[[], None]", workspace: "Workspace") -> None:
        self.view = SessionView()
        self.workspace = workspace
        self.odds_on = self.is_followed = False
        self.odds: "OddsView | None" = None
        self._game = game
        self._on_help = on_help
        self._opened = 0  # when the odds were worked out. Marks change none of them
        self.steps: "Sequence[Step]" = ()
        self.step = 0
        self.advice: "Advice | None" = None
        self.judgement: "Judgement | None" = None
        self.forget()

    def drawn(self) -> "Marks":
        """The marks to draw now: those of the step that is showing, or else the best guess."""
        if self.steps:
            return self.steps[self.step][1]
        odds = self.odds
        if odds and odds.best and self._opened == self._game.opened:
            return {odds.best: marks.FRAME}
        return {}

    def cursor(self) -> int:
        """Where a keyboard's cursor belongs during this step, or 0. A dig there does no harm."""
        drawn = self.steps[self.step][1] if self.steps else {}
        hint = self.advice
        first = [hint.cell] if hint else []
        for wanted in (marks.TICK | marks.FRAME, marks.CIRCLED, marks.UNDERLINED):
            for cell in first + sorted(drawn):
                # A dig on a number is a chord, and its flags may be wrong.
                if drawn.get(cell, 0) & wanted and not self._game.list_chord(CELLS, cell):
                    return cell
        return hint.cell if hint and hint.kind == WRONG_FLAG else 0

    def percent(self, cell: int) -> int:
        """The chance of a mine under a closed cell, or -1 if that is not being shown."""
        return self.odds.percent(cell) if self.odds else -1

    def figure(self, cell: int) -> int:
        """The percent to draw on a cell, or -1 for none. See `OddsView.figure`."""
        return self.odds.figure(cell) if self.odds else -1

    def is_estimate(self) -> bool:
        return self.odds is not None and not self.odds.exact

    # For the session.

    def say(self, message: int) -> None:
        self._set(message, ())
        self.view.show_message(message)

    def tell(
        self,
        steps: "Sequence[Step]",
        advice: "Advice | None" = None,
        judgement: "Judgement | None" = None,
    ) -> None:
        self.is_followed = advice is not None and advice is self.advice
        self._set(ADVICE, steps)
        self.advice = advice
        self.judgement = judgement
        self.view.show_message(ADVICE)

    def next_step(self) -> None:
        if self.steps:
            self.step = (self.step + 1) % len(self.steps)
            self.view.show_message(ADVICE)

    def forget(self) -> None:
        """The position is gone, and with it all that was said of it."""
        self._set(NO_MESSAGE, ())
        self._drop_odds()

    def meant(self, move: int, cell: int) -> int:
        """A flag that the hint says to take off comes straight off, with no question mark."""
        hint = self.advice
        is_named = hint and hint.kind != MINE and cell in hint.cells
        return CLEAR if is_named and move == MARK and self._game.faces[cell] == FLAG else move

    def moved(self, cell: int) -> None:
        """A hint stays for as long as the player is doing what it says. All else is old news."""
        hint = self.advice
        if hint and cell in hint.cells:
            from minesweeper.play.advice_words import what_is_left
            from minesweeper.play.phrases import cells_to_do

            if cells_to_do(hint, self._game.faces):
                self.tell([what_is_left(hint, self._game.faces)], hint)
                return
        self.say(NO_MESSAGE)

    def taken_back(self, fatal: int) -> None:
        """If the move at this cell was a chord, the flag that spoilt it is still there."""
        game = self._game
        if game.faces[fatal] < CLOSED:
            from minesweeper.play.verdict_words import after_take_back

            self.tell(*after_take_back(game, fatal))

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

    def hint_job(self, odds: "Odds | None" = None) -> "Stage":
        from minesweeper.solver.hints import hint_from

        game = self._game
        if game.state == READY and game.has_mines:
            return self._wording_job(Advice(NOTHING_CERTAIN, NO_START_CELL))
        hint = yield from hint_from(self.workspace, game.faces, game.mines, self.view.shows, odds)
        return self._wording_job(hint) if hint else self._weighing_job()

    def _weighing_job(self) -> "Stage":
        from minesweeper.solver.odds import find_odds

        game = self._game
        return self.hint_job((yield from find_odds(self.workspace, game.faces, game.mines)))

    def _wording_job(self, hint: "Advice") -> "Stage":
        from minesweeper.play.advice_words import steps

        yield
        return self._telling_job(steps(hint, self._game.faces, self._game.mines), hint)

    def ending_job(self) -> "Stage":
        game = self._game
        if game.state == WON:
            self.say(SCORE)
            return None
        from minesweeper.solver.judge import Judge

        faces = game.faces_before_loss
        judgement = yield from Judge(self.workspace, game.mines).dig(faces, game.fatal)
        return self.lesson_job(judgement, faces, self._verdict_job(judgement))

    def lesson_job(self, judgement: Judgement, faces: bytearray, sequel: "Stage") -> "Stage":
        if judgement.chances:
            from minesweeper.solver.lesson import add_lesson

            yield from add_lesson(judgement, self.workspace, faces, self._game.mines)
        return sequel

    def _telling_job(
        self,
        told: "Sequence[Step]",
        hint: "Advice | None" = None,
        judgement: "Judgement | None" = None,
    ) -> "Stage":
        if hint and hint.cell:
            self._on_help()
        self.tell(told, hint, judgement)
        yield
        return None

    def _verdict_job(self, judgement: Judgement) -> "Stage":
        from minesweeper.play.verdict_words import verdict

        yield
        game = self._game
        return self._telling_job(verdict(judgement, game.faces_before_loss, game), None, judgement)

    def _odds_job(self) -> "Iterator[None]":
        from minesweeper.play.odds_job import view_odds

        game = self._game
        odds = yield from view_odds(self.workspace, game.faces, game.mines)
        if self.odds_on:
            is_news = not (self.odds and odds.exact)
            self.odds = odds
            self._opened = game.opened
            self.view.show_odds()
            if is_news and not self.steps:
                self.say(ODDS)

    def _set(self, message: int, steps: "Sequence[Step]") -> None:
        self.message = message
        self.steps = steps
        self.step = 0
        self.advice = self.judgement = None

    def _drop_odds(self) -> None:
        if self.odds:
            self.odds = None
            self.view.show_odds()
