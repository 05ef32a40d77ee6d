"""A kept game on the board, with keys to go through it in place of those that play."""

from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.play.playback import Playback
from minesweeper.play.view import ADVICE
from minesweeper.store.storage import Place
from minesweeper.ui.board.screen import BoardScreen
from minesweeper.ui.starting import replace_game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.store.restore import Saved
    from minesweeper.store.settings import Settings
    from minesweeper.ui.screen import Parts, Screen, Stage

_LEAP = const(10)  # digs, for a key that is held
_CLOCK_DIGITS = const(6)


class Review(BoardScreen):
    """`session` is the player's own, which waits. `kept_as` is as for the figures' page."""

    def __init__(
        self,
        stage: "Stage",
        playback: "Playback",
        session: "Session",
        settings: "Settings",
        kept_as: "str | None",
    ) -> None:
        BoardScreen.__init__(self, stage, playback, settings, Place(), [], lambda _: None)
        self.playback = playback
        self._waiting = session
        self._kept_as = kept_as

    def build_side(self) -> None:
        self.name = "review"
        first, middle, last = self.stage.layout.blocks()
        top, small_map = first.rows(2)
        back, clock = top.columns(2)
        self.button(back, "Back", inks.KEY, self._leave, None, icons.BACK)
        self._clock = self.label(clock, "0 s", inks.PANEL, room=_CLOCK_DIGITS)
        self.pane.build_map(small_map)
        steps, play = middle.rows(2)
        earlier, later = steps.columns(2)
        self.button(earlier, "Earlier", inks.KEY, self._step, -1, icons.STEP_BACK)
        self.button(later, "Later", inks.KEY, self._step, 1, icons.STEP_ON)
        self._play_icon = self.button(
            play, "Play", inks.KEY, self._switch_playing, None, icons.PLAY
        ).face
        self._shown_playing = False
        mistake, play_on = last.rows(2)
        self.button(mistake, "Mistake >", inks.ACCENT, lambda _: self.playback.next_mistake())
        self.button(play_on, "Play on", inks.KEY, self._play_on)

    def tick(self, elapsed_ms: int) -> None:
        playback = self.playback
        gestures = self.stage.gestures
        if not (self._waiting.job or gestures.down):
            playback.work()
            self.stage.hurried = playback.job is not None
        BoardScreen.tick(self, 0 if gestures.down else elapsed_ms)
        if playback.is_playing:
            gestures.keep_awake()
        if playback.is_playing != self._shown_playing:
            self._shown_playing = playback.is_playing
            self.canvas.set_text(
                self._play_icon, icons.PAUSE if playback.is_playing else icons.PLAY
            )

    def show_game(self) -> None:
        self.pane.grid.clear_badges()
        self.pane.redraw()
        self.show_timer(self.playback.game.elapsed_ms // 1000)

    def show_timer(self, seconds: int) -> None:
        self.canvas.set_text(self._clock, f"{min(seconds, 9999)} s".encode())

    def show_message(self, message: int) -> None:
        """The words stay until the next ones come, so that they do not flicker."""
        self.pane.grid.clear_badges()
        if message == ADVICE:
            self.point_out(not self.pane.place.overview)
            if self.playback.dig == self.playback.digs and not self.pane.place.overview:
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
        replace_game(self.stage, self._waiting, lambda: self.playback.play_on(self._waiting))


def make(parts: "Parts", game: "tuple[str | None, Saved]") -> "Screen":
    kept_as, saved = game
    try:
        workspace = parts.session.adviser.workspace
        playback = Playback(saved.restore, saved.moves, saved.is_cut, workspace)
    except ValueError:
        from minesweeper.ui.screens import history

        parts.storage.notices.append("That game was damaged")
        return history.make(parts, kept_as)
    return Review(parts.stage, playback, parts.session, parts.storage.settings, kept_as)
