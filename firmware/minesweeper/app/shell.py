"""Shows one screen at a time, gives each the few things that it uses, and applies the settings."""

import gc
from time import ticks_diff, ticks_us

from minesweeper.app.heap import Temporary, gap, unload
from minesweeper.core.game import RUNNING
from minesweeper.core.viper import const
from minesweeper.play.view import SessionView
from minesweeper.ui import routes
from minesweeper.ui.board.screen import BoardScreen
from minesweeper.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.app.display import Display
    from minesweeper.hw.hardware import Hardware
    from minesweeper.play.session import Session
    from minesweeper.store.storage import Storage
    from minesweeper.ui.screen import Stage

# What a game needs but its first picture may not. These load once that is lit. Those after the
# viper code make way for any screen that is away from the game, and load again afterwards.
_LATER = const((
    "minesweeper.solver.odds",
    "minesweeper.solver.guess",
    "minesweeper.solver.dealer",
    "minesweeper.ui.board.playing",
    "minesweeper.solver.hints",
    "minesweeper.ui.screens.menu",
    "minesweeper.play.advice_words",
    "minesweeper.ui.board.pointer",
    "minesweeper.ui.board.result",
))  # fmt: skip
_WITH_VIPER = const(3)
# An ESP32 has no room for this many at the end while the solver works. It loads them at each use.
_SELDOM_USED = const(5)
_ALWAYS_LOADED = (routes.BOARD, routes.MENU)


class Shell:
    def __init__(
        self,
        hardware: "Hardware",
        display: "Display",
        stage: "Stage",
        session: "Session",
        storage: "Storage",
    ) -> None:
        self.hardware = hardware
        self.session = session
        self.storage = storage
        self.stage = stage
        self.display = display
        self.screen = Screen(self.stage)
        self.route = 0
        self.modules_due = len(_LATER)
        self.apply_settings()

    def change_screen(self) -> None:
        """Show the screen that was asked for with `stage.open`."""
        stage = self.stage
        route = stage.next_route
        argument = stage.next_argument
        stage.open(0)
        if route == routes.RETURN:
            self.session.cancel_deal()
            route = routes.MENU if self.session.phase == RUNNING else routes.BOARD
        if route in (routes.BOARD, routes.MENU) and self.hardware.touch.needs_calibration:
            route = routes.CALIBRATE
        elif route == routes.BOARD and self.storage.sent:
            route = routes.SENT
        if self.route:  # at power-on there is no earlier tap that could bounce
            stage.gestures.guard()
        # A pause loads nothing and needs little room, so its garbage can wait until it shows.
        is_pause = self.route in _ALWAYS_LOADED and route in _ALWAYS_LOADED
        self.route = route
        self.session.no_guess = self.storage.settings.no_guess

        # The old screen goes before the new one loads.
        self.screen = Screen(stage)
        self.session.watch(SessionView())
        self.modules_due = len(_LATER)
        if route >= routes.RECORDS:
            while route == routes.REVIEW and self.modules_due > len(_LATER) - _WITH_VIPER:
                self.load_more()  # or its own imports would take the solver for temporary
            self.modules_due = 0
            for name in _LATER[_WITH_VIPER:]:
                unload(name)
        if not is_pause:
            gc.collect()
        gap.fill()
        try:
            with Temporary():
                self.screen = self._make(route, argument)
            self.screen.rebuild()
        except MemoryError:
            if not routes.RECORDS <= route < routes.HELP:
                raise
            self.storage.notices.append("Not enough memory for that")  # but the game can go on
            stage.open(routes.BOARD)
            self.change_screen()
            return
        started = ticks_us()
        stage.canvas.flush()
        if route == routes.BOARD:
            stage.repaint_us = ticks_diff(ticks_us(), started)
        self.display.show()

    def load_more(self) -> None:
        """Load the next of `modules_due`, unless it is loaded already."""
        if self.modules_due > _SELDOM_USED or not self.hardware.is_esp32:
            __import__(_LATER[-self.modules_due])
        self.modules_due -= 1

    def tidy(self) -> None:
        """Make room, and collect the garbage."""
        if self.hardware.is_esp32:
            for name in _LATER[-_SELDOM_USED:]:
                unload(name)
        gap.clear()

    def show_crash(self, traceback: str) -> None:
        self.stage.open(routes.CRASH, traceback)
        self.change_screen()

    def apply_settings(self) -> None:
        """The screen must be rebuilt afterwards."""
        settings = self.storage.settings
        canvas = self.stage.canvas
        self.stage.gestures.hold_ms = settings.hold_ms
        self.storage.apply_options()
        canvas.art.use_theme(settings.dark, settings.colour_blind, settings.fade_numbers)
        self.display.apply()
        self.stage.fit(self.hardware.panel.width, self.hardware.panel.height)
        self.hardware.touch.orient(
            self.display.orientation, canvas.width, canvas.height, self.storage.calibration
        )

    def log(self, line: str) -> None:
        if self.session.log:
            print("# " + line)

    def _make(self, route: int, argument: "Any") -> Screen:
        """A screen that is imported here is let go when the next one shows."""
        stage = self.stage
        session = self.session
        storage = self.storage
        if route == routes.BOARD:
            return BoardScreen(
                stage, session, storage.settings, storage.place, storage.notices, self._play_tune
            )
        if route == routes.MENU:
            from minesweeper.ui.screens.menu import Menu

            return Menu(stage, session)
        from minesweeper.app import pages

        if route < routes.RECORDS:
            return pages.about_play(route, argument, stage, session, storage)
        if route < routes.HELP:
            return pages.about_past_games(route, argument, stage, session, storage)
        parts = (stage, storage, self.hardware, self.display)
        actions = (self.apply_settings, self._play_tune, self.log)
        return pages.about_the_device(route, argument, *parts, *actions)

    def _play_tune(self, tune: bytes) -> None:
        speaker = self.hardware.speaker
        if speaker and self.storage.settings.sound:
            speaker.play(tune)
