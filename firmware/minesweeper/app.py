"""The loop: touch sample, gesture, screen, pixels. It is also the screens' way to everything else."""

import gc
import os
from time import sleep_ms, ticks_diff, ticks_ms, ticks_us

from minesweeper.core.game import RUNNING
from minesweeper.core.view import View
from minesweeper.core.viper import const
from minesweeper.display import Display
from minesweeper.modules import borrow
from minesweeper.ui.board_view import BoardView
from minesweeper.ui.calibration import TouchMap
from minesweeper.ui.canvas import Canvas
from minesweeper.ui.game_screen import GameScreen
from minesweeper.ui.gestures import PRESS, TAP, Gestures
from minesweeper.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.core.game import Game
    from minesweeper.hw.board import Board
    from minesweeper.store.storage import Storage

_TOUCHING = const(2)
_POLL_MS = const(4)
_POLLS_A_TURN = const(6)  # with no finger down, the rest of the loop runs this much less often
_PROBE_MS = const(1000)
_SAVE_AFTER_MS = const(1000)
_DIM_AFTER_MS = const(60_000)
_SLEEP_AFTER_MS = const(180_000)


class App:
    def __init__(
        self,
        config: "dict[str, Any]",
        hardware: "Board",
        game: "Game",
        storage: "Storage",
        notices: list[str],
    ) -> None:
        self.canvas = Canvas(hardware.panel, game.faces)
        self.game = game
        self.notices = notices
        self.settings = storage.settings
        self.records = storage.records
        self.place = storage.place
        self.touch = hardware.touch
        self.has_speaker = hardware.speaker is not None
        self.panel_hertz = hardware.panel_hertz
        self.load = borrow
        self.board = BoardView(self.canvas, game, self.place)
        self.gestures = Gestures()
        self.touch_map = TouchMap()
        self.screen = Screen(self)
        self.contact = self.press_us = self.tap_us = self.repaint_us = 0
        self._storage = storage
        self._speaker = hardware.speaker
        self._display = Display(hardware, self.settings)
        self._next: "tuple[str, Any] | None" = None
        self.screen_name = ""
        self._hurried = False
        self._idle_ms = self._save_in_ms = self._probe_in_ms = self._noise = 0
        self._seeded = config["SEED"] is not None
        if self._seeded:
            game.generator.seed(config["SEED"].encode())
        self._move_log = None
        if config["DEBUG"]:
            from minesweeper.core.movelog import MoveLog

            self._move_log = MoveLog(game, print)
        game.on_state = self._state_changed
        self.apply_settings()

    def run(self, problems: list[str]) -> None:
        if self.touch.probe() == _TOUCHING:  # a finger held at power-on asks for set-up
            self.gestures.feed(_TOUCHING, 0, 0, 0, 0)
            self.open("calibrate")
        else:
            self.open("problems" if problems else "game", problems or None)
        self._change_screen()
        touch = self.touch
        gestures = self.gestures
        turned_at = seen_at = ticks_ms()
        while True:
            if gestures.down:
                sleep_ms(1)
            elif not self._hurried:
                for _ in range(_POLLS_A_TURN):
                    sleep_ms(_POLL_MS)
                    if touch.may_be_touched():
                        break
                    seen_at = ticks_ms()
            self._hurried = False
            now = ticks_ms()
            self._turn(ticks_diff(now, turned_at), ticks_diff(now, seen_at))
            turned_at = seen_at = now
            if self._idle_ms >= _SLEEP_AFTER_MS:
                self._sleep()
                turned_at = seen_at = ticks_ms()

    def _turn(self, elapsed_ms: int, unseen_ms: int) -> None:
        touch = self.touch
        gestures = self.gestures
        x = y = 0
        self._probe_in_ms -= elapsed_ms
        if self._probe_in_ms <= 0:
            self._probe_in_ms = _PROBE_MS
            contact = touch.probe()
        else:
            contact = touch.read() if touch.may_be_touched() else 0
        self.contact = contact
        if contact == _TOUCHING:
            x = self.touch_map.x(touch.x, touch.y)
            y = self.touch_map.y(touch.x, touch.y)
            self._noise = (self._noise * 31 + touch.x + touch.y) & 0xFFFFFF
        event = gestures.feed(contact, x, y, elapsed_ms, unseen_ms)
        self.screen.tick(elapsed_ms)
        if event:
            self._handle(event)
        else:
            self.canvas.flush()
        if self._next or touch.failed:
            self._change_screen()
        if self._speaker and self._speaker.playing_ms:
            self._speaker.advance(elapsed_ms)
        elif not gestures.down:
            self._rest(elapsed_ms)

    def _handle(self, event: int) -> None:
        started = ticks_us()
        self._save_in_ms = _SAVE_AFTER_MS
        self.screen.handle(event)
        self.canvas.flush()
        if self.screen_name == "game" and self.gestures.start_x < 240:
            spent = ticks_diff(ticks_us(), started)
            if event == PRESS:
                self.press_us = spent + 1000 * self.gestures.age_ms
            elif event == TAP:
                self.tap_us = spent
        if self._idle_ms >= _DIM_AFTER_MS:
            self._display.light()
        self._idle_ms = 0

    def _rest(self, elapsed_ms: int) -> None:
        """What is left for when no finger is down, since a flash write can stall for 400 ms."""
        if self._idle_ms < _DIM_AFTER_MS <= self._idle_ms + elapsed_ms:
            self._display.light(True)
        self._idle_ms += elapsed_ms
        if self._save_in_ms >= 0:
            self._save_in_ms = max(0, self._save_in_ms - elapsed_ms)
            if not self._save_in_ms and not self._storage.save_one():
                self._save_in_ms = -1

    def _sleep(self) -> None:
        """Nothing runs meanwhile, so the clock stops too."""
        self._storage.game_unsaved |= self.game.state == RUNNING
        while self._storage.save_one():
            pass
        self._display.sleep()
        touch = self.touch
        naps = 0
        while (touch.read() if touch.may_be_touched() or naps == 0 else 0) != _TOUCHING:
            naps = (naps + 1) % 10  # now and then, look past the pen line in case it is loose
            sleep_ms(20)
        self.gestures.feed(_TOUCHING, 0, 0, 0, 0)
        self.gestures.guard()  # the waking touch is not a move
        self._idle_ms = 0
        self._display.wake()

    def open(self, name: str, argument: "Any" = None) -> None:
        """Change screen once what is being drawn has gone out. "game" means the board."""
        self._next = (name, argument)

    def _change_screen(self) -> None:
        if self.touch.failed and self.screen_name != "no_touch":
            print("# The touch chip does not answer. Check its wiring and the board profile.")
            self.open("no_touch")
        while self._next:
            name, argument = self._next
            self._next = None
            if name == "game" and not self.touch_map.calibrated:
                name = "calibrate"
            elif name == "game" and self.game.state > RUNNING:
                name = "result"
            if self.screen_name == "game":  # pausing, or the end
                self.changed()
                self._save_in_ms = 0
            self.show(name, argument)

    def show(self, name: str, argument: "Any") -> None:
        self.log("screen " + name)
        self.screen_name = name
        # The old screen goes before the new one loads, and no collection is then due in play.
        self.screen = Screen(self)
        self.game.view = View()
        gc.collect()
        kind = GameScreen if name == "game" else borrow("ui.screens." + name).SCREEN
        self.screen = kind(self, argument)
        self.screen.rebuild()
        started = ticks_us()
        self.canvas.flush()
        if name == "game":
            self.repaint_us = ticks_diff(ticks_us(), started)
        self._display.show()
        self.gestures.guard()
        self._idle_ms = 0

    def new_game(self, size: list[int]) -> None:
        self._storage.count_game()
        self.settings["BOARD"] = list(size)
        self.game.view = View()
        self.game.new(size[0], size[1], size[2])
        self._storage.begin_game()
        self.board.viewport.centre_on_board()
        self.game_replaced()

    def game_replaced(self) -> None:
        self.board.flash(0)
        if self._move_log:
            self._move_log.restart()
        self.changed()
        self.open("game")

    def changed(self) -> None:
        """The game, or the player's place in it, needs saving."""
        self._storage.game_unsaved = True
        self._save_in_ms = _SAVE_AFTER_MS

    def hurry(self) -> None:
        """Come back to the screen's `tick` without the usual rest."""
        self._hurried = True

    def seed(self) -> None:
        if not self._seeded:
            # With its radio off, an ESP32's random source is only pseudo-random.
            self.game.generator.seed(os.urandom(32) + f"{ticks_us()} {self._noise}".encode())

    def apply_settings(self) -> None:
        settings = self.settings
        self.gestures.hold_ms = settings["HOLD_MS"]
        self.canvas.art.use_theme(settings["DARK"], settings["COLOUR_BLIND"])
        self._display.apply()
        self.touch_map.use(self._storage.calibration, self._display.orientation)
        self._save_in_ms = _SAVE_AFTER_MS

    def calibrate(self, terms: "tuple[int, ...]") -> None:
        self._storage.set_calibration((self._display.orientation,) + terms)
        self.touch_map.use(self._storage.calibration, self._display.orientation)
        self._save_in_ms = 0

    def play_tune(self, tune: bytes) -> None:
        if self._speaker and self.settings["SOUND"]:
            self._speaker.play(tune)

    def log(self, line: str) -> None:
        if self._move_log:
            print("# " + line)

    def _state_changed(self, state: int) -> None:
        if state > RUNNING:
            self._storage.count_game()
