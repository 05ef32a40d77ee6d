"""The game, from the first dig to the verdict. It draws what the session reports."""

from minesweeper.core.cells import CLOSED, cell_at
from minesweeper.core.game import LOST, WON
from minesweeper.core.view import HIT_A_MINE, YOU_WON
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.art import glyphs
from minesweeper.gfx.canvas import FADED
from minesweeper.play import words
from minesweeper.play.session import DEALING, Session
from minesweeper.play.view import ADVICE, ODDS, QUESTIONED, THINKING, SessionView
from minesweeper.ui.board.banner import UNTIL_DISMISSED
from minesweeper.ui.board.coach import Coach
from minesweeper.ui.board.pane import Pane
from minesweeper.ui.board.strokes import Strokes
from minesweeper.ui.gestures import DRAG, LIFT, PRESS, TAP, TOO_SLOW
from minesweeper.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from minesweeper.play.shown import ShownGame
    from minesweeper.store.settings import Settings
    from minesweeper.store.storage import Place
    from minesweeper.ui.board.controls import Controls
    from minesweeper.ui.board.fading import Fading
    from minesweeper.ui.board.pointer import Pointer
    from minesweeper.ui.screen import Stage

_NOTICE_MS = const(4000)
_NEWS_MS = const(1500)
_UNNOTICED_MS = const(80)  # most hints come sooner, and "Thinking" would only flash
_LOOK_AT_THE_MINE_MS = const(1500)
_PROGRESS_WORTH_SHOWING = const(3)  # percent: nearly every board is dealt before this

# By the chance of a mine, from light to dark, so that the overview shows it without figures.
_ODDS_INKS = bytes(
    [inks.GOOD] + [inks.WHITE] * 14 + [inks.NOTICE] * 20 + [inks.PANEL] * 65 + [inks.BAD]
)

_WIN_TUNE = const(b"\x34\x5a\x42\x5a\x4e\x5a\x69\xc8")
_LOSS_TUNE = const(b"\x1a\x5a\x14\x5a\x0f\xdc")


class BoardScreen(Screen, SessionView):
    """During a game it has `strokes` and `controls`. Afterwards the result takes their place."""

    def __init__(
        self,
        stage: "Stage",
        session: "ShownGame",
        settings: "Settings",
        place: "Place",
        notices: list[str],
        play_tune: "Callable[[bytes], None]",
    ) -> None:
        Screen.__init__(self, stage)
        self._session = session
        self._settings = settings
        self._place = place
        self._notices = notices
        self._play_tune = play_tune
        self._on_board = self._on_advice = self._outdated = False
        self._ending = self._exploded = 0
        self._fading: "Fading | None" = None
        if settings.fade_numbers:
            from minesweeper.ui.board.fading import Fading

            self._fading = Fading(self.canvas)
        session.watch(self)

    def build(self) -> None:
        session = self._session
        self._outdated = False
        self._look_ms = self._patience_ms = 0
        self.strokes: "Strokes | None" = None
        self.controls: "Controls | None" = None
        self._coach: "Coach | None" = None
        self._pointer: "Pointer | None" = None
        self.canvas.faces = session.game.faces
        self.canvas.figure_inks = _ODDS_INKS
        self.pane = Pane(self, session.game, self._place, self._view_changed)
        self.box(self.stage.layout.controls, inks.PANEL)
        self.build_side()
        if self._place.shown_game != session.games_shown:
            self._place.shown_game = session.games_shown
            self.show_focus()
        if session.adviser.odds:
            self.show_odds()
        if session.adviser.steps:
            self.point_out(False)
            self._look_ms = _LOOK_AT_THE_MINE_MS * (session.phase == LOST)

    def build_side(self) -> None:
        if self._session.phase in (WON, LOST):
            self._build_result()
        else:
            self._build_play()

    def tick(self, elapsed_ms: int) -> None:
        if self._outdated:  # the move that did it has been drawn by now
            self.stage.gestures.guard()
            self.rebuild()
        session = self._session
        pane = self.pane
        session.advance(elapsed_ms)
        pane.banner.tick(elapsed_ms)
        if pane.map.due:
            pane.map.catch_up()
            if self.controls:
                self.controls.offer_jump()
        if pane.grid.pressed and self.strokes and self.stage.gestures.down:
            self.strokes.follow()
        if pane.grid.flashing:
            pane.grid.blink(elapsed_ms)
        if self.controls and self.controls.flash_ms:
            self.controls.fade(elapsed_ms)
        if self._notices and pane.banner.message_ms <= 0:
            pane.banner.say(glyphs(self._notices.pop(0)), inks.NOTICE, _NOTICE_MS)
        if self._patience_ms:
            self._patience_ms = max(0, self._patience_ms - elapsed_ms)
            if not self._patience_ms:
                pane.banner.say(
                    glyphs(words.sentence(THINKING, session)), inks.KEY, UNTIL_DISMISSED
                )
        if self._look_ms and not self.stage.gestures.down:
            self._look_ms = max(0, self._look_ms - elapsed_ms)
            if not self._look_ms:
                self.point_out(True)
        if session.phase >= DEALING and session.progress >= _PROGRESS_WORTH_SHOWING:
            self.stage.open("dealing")

    def handle(self, event: int) -> None:
        gestures = self.stage.gestures
        pane = self.pane
        if event == PRESS:
            self._on_board = self.stage.layout.board.holds(gestures.x, gestures.y)
            banner = pane.banner
            self._on_advice = banner.message_ms == UNTIL_DISMISSED and banner.covers(gestures.y)
        if not self._on_board:
            if not (self.controls and self.controls.switch(event, gestures)):
                Screen.handle(self, event)
                if self._outdated:  # the button replaced the game
                    self.tick(0)
        elif (
            self._on_advice and (event == TAP or event == LIFT) and gestures.doubt in (0, TOO_SLOW)
        ):
            self._read_on()
        elif self._place.overview:
            ended = event == TAP or event == LIFT
            if ended and gestures.x == gestures.start_x and gestures.doubt in (0, TOO_SLOW):
                pane.centre_on(pane.viewport.nearest_cell(gestures.x, gestures.y))
                gestures.guard()
        else:
            if self.strokes:
                self.strokes.handle(event)
            elif event == TAP:
                self._read_on()
            if event == PRESS:
                pane.grip(gestures.x, gestures.y)
            elif event == DRAG:
                self._look_ms = 0  # the player has taken over the view
                pane.drag(gestures.x, gestures.y)

    # What the session reports.

    def show_game(self) -> None:
        self._outdated = True

    def show_cells(self, cells: "Sequence[int]", count: int) -> None:
        canvas = self.canvas
        canvas.damage_cells(cells, count)
        if self._session.adviser.odds:
            for index in range(count):
                if canvas.faces[cells[index]] < CLOSED:
                    canvas.figures[cells[index]] = 0
        self.pane.map.note(cells, count)
        if self.strokes:
            if self._fading:
                self._fading.around(cells, count)
            self.strokes.changed = cells
            self.strokes.changed_count = count

    def show_odds(self) -> None:
        game = self._session.game
        figures = self.canvas.figures
        percent = self._session.adviser.percent
        for y in range(game.height):
            for cell in range(cell_at(0, y), cell_at(game.width, y)):
                if figures[cell] != FADED:
                    figures[cell] = percent(cell) + 1
        self.pane.grid.redraw()
        self._show_help()

    def shows(self, cell: int) -> bool:
        return self.pane.viewport.shows(cell)

    def show_timer(self, seconds: int) -> None:
        if self.controls:
            self.controls.show_timer(seconds)

    def show_counter(self, mines_left: int, flash: bool) -> None:
        if self.controls:
            self.controls.show_counter(mines_left, flash)
        if flash:
            self.pane.banner.say(b"No flags left", inks.BAD, _NEWS_MS)

    def flash_cell(self, cell: int) -> None:
        self._exploded = cell

    def show_message(self, message: int) -> None:
        """The other messages say what this screen already shows."""
        banner = self.pane.banner
        self._patience_ms = 0
        self.pane.grid.clear_badges()
        if self._pointer:
            self._pointer.place_pins()
        if banner.message_ms == UNTIL_DISMISSED and message != ADVICE:
            banner.dismiss()
        if message == YOU_WON or message == HIT_A_MINE:
            self._ending = message
            self._outdated = self.stage.hurried = True
        elif message == THINKING:
            self._patience_ms = _UNNOTICED_MS
        elif message == ODDS:
            banner.say(glyphs(words.sentence(message, self._session)), inks.KEY, _NOTICE_MS)
        elif message == QUESTIONED:
            banner.say(glyphs(words.sentence(message, self._session)), inks.NOTICE, _NEWS_MS)
        elif message == ADVICE and not self._outdated:
            is_fresh_loss = self._session.phase == LOST and not self._pointer
            self.point_out(not is_fresh_loss)
            self._look_ms = _LOOK_AT_THE_MINE_MS if is_fresh_loss else 0
            self._show_help()

    # These three import what they need, since it is not always loaded: see app/loading.py.

    def _build_play(self) -> None:
        from minesweeper.ui.board.controls import Controls

        session = self._session
        assert isinstance(session, Session)  # a review builds a side of its own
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
        from minesweeper.ui.board.result import build_result

        self.name = "result"
        assert isinstance(self._session, Session)
        build_result(self, self._session, self._settings, self.pane)
        if self._ending:
            won = self._ending == YOU_WON
            text = glyphs(words.sentence(self._ending, self._session))
            self.pane.banner.say(text, inks.GOOD if won else inks.BAD, 2 * _NEWS_MS)
            self.pane.grid.flash(0 if won else self._exploded, inks.NOTICE, 3)
            self._play_tune(_WIN_TUNE if won else _LOSS_TUNE)
            self._ending = 0

    def point_out(self, move_view: bool) -> None:
        if not self._pointer:
            from minesweeper.ui.board.pointer import Pointer

            self._pointer = Pointer(self.canvas, self._session, self.pane)  # type: ignore[arg-type]
        self._pointer.point_out(move_view)

    def _read_on(self) -> None:
        """A tap leads through the steps of advice, and then takes the last one's words away."""
        adviser = self._session.adviser
        banner = self.pane.banner
        if banner.message_ms == UNTIL_DISMISSED and adviser.step >= len(adviser.steps) - 1:
            self._look_ms = 0
            banner.dismiss()
            if self.strokes:  # a cell that can be dug is now under the finger
                self.stage.gestures.guard()
        else:
            self._session.next_step()

    def _show_help(self) -> None:
        """It may now be a practice game."""
        if self._coach and self.controls:
            self._coach.describe_game()
            self.controls.show_practice()

    def show_focus(self) -> None:
        game = self._session.game
        focus = self._session.focus
        if not focus:
            self.pane.centre_on(cell_at(game.width // 2, game.height // 2))
        elif self._place.overview or not self.pane.viewport.shows(focus):
            self.pane.centre_on(focus)

    def _view_changed(self) -> None:
        if self._coach:
            self._coach.speak()
        if self._pointer:
            self._pointer.place_pins()
