"""The game: gestures become moves, and the game's five calls become changes to the canvas."""

from minesweeper.core.cells import CLOSED
from minesweeper.core.game import CHORD, DIG, MARK, RUNNING
from minesweeper.core.view import View
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.board_screen import BoardScreen
from minesweeper.ui.gestures import HOLD, PRESS, TAP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Any

_LARGE_ZERO = const(144)  # the font's large digits start here, after a blank of the same width
_JUST_OPENED_MS = const(150)
_LOUPE_LINGERS_MS = const(8)
_FLASH_MS = const(600)
_DEALER_STEPS_UNSEEN = const(14)  # nearly every board is ready before a progress bar would help

# Bits of the HELP_SEEN setting.
_DUG = const(1)
_MARKED = const(2)
_DRAGGED = const(4)

_DIG_TUNE = const(b"\x46\x0c")
_MARK_TUNE = const(b"\x8c\x1e")


class GameScreen(BoardScreen, View):
    # What game_layout.py sets. The numbers are canvas items.
    if TYPE_CHECKING:
        counter_box: int
        counter: int
        timer: int
        dig_key: int
        flag_key: int
        zoom_icon: int
        zoom_icons: tuple[bytes, bytes]
        description: bytes

    def build(self) -> None:
        host = self.host
        game = host.game
        BoardScreen.build(self)
        self._digits = bytearray(4)
        self._flash_ms = self._moved_count = 0
        self._clock_running = True
        self._opened_cells = False
        self._moved: "Sequence[int]" = b""
        self._dealer: "Any" = None
        host.load("ui.screens.game_layout").lay_out(self)
        self.board.build_loupe()
        self._show_mode()
        game.view = self
        game.question_marks = host.settings["QUESTION_MARKS"]
        self.show_counter(game.mines - game.flags, False)
        self.show_timer(game.elapsed_ms // 1000)
        if not game.has_mines and host.settings["NO_GUESS"]:
            # Loaded now, so that the first dig does not wait for it.
            self._dealer = host.load("solver.dealer").NoGuessDealer(game)

    def show_cells(self, cells: "Sequence[int]", count: int) -> None:
        self._moved = cells
        self._moved_count = count
        self.canvas.damage_cells(cells, count)

    def show_timer(self, seconds: int) -> None:
        self._show_number(self.timer, min(seconds, 9999))

    def show_counter(self, mines_left: int, flash: bool) -> None:
        self._show_number(self.counter, mines_left)
        if flash:
            self._flash_ms = _FLASH_MS
            self.canvas.set_ink(self.counter_box, inks.BAD, 3)
            self.banner.say(b"No flags left", inks.BAD, 2 * _FLASH_MS)

    def flash_cell(self, cell: int) -> None:
        self.board.flash(cell)

    def show_message(self, message: int) -> None:
        self.host.open("game", message)

    def view_changed(self) -> None:
        BoardScreen.view_changed(self)
        self._rest_banner()

    def tick(self, elapsed_ms: int) -> None:
        BoardScreen.tick(self, elapsed_ms)
        if self._clock_running:  # the interval that holds the dealing is not play
            self.host.game.advance(elapsed_ms)
        self._clock_running = True
        if self._flash_ms > 0:
            self._flash_ms -= elapsed_ms
            if self._flash_ms <= 0:
                self.canvas.set_ink(self.counter_box, inks.PANEL, 3)
        if self.board.pressed:
            # Taking the loupe down while the gap filter waits leaves only the cell to send after.
            wanted = self.host.gestures.gap_ms < _LOUPE_LINGERS_MS
            if wanted != self.board.loupe_shown:
                self.board.show_loupe(wanted)

    def handle_on_board(self, event: int) -> None:
        board = self.board
        cell = board.pressed
        if event == PRESS:
            self._press()
        elif event == HOLD:
            if cell and self._play(MARK, cell):
                board.show_hold()
        else:
            board.release()
            if event == TAP:
                self._tap(cell)

    def _press(self) -> None:
        gestures = self.host.gestures
        cell = self.board.viewport.cell_under(gestures.x, gestures.y)
        if not cell or self.banner.covers(gestures.y):
            return
        if self._opened_cells and gestures.rest_ms < _JUST_OPENED_MS:
            for index in range(self._moved_count):
                if self._moved[index] == cell:
                    gestures.may_tap = False
        self.board.press(cell)

    def _tap(self, cell: int) -> None:
        host = self.host
        if not cell:
            if self.banner.covers(host.gestures.y):
                if self._helping and not self.banner.message_ms:
                    self._learn(_DUG | _MARKED | _DRAGGED)
                self.banner.dismiss()
        elif host.place.flag_mode:
            if not self._play(CHORD, cell):
                self._play(MARK, cell)
        elif not host.game.has_mines and host.game.faces[cell] == CLOSED:
            self._deal(cell)
        else:
            self._play(DIG, cell)

    def _deal(self, cell: int) -> None:
        host = self.host
        host.seed()
        self._clock_running = False
        dealer = self._dealer
        if dealer:
            self._dealer = None
            dealer.start((cell & 31) - 1, (cell >> 5) - 1)
            for _ in range(_DEALER_STEPS_UNSEEN):
                if dealer.step():
                    break
            if not host.game.has_mines:
                host.open("dealing", (dealer, cell))
                return
        self._play(DIG, cell)

    def _play(self, move: int, cell: int) -> bool:
        host = self.host
        game = host.game
        if not game.play(move, (cell & 31) - 1, (cell >> 5) - 1):
            return False
        self._opened_cells = dug = move != MARK
        if self.board.reason:
            self.board.stop_pointing()
            if self.banner.message_ms < 0:
                self.banner.dismiss()
        if self._helping:
            self._learn(_DUG if dug else _MARKED)
        if game.state <= RUNNING:  # or it would drone on while the result loads
            host.play_tune(_DIG_TUNE if dug else _MARK_TUNE)
        host.changed()
        return True

    def _drag(self, x: int, y: int) -> None:
        BoardScreen._drag(self, x, y)
        if self._helping and not self.board.viewport.shows_all():
            self._learn(_DRAGGED)

    def _learn(self, lessons: int) -> None:
        self.host.settings["HELP_SEEN"] |= lessons
        self._rest_banner()

    def _rest_banner(self) -> None:
        seen = self.host.settings["HELP_SEEN"]
        viewport = self.board.viewport
        self._helping = False
        if self.host.place.overview:
            self.banner.rest(b"Tap to zoom in" if viewport.clears_banner() else b"", inks.BACKDROP)
        elif ~seen & (_DUG | _MARKED):
            self._helping = True
            self.banner.rest(b"Tap digs, hold flags, drag moves", inks.ACCENT)
        elif not (seen & _DRAGGED or viewport.shows_all()):
            self._helping = True
            self.banner.rest(b"Drag to see the rest", inks.ACCENT)
        else:
            self.banner.rest(self.description if viewport.clears_banner() else b"", inks.BACKDROP)

    def _show_number(self, item: int, number: int) -> None:
        for place in (3, 2, 1, 0):
            self._digits[place] = _LARGE_ZERO + (number % 10 if number or place == 3 else -1)
            number //= 10
        self.canvas.set_text(item, self._digits)

    def set_mode(self, flag_mode: bool) -> None:
        self.host.place.flag_mode = flag_mode
        self._show_mode()
        self.host.changed()

    def _show_mode(self) -> None:
        flag_mode = self.host.place.flag_mode
        self.canvas.set_ink(self.dig_key, inks.KEY if flag_mode else inks.ACCENT, 2)
        self.canvas.set_ink(self.flag_key, inks.BAD if flag_mode else inks.KEY, 2)

    def zoom(self, _: None) -> None:
        place = self.host.place
        place.overview = False
        self.board.viewport.refresh()
        middle = self.board.viewport.nearest_cell(120, 109)
        place.large_cells = not place.large_cells
        self.canvas.set_text(self.zoom_icon, self.zoom_icons[place.large_cells])
        self.move_view_to(middle)

    def hint(self, _: None) -> None:
        if self.host.game.opened:
            self.banner.say(b"Thinking...", inks.KEY, _FLASH_MS)
            self.host.open("hint")
        else:
            self.banner.say(b"Dig anywhere: the first is safe", inks.GOOD, 5 * _FLASH_MS)


SCREEN = GameScreen
