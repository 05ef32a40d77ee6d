"""A kept game on the board, with a timeline and keys to go through it."""

from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.play.playback import Playback
from minesweeper.play.view import ADVICE
from minesweeper.store.storage import Place
from minesweeper.ui.board.screen import BoardScreen
from minesweeper.ui.board.timeline import Timeline

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.store.restore import Saved
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Parts, Screen, Stage

_LEAP = const(10)  # digs, for a key that is held
_CLOCK_DIGITS = const(6)


class Review(BoardScreen):
    """`session` is the player's own, which waits. `kept_as` is as for the figures' page."""

    name = "review"

    def __init__(
        self, stage: "Stage", playback: "Playback", session: "Session", kept_as: "str | None"
    ) -> None:
        BoardScreen.__init__(self, stage, playback, Place())
        self.worker = self.playback = playback
        self._waiting = session
        self._kept_as = kept_as

    def board_area(self) -> "Area":
        """The timeline takes its foot, but leaves room for the whole of a beginner's board."""
        area = self.stage.layout.board.inset(0, 0)
        self._foot = area.take_bottom(self.stage.layout.key * 3 // 5)
        return area

    def build_side(self) -> None:
        self.timeline = Timeline(self, self._foot, self.playback)
        first, middle, last = self.stage.layout.blocks()
        top, small_map = first.rows(2)
        back, clock = top.columns(2)
        self.button(back, "Back", inks.KEY, self._leave, None, icons.BACK)
        if self.pane.viewport.is_large_board:
            self.pane.build_map(small_map)
        else:
            clock = small_map
        self._clock = self.label(clock, "0 s", inks.PANEL, room=_CLOCK_DIGITS)
        self.show_timer(self.playback.game.elapsed_ms // 1000)
        steps, play = middle.rows(2)
        earlier, later = steps.columns(2)
        self.button(earlier, "Earlier", inks.KEY, self._step, -1, icons.STEP_BACK)
        self.button(later, "Later", inks.KEY, self._step, 1, icons.STEP_ON)
        self._play = self.button(play, "Play", inks.KEY, self._switch_playing, None, icons.PLAY)
        self._shown_playing = False
        mistake, play_on = last.rows(2)
        self.button(mistake, "Mistake >", inks.ACCENT, lambda _: self.playback.next_mistake())
        self.button(play_on, "Play on", inks.KEY, self._play_on)

    def tick(self, elapsed_ms: int) -> None:
        is_playing = self.playback.is_playing
        gestures = self.stage.gestures
        BoardScreen.tick(self, 0 if gestures.down else elapsed_ms)
        if not gestures.down:
            self.timeline.follow()
        if is_playing:
            gestures.keep_awake()
        if is_playing != self._shown_playing:
            self._shown_playing = is_playing
            self.canvas.set_text(self._play.face, icons.PAUSE if is_playing else icons.PLAY)

    def handle_side(self, event: int) -> None:
        gestures = self.stage.gestures
        if self.timeline.area.holds(gestures.start_x, gestures.start_y):
            self.timeline.handle(event, gestures)
        else:
            BoardScreen.handle_side(self, event)

    def show_game(self) -> None:
        self.clear_marks()
        self.pane.redraw()
        self.show_timer(self.playback.game.elapsed_ms // 1000)

    def show_timer(self, seconds: int) -> None:
        self.canvas.set_text(self._clock, f"{min(seconds, 9999)} s".encode())

    def show_message(self, message: int) -> None:
        """The words stay until the next ones come, so that they do not flicker."""
        self.clear_marks()
        if message == ADVICE:
            may_move = not self.pane.place.overview
            self.point_out(may_move)
            if may_move and self.playback.dig == self.playback.digs:
                self.show_focus()

    def _switch_playing(self, _: None) -> None:
        self.playback.switch_playing()

    def _step(self, way: int) -> None:
        gestures = self.stage.gestures
        digs = _LEAP if gestures.held_ms >= gestures.hold_ms else 1
        self.playback.go_to(self.playback.dig + way * digs)

    def _leave(self, _: None) -> None:
        self.stage.open("figures", self._kept_as)

    def _play_on(self, _: None) -> None:
        from minesweeper.ui.starting import replace_game

        position, session = self.playback.position(), self._waiting  # so that this screen can go
        replace_game(self.stage, session, lambda: position.play_on(session))


def make(parts: "Parts", game: "tuple[str | None, Saved]") -> "Screen":
    kept_as, saved = game
    try:
        workspace = parts.session.adviser.workspace
        playback = Playback(saved.restore, saved.moves, saved.is_cut, workspace)
    except ValueError:
        from minesweeper.ui.screens import history

        parts.storage.notify("That game was damaged")
        return history.make(parts, kept_as)
    return Review(parts.stage, playback, parts.session, kept_as)
