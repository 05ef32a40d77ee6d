"""The game, from the first dig to the verdict. It draws what the session reports."""

from minesweeper.core.cells import CLOSED
from minesweeper.core.game import LOST, WON
from minesweeper.core.view import HIT_A_MINE, YOU_WON
from minesweeper.core.viper import const
from minesweeper.gfx import inks, motion
from minesweeper.gfx.art import glyphs
from minesweeper.play import tunes, words
from minesweeper.play.session import DEALING
from minesweeper.play.view import ADVICE, ODDS, QUESTIONED, THINKING
from minesweeper.ui.board.banner import UNTIL_DISMISSED
from minesweeper.ui.board.coach import Coach
from minesweeper.ui.board.controls import Controls
from minesweeper.ui.board.screen import BoardScreen
from minesweeper.ui.board.strokes import Strokes

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minesweeper.gfx.canvas import Canvas
    from minesweeper.play.adviser import Adviser
    from minesweeper.play.session import Session
    from minesweeper.store.storage import Storage
    from minesweeper.ui.board.celebration import Celebration
    from minesweeper.ui.board.fading import Fading
    from minesweeper.ui.screen import Parts, Stage

_NOTICE_MS = const(4000)
_NEWS_MS = const(1500)
_LANDING_MS = const(30)
_UNNOTICED_MS = const(80)  # most hints come sooner, and "Thinking" would only flash
_PROGRESS_WORTH_SHOWING = const(3)  # percent: nearly every board is dealt before this


class GameScreen(BoardScreen):
    """During a game it has `strokes` and `controls`. Afterwards the result takes their place.

    What only some games need is imported where it is used: see app/loading.py.
    """

    def __init__(
        self,
        stage: "Stage",
        session: "Session",
        storage: "Storage",
        play_tune: "Callable[[bytes], None]",
    ) -> None:
        BoardScreen.__init__(self, stage, session, storage.place)
        self._session = session
        self._settings = storage.settings
        self._notices = storage.notices
        self._play_tune = play_tune
        self._motion = motion.Motion(self.canvas)
        self._outdated = False
        self._ending = 0
        self._look_of_odds: "Callable[[Canvas, Adviser, int], int] | None" = None
        self._fading: "Fading | None" = None
        if storage.settings.fade_numbers:
            from minesweeper.ui.board.fading import Fading

            self._fading = Fading(self.canvas)

    def build(self) -> None:
        self._outdated = self._has_new_help = False
        self._patience_ms = 0
        self.controls: "Controls | None" = None
        self._coach: "Coach | None" = None
        self._celebration: "Celebration | None" = None
        BoardScreen.build(self)
        if self._session.adviser.odds:
            self.show_odds()

    def build_side(self) -> None:
        if self._session.phase in (WON, LOST):
            self._build_result()
        else:
            self._build_play()

    def tick(self, elapsed_ms: int) -> None:
        gestures = self.stage.gestures
        if self._outdated:  # the move that did it has been drawn by now
            gestures.guard()
            self.rebuild()
        BoardScreen.tick(self, elapsed_ms)
        session = self._session
        banner = self.pane.banner
        if gestures.down and self.strokes and self.pane.grid.pressed:
            self.strokes.follow()
        if self.canvas.moving or self.stage.is_lively:
            self._move(elapsed_ms)
        if self.controls and self.controls.flash_ms:
            self.controls.fade(elapsed_ms)
        if self._has_new_help:
            self._show_help()
        if self._notices and banner.message_ms <= 0:
            banner.say(glyphs(self._notices.pop(0)), inks.NOTICE, _NOTICE_MS)
        if self._patience_ms:
            self._patience_ms = max(0, self._patience_ms - elapsed_ms)
            if not self._patience_ms:
                banner.say(glyphs(words.THINKING), inks.KEY, UNTIL_DISMISSED)
        if session.phase >= DEALING and session.progress >= _PROGRESS_WORTH_SHOWING:
            self.stage.open("dealing")

    def handle_side(self, event: int) -> None:
        if not (self.controls and self.controls.switch(event, self.stage.gestures)):
            BoardScreen.handle_side(self, event)
            if self._outdated:  # the button replaced the game
                self.tick(0)

    # What the session reports.

    def show_game(self) -> None:
        self._outdated = True
        self.canvas.moving = False

    def show_cells(self, cells: "Sequence[int]", count: int) -> None:
        canvas = self.canvas
        first = cells[0]
        if count == 1 and canvas.faces[first] < CLOSED:  # the commonest move, which has no motion
            canvas.looks[first] = 0
        else:
            game = self._session.game
            kind = motion.STILL
            if self._settings.motion:
                kind = motion.kind_for(canvas.faces[first], count, game.state == LOST)
            self._motion.start(kind, cells, count, game.fatal or first)
        if self._look_of_odds and count == 1 and self._session.adviser.odds:  # a mark keeps them
            canvas.looks[first] = self._look_of_odds(canvas, self._session.adviser, first)
        BoardScreen.show_cells(self, cells, count)
        if self.strokes:
            if self._fading:
                self._fading.around(cells, count)
            self.strokes.changed = cells
            self.strokes.changed_count = count

    def show_odds(self) -> None:
        from minesweeper.ui.board.odds import dress_all, look_of

        self._look_of_odds = look_of
        dress_all(self.canvas, self._session.adviser, self._session.game)
        self.pane.grid.redraw()
        self._has_new_help = self.stage.hurried = True

    def show_timer(self, seconds: int) -> None:
        if self.controls:
            self.controls.show_timer(seconds)

    def show_counter(self, mines_left: int, flash: bool) -> None:
        if self.controls:
            self.controls.show_counter(mines_left, flash)
        if flash:
            self.pane.banner.say(b"No flags left", inks.BAD, _NEWS_MS)

    def show_message(self, message: int) -> None:
        """The other messages say what this screen already shows."""
        banner = self.pane.banner
        self._patience_ms = 0
        self.clear_marks()
        if banner.message_ms == UNTIL_DISMISSED and message != ADVICE:
            banner.dismiss()
        if message == YOU_WON or message == HIT_A_MINE:
            self._ending = message
            self._outdated = self.stage.hurried = True
        elif message == THINKING:
            self._patience_ms = _UNNOTICED_MS
        elif message == ODDS:
            self._say(message, inks.KEY, _NOTICE_MS)
        elif message == QUESTIONED:
            self._say(message, inks.NOTICE, _NEWS_MS)
        elif message == ADVICE and not self._outdated:
            if self._session.phase == LOST:
                self.point_out(self.has_pointed)
            else:  # while a hint is being followed, the board must not shift under the next tap
                self.point_out(not self._session.adviser.is_followed)
            self._has_new_help = self.stage.hurried = True

    def show_view(self) -> None:
        BoardScreen.show_view(self)
        if self._coach and self.controls:
            self._coach.speak()
            self.controls.show_view()

    def _say(self, message: int, ink: int, duration_ms: int) -> None:
        from minesweeper.play.messages import sentence

        self.pane.banner.say(glyphs(sentence(message, self._session)), ink, duration_ms)

    def _move(self, elapsed_ms: int) -> None:
        gestures = self.stage.gestures
        if gestures.down and (gestures.age_ms < _LANDING_MS or gestures.gap_ms >= 0):
            return  # a frame would delay the press or the tap that is about to be known
        if self.canvas.moving and self._motion.tick(elapsed_ms):
            self.pane.grid.redraw_loupe()
        if self._celebration and self.stage.is_lively:
            self._celebration.tick(elapsed_ms)

    def _build_play(self) -> None:
        session = self._session
        pane = self.pane
        self.name = "game"
        self._coach = coach = Coach(session, self._settings, pane)
        self.controls = Controls(self, session, pane)
        self.strokes = Strokes(self.stage.gestures, session, pane, coach, self._play_tune)
        pane.grid.build_loupe()
        coach.describe_game()
        if self._fading:
            self._fading.everywhere()

    def _build_result(self) -> None:
        from minesweeper.ui.board.result import build_result, is_record

        session = self._session
        ending, self._ending = self._ending, 0
        self.name = "result"
        build_result(self, session, self._settings, self.pane)
        if ending:
            self._say(ending, inks.GOOD if ending == YOU_WON else inks.BAD, 2 * _NEWS_MS)
        if ending == HIT_A_MINE:
            self._play_tune(tunes.LOSS)
        elif ending:
            self._play_tune(tunes.RECORD if is_record(session) else tunes.WIN)
            self._celebrate(is_record(session))

    def _celebrate(self, is_record: bool) -> None:
        if self._settings.motion:
            from minesweeper.ui.board.celebration import Celebration

            game = self._session.game
            self._celebration = Celebration(self.stage, self.pane, self._motion, game, is_record)
        else:
            self.pane.show_whole()

    def _show_help(self) -> None:
        """It may now be a practice game. This waits for a tick, since a move's calls are deep."""
        self._has_new_help = False
        if self._coach and self.controls:
            self._coach.describe_game()
            self.controls.show_help()


def make(parts: "Parts", _: object) -> GameScreen:
    return GameScreen(parts.stage, parts.session, parts.storage, parts.play_tune)
