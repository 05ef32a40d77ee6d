"""The end of a game. The whole board stays in reach, with the figures beside it."""

from minesweeper.core.game import WON
from minesweeper.core.scoring import three_bv
from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.canvas import LEFT, RIGHT
from minesweeper.ui.board_screen import BoardScreen
from minesweeper.ui.gestures import TAP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_LOOK_AT_THE_MINE_MS = const(1500)
_WIN_TUNE = const(b"\x34\x5a\x42\x5a\x4e\x5a\x69\xc8")
_LOSS_TUNE = const(b"\x1a\x5a\x14\x5a\x0f\xdc")


class Result(BoardScreen):
    """It has an argument only if the game has just ended."""

    def build(self) -> None:
        host = self.host
        game = host.game
        canvas = self.canvas
        BoardScreen.build(self)
        won = game.state == WON
        ink = inks.GOOD if won else inks.BAD
        canvas.box(240, 0, 80, 40, ink)
        canvas.text(244, 8, 24, icons.STAR if won else icons.MINE, ink)
        canvas.text(270, 12, 48, "Won!" if won else "Lost", ink)
        elapsed_ms = game.elapsed_ms
        time = str(elapsed_ms // 1000) + (f".{elapsed_ms // 100 % 10}" * (elapsed_ms < 1_000_000))
        clicks = three_bv(game)
        if won:
            canvas.text(240, 44, 80, bytes(code + 96 for code in time.encode()), inks.PANEL)
            canvas.text(240, 68, 80, "seconds", inks.PANEL_DIM)
            rate = clicks * 100_000 // elapsed_ms if elapsed_ms else 0
            digits = f"{rate // 100}.{rate % 100:02}"[:4].rstrip(".") if elapsed_ms else "-"
            self._figure(92, "3BV", str(clicks))
            self._figure(110, "3BV/s", digits)
            if game.practice:
                canvas.text(240, 137, 80, "Practice", inks.PANEL_DIM)
            elif host.records.best_ms(game) == elapsed_ms:
                canvas.box(240, 132, 80, 24, inks.NOTICE)
                canvas.text(240, 136, 80, "New record", inks.NOTICE)
        else:
            self._figure(43, "Time", time)
            self._figure(61, "3BV", str(clicks))
            self.button((240, 80, 80, 40), "Take back", inks.KEY, self._practise, game.take_back)
            self.button((240, 120, 80, 40), "Try again", inks.KEY, self._practise, game.retry)
        self.button(
            (240, 160, 80, 40), "New game", inks.ACCENT, host.new_game, host.settings["BOARD"]
        )
        self.button((280, 200, 40, 40), icons.MENU, inks.KEY, host.open, "menu")
        self.build_map((240, 200, 40, 40))
        if won:
            self.banner.say(b"Every safe cell is open", ink, 3000)
        self._tune = (_WIN_TUNE if won else _LOSS_TUNE) if self.argument else b""
        self._shown_ms = 0
        self._safe_cell = 0 if won or not self.argument else self.board.pointed_cell

    def tick(self, elapsed_ms: int) -> None:
        BoardScreen.tick(self, elapsed_ms)
        if self._tune:
            self.host.play_tune(self._tune)
            self._tune = b""
        if self._safe_cell:
            self._shown_ms += elapsed_ms
            if self._shown_ms >= _LOOK_AT_THE_MINE_MS and not self.host.gestures.down:
                self._show_safe_cell()

    def _drag(self, x: int, y: int) -> None:
        self._safe_cell = 0  # the player has taken over the view
        BoardScreen._drag(self, x, y)

    def _show_safe_cell(self) -> None:
        self._safe_cell = 0
        cell = self.board.pointed_cell
        hidden = self.board.reason and cell and not self.board.viewport.shows(cell)
        if hidden:
            self.move_view_to(cell)

    def handle_on_board(self, event: int) -> None:
        if event == TAP and self.banner.covers(self.host.gestures.y):
            self._show_safe_cell()

    def _figure(self, y: int, name: str, value: str) -> None:
        self.canvas.text(244, y, 72, name, inks.PANEL_DIM, LEFT)
        self.canvas.text(244, y, 72, value, inks.PANEL, RIGHT)

    def _practise(self, restart: "Callable[[], None]") -> None:
        game = self.host.game
        fatal = game.fatal
        restart()
        cell = fatal if game.elapsed_ms else game.start
        if self.host.place.overview or not self.board.viewport.shows(cell):
            self.board.viewport.centre_on(cell)
        self.host.game_replaced()


SCREEN = Result
