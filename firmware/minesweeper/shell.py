"""Shows one screen at a time, and is the screens' way to everything outside `ui`."""

import gc
import os
from time import ticks_diff, ticks_us

from minesweeper.core.game import LOST, RUNNING
from minesweeper.core.view import View
from minesweeper.core.viper import const
from minesweeper.display import Display
from minesweeper.gfx.canvas import Canvas
from minesweeper.modules import borrow
from minesweeper.ui.board_view import BoardView
from minesweeper.ui.calibration import TouchMap
from minesweeper.ui.gestures import Gestures
from minesweeper.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.core.game import Game
    from minesweeper.formats.movefile import MoveLog
    from minesweeper.hw.board import Board
    from minesweeper.store.storage import Storage

_SAVE_AFTER_MS = const(1000)


class Shell:
    def __init__(
        self,
        hardware: "Board",
        game: "Game",
        storage: "Storage",
        notices: list[str],
        move_log: "MoveLog | None",
        seeded: bool,
    ) -> None:
        self.canvas = Canvas(hardware.panel, game.faces)
        self.game = game
        self.storage = storage
        self.settings = storage.settings
        self.records = storage.records
        self.place = storage.place
        self.notices = notices  # short messages that wait for the board to be shown
        self.touch = hardware.touch
        self.speaker = hardware.speaker
        self.panel_hertz = hardware.panel_hertz
        self.display = Display(hardware, self.settings)
        self.load = borrow
        self.board = BoardView(self.canvas, game, self.place)
        self.gestures = Gestures()
        self.touch_map = TouchMap()
        self.screen = Screen(self)
        self.screen_name = ""
        self.next_screen: "tuple[str, Any] | None" = None
        self.hurried = False  # a screen sets this to get its next `tick` without the usual rest
        self.contact = self.touch_noise = self.press_us = self.tap_us = self.repaint_us = 0
        self.save_in_ms = -1  # nothing is waiting
        self._move_log = move_log
        self._seeded = seeded
        game.on_state = self._state_changed
        self.apply_settings()

    def open(self, name: str, argument: "Any" = None) -> None:
        """Change screen once what is being drawn has gone out.

        "game" means the board, in whatever state the game is, and "hint" the same with a hint.
        """
        self.next_screen = (name, argument)

    def change_screen(self) -> None:
        while self.next_screen:
            name, argument = self.next_screen
            self.next_screen = None
            if name == "hint" or (self.game.state == LOST and not self.board.reason):
                self._drop_screen()
                borrow("ui.screens.advice").advise(self)
            if name in ("game", "hint"):
                name = "result" if self.game.state > RUNNING else "game"
            if name in ("game", "result", "menu") and not self.touch_map.calibrated:
                name = "calibrate"
            if self.screen_name == "game":  # a pause, or the end
                self.changed()
                self.save_in_ms = 0
            self.show(name, argument)

    def show(self, name: str, argument: "Any" = None) -> None:
        self.log("screen " + name)
        if self.screen_name:  # at power-on there is no earlier tap that could bounce
            self.gestures.guard()
        self.screen_name = name
        self._drop_screen()
        self.screen = borrow("ui.screens." + name).SCREEN(self, argument)
        self.screen.rebuild()
        started = ticks_us()
        self.canvas.flush()
        if name == "game":
            self.repaint_us = ticks_diff(ticks_us(), started)
        self.display.show()

    def new_game(self, size: list[int]) -> None:
        self.storage.count_game()
        self.settings["BOARD"] = list(size)
        self.game.new(size[0], size[1], size[2])
        self.storage.begin_game()
        self.place.flag_mode = False
        self.board.viewport.centre_on_board()
        self.game_replaced()

    def game_replaced(self) -> None:
        self.board.flash(0)
        self.board.stop_pointing()
        if self._move_log:
            self._move_log.restart()
        self.changed()
        self.open("game")

    def changed(self) -> None:
        """The game, or the player's place in it, needs saving."""
        self.storage.game_unsaved = True
        self.save_soon()

    def save_soon(self) -> None:
        """Each touch puts saving off for a second, unless a pause or an ending has made it due."""
        if self.save_in_ms:
            self.save_in_ms = _SAVE_AFTER_MS

    def seed(self) -> None:
        if not self._seeded:
            # With its radio off, an ESP32's random source is only pseudo-random.
            self.game.generator.seed(os.urandom(32) + f"{ticks_us()} {self.touch_noise}".encode())

    def apply_settings(self) -> None:
        """The screen must be rebuilt afterwards."""
        settings = self.settings
        self.gestures.hold_ms = settings["HOLD_MS"]
        self.canvas.art.use_theme(settings["DARK"], settings["COLOUR_BLIND"])
        self.display.apply()
        self.touch_map.use(self.storage.calibration, self.display.orientation)
        self.save_soon()

    def calibrate(self, terms: "tuple[int, ...]") -> None:
        self.storage.set_calibration((self.display.orientation,) + terms)
        self.touch_map.use(self.storage.calibration, self.display.orientation)
        self.save_in_ms = 0

    def play_tune(self, tune: bytes) -> None:
        if self.speaker and self.settings["SOUND"]:
            self.speaker.play(tune)

    def log(self, line: str) -> None:
        if self._move_log:
            print("# " + line)

    def _drop_screen(self) -> None:
        """The old screen goes before the new one loads, and no collection is then due in play."""
        self.screen = Screen(self)
        self.game.view = View()
        gc.collect()

    def _state_changed(self, state: int) -> None:
        if state > RUNNING:
            self.storage.count_game()
