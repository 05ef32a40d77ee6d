"""Goes through a kept game, forwards and backwards, and has the solver judge each dig."""

from minesweeper.core.cells import BORDER
from minesweeper.core.game import CHORD, LOST, READY, RUNNING, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.view import View
from minesweeper.core.viper import const
from minesweeper.play.adviser import Adviser
from minesweeper.play.mistakes import Survey, game_to_replay
from minesweeper.play.moves import changes_in, moves_in
from minesweeper.play.shown import ShownGame
from minesweeper.play.view import NO_MESSAGE
from minesweeper.solver.workspace import Workspace, room_for_chances

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from minesweeper.play.phrases import Steps
    from minesweeper.play.position import Position
    from minesweeper.solver.judgement import Judgement
    from minesweeper.solver.pace import Job

_LONGEST_WAIT_MS = const(2000)  # while playing. It is also the time to look at a mistake
_LOOKING = "Looking for a mistake..."


class Playback(ShownGame):
    """A front end draws this as it draws a session.

    It stands just before the dig numbered `dig`, from 0, with the judgement of that as its advice.
    When `dig` equals `digs`, it shows the end. A lost game opens at its last mistake.

    `mistakes` has the numbers of the digs that were mistakes, in order. It is None until the judge
    has been through the whole game, which `work` does when it has nothing more urgent.

    restore: puts the game's last position into a game.
    moves: its moves as they are stored, in pieces. `is_cut` says that later ones are missing.
    workspace: the session's own, where there is no memory to spare for another.
    Raises ValueError if these make no sense.
    """

    def __init__(
        self,
        restore: "Callable[[Game], None]",
        moves: "Sequence[bytes]",
        is_cut: bool,
        workspace: "Workspace | None" = None,
    ) -> None:
        workspace = workspace or Workspace()
        # With moves missing, Play on starts from the faces before the loss, so those must be kept.
        game = Game(Pcg32()) if is_cut else game_to_replay(workspace)
        ShownGame.__init__(self, game, Adviser(game, lambda: None, workspace))
        restore(game)
        self._restore = restore if is_cut else None  # whole moves lead to the end by themselves
        self._last_ms = game.elapsed_ms
        self._stored = moves
        self._is_cut = is_cut
        self._has_ending = game.state != RUNNING and not is_cut
        self.digs = 0
        for move, cell, _ in moves_in(moves):
            if game.faces[cell] == BORDER:
                raise ValueError("the kept game is damaged")
            self.digs += move <= CHORD
        self.is_playing = False
        self._hold_ms = 0
        self.mistakes: "list[int] | None" = None
        self._room = room_for_chances(game.faces)
        self._survey: "Survey | None" = Survey(game.twin(), moves, self.adviser, self._room)
        is_lost = game.state == LOST
        self._rewind()
        self.go_to(self.digs - 1 if is_lost else 0)
        if is_lost and self.digs:
            self.job = self._opening_job()

    def go_to(self, dig: int) -> None:
        game = self.game
        dig = max(0, min(dig, self.digs))
        view = game.view
        game.view = View()
        if dig < self.dig:
            self._rewind()
        while self._next and (self.dig < dig or self._next[0] > CHORD):
            self._make_next()
        self.is_playing = False
        self._arrive()
        game.view = view
        self.adviser.view.show_game()

    def switch_playing(self) -> None:
        """Play at the game's own pace, with long waits cut short. From the end, start again."""
        is_playing = not self.is_playing
        self.go_to(0 if self.dig == self.digs else self.dig)
        self.is_playing = is_playing and self.digs > 0

    def next_mistake(self) -> None:
        """Go to the next mistake, or else to the end. From the end, go round to the first."""
        self.is_playing = False
        self.job = self._mistake_job()

    def next_job(self) -> "Iterator[None] | None":
        return self._survey_job() if self._survey else None

    def position(self) -> "Position":
        """To play on from. That is after the first dig, and before any ending."""
        from minesweeper.play.position import Position

        digs = max(1, min(self.dig, self.digs - self._has_ending))
        return Position(self.game, self._stored, digs, self._is_cut and self.dig == self.digs)

    def advance(self, milliseconds: int) -> None:
        game = self.game
        self._hold_ms -= milliseconds
        if self.is_playing and self._next and not self._is_judging and self._hold_ms <= 0:
            wait = self._next[2] - game.elapsed_ms
            game.advance(min(wait, max(milliseconds, wait - _LONGEST_WAIT_MS)))
            if game.elapsed_ms >= self._next[2] or game.state != RUNNING:
                self.adviser.say(NO_MESSAGE)
                self._make_next()
                self._arrive()

    def _rewind(self) -> None:
        game = self.game
        game.rewind()
        self.dig = 0
        self._settled_turn = -1
        self._feed = changes_in(self._stored)
        self._take_next()

    def _take_next(self) -> None:
        self._next: "tuple[int, int, int] | None" = None
        try:
            if self.game.state <= RUNNING:
                self._next = next(self._feed)
        except StopIteration:
            pass

    def _make_next(self) -> None:
        assert self._next
        move, cell, ms = self._next
        self.game.advance(ms - self.game.elapsed_ms)
        self.game.play_at(move, cell)
        self.dig += move <= CHORD
        self._take_next()

    def _arrive(self) -> None:
        game = self.game
        self.job = self.next_job()
        self._is_judging = False
        self.adviser.forget()
        if not self._next:
            self.is_playing = False
            if game.state <= RUNNING:  # it was given up, or its later moves are missing
                game.advance(self._last_ms - game.elapsed_ms)
                if self._restore:
                    self._restore(game)
                self.adviser.view.show_game()
            self.focus = game.fatal or self.focus or game.start
            self.job = self._ending_job(None)
        elif self._next[0] <= CHORD:
            self.focus = self._next[1]
            if not self.is_playing:
                game.advance(self._next[2] - game.elapsed_ms)
            self._is_judging = True
            self.job = self._judging_job()
        self.phase = game.state

    def _judge_dig(self) -> "Job[Judgement | None]":
        if self.game.state == READY:  # a first dig is not judged
            return None
        from minesweeper.solver.judge import Judge

        judge = Judge(self.adviser.workspace, self.game.mines, self._room, self._settled_turn)
        judgement = yield from judge.dig(self.game.faces, self.focus)
        self._settled_turn = judge.settled_turn
        return judgement

    def _judging_job(self) -> "Job[Iterator[None]]":
        return self._explaining_job((yield from self._judge_dig()))

    def _opening_job(self) -> "Job[Iterator[None] | None]":
        """Most lost games end in a mistake, and then there is no need to wait for the survey."""
        judgement = yield from self._judge_dig()
        if not (judgement and judgement.is_mistake):
            mistakes = yield from self._all_mistakes()
            if mistakes:
                self.go_to(mistakes[-1])
                return None
        return self._explaining_job(judgement)

    def _explaining_job(self, judgement: "Judgement | None") -> "Iterator[None]":
        wording = self._wording_job(judgement)
        if judgement and judgement.chances:
            return self.adviser.lesson_job(judgement, self.game.faces, wording)
        return wording

    def _mistake_job(self) -> "Iterator[None]":
        mistakes = yield from self._all_mistakes()
        later = [dig for dig in mistakes if dig > self.dig or self.dig == self.digs]
        self.go_to(later[0] if later else self.digs)
        if not later:
            self.job = self._ending_job(mistakes)

    def _all_mistakes(self) -> "Job[Sequence[int]]":
        if self._survey:
            self.adviser.tell([(_LOOKING, {})])
            yield from self._survey_job()
        return self.mistakes or ()

    def _survey_job(self) -> "Iterator[None]":
        assert self._survey
        yield from self._survey.job()
        self.mistakes = self._survey.mistakes
        self._survey = None

    def _ending_job(self, searched: "Sequence[int] | None") -> "Iterator[None]":
        """`searched` has the game's mistakes, if a search for the next one has led here."""
        from minesweeper.play.review_words import ending, none_left

        opening = "" if searched is None else none_left(searched)
        self.adviser.tell([(opening + ending(self.game, self._is_cut), {})])
        yield

    def _wording_job(self, judgement: "Judgement | None") -> "Job[Iterator[None]]":
        """Each stage is a job of its own, so that its code can have the room of the one before."""
        from minesweeper.play.review_words import shown

        yield
        told = shown(judgement, self.focus, self.game, self.dig, self.digs)
        return self._telling_job(told, judgement)

    def _telling_job(self, told: "Steps", judgement: "Judgement | None") -> "Iterator[None]":
        self._is_judging = False
        self._hold_ms = _LONGEST_WAIT_MS if judgement and judgement.is_mistake else 0
        self.adviser.tell(told, None, judgement)
        yield
