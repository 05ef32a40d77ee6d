"""Shows one screen at a time, gives each the few things that it uses, and applies the settings."""

import gc
from time import ticks_diff, ticks_us

from minesweeper.core.game import RUNNING
from minesweeper.core.viper import const
from minesweeper.heap import Temporary, gap
from minesweeper.play.view import SessionView
from minesweeper.ui import routes
from minesweeper.ui.board.screen import BoardScreen
from minesweeper.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.display import Display
    from minesweeper.hw.board import Board
    from minesweeper.play.session import Session
    from minesweeper.store.storage import Storage
    from minesweeper.ui.screen import Stage


class Shell:
    def __init__(
        self,
        hardware: "Board",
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
        if self.route:  # at power-on there is no earlier tap that could bounce
            stage.gestures.guard()
        self.route = route
        self.session.no_guess = self.storage.settings.no_guess

        # The old screen goes before the new one loads.
        self.screen = Screen(stage)
        self.session.watch(SessionView())
        gc.collect()
        gap.fill()
        with Temporary():
            self.screen = self._make(route, argument)
        self.screen.rebuild()
        started = ticks_us()
        stage.canvas.flush()
        if route == routes.BOARD:
            stage.repaint_us = ticks_diff(ticks_us(), started)
        self.display.show()

    def show_crash(self, traceback: str) -> None:
        self.stage.open(routes.CRASH, traceback)
        self.change_screen()

    def apply_settings(self) -> None:
        """The screen must be rebuilt afterwards."""
        settings = self.storage.settings
        canvas = self.stage.canvas
        self.stage.gestures.hold_ms = settings.hold_ms
        self.storage.apply_options()
        canvas.art.use_theme(settings.dark, settings.colour_blind)
        self.display.apply()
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
        settings = self.storage.settings
        hardware = self.hardware
        if route == routes.BOARD:
            return BoardScreen(stage, session, self.storage, self._play_tune)
        if route == routes.MENU:
            from minesweeper.ui.screens.menu import Menu

            return Menu(stage, session)
        if route == routes.NEW_GAME:
            from minesweeper.ui.screens.new_game import NewGame

            return NewGame(stage, settings, self._start_after_asking)
        if route == routes.CUSTOM:
            from minesweeper.ui.screens.custom import Custom

            return Custom(stage, settings.board, self._start_after_asking)
        if route == routes.DEALING:
            from minesweeper.ui.screens.dealing import Dealing

            return Dealing(stage, session)
        if route == routes.RECORDS:
            from minesweeper.ui.screens.records import RecordsPage

            return RecordsPage(stage, self.storage.records, settings.no_guess)
        if route == routes.HELP:
            from minesweeper.ui.screens.help import Help

            return Help(stage)
        if route == routes.SETTINGS:
            from minesweeper.ui.screens.settings import SettingsPage

            play_tune = self._play_tune if hardware.speaker else None
            return SettingsPage(stage, settings, self.apply_settings, play_tune)
        if route == routes.DIAGNOSTICS:
            from minesweeper.ui.screens.diagnostics import Diagnostics

            return Diagnostics(stage, hardware.touch, settings.panel, hardware.panel_hertz())
        if route == routes.CALIBRATE:
            from minesweeper.ui.screens.calibrate import Calibrate

            return Calibrate(
                stage, hardware.touch, settings, self.apply_settings, self._calibrate, self.log
            )
        if routes.ASK_TO_ABANDON <= route <= routes.ASK_TO_RESET:
            from minesweeper.ui.screens import confirm

            if route == routes.ASK_TO_ABANDON:
                ranked = session.is_ranked()
                return confirm.ask_to_abandon(stage, ranked, lambda: self._start(argument))
            if route == routes.ASK_TO_HELP:
                return confirm.ask_to_help(stage, "a hint", session.hint)
            if route == routes.ASK_FOR_ODDS:
                return confirm.ask_to_help(stage, "the odds", session.switch_odds)
            return confirm.ask_to_reset(stage, self._reset)
        from minesweeper.ui.screens import faults

        if route == routes.NO_TOUCH:
            return faults.NoTouch(stage, hardware.touch)
        if route == routes.PROBLEMS:
            return faults.Problems(stage, argument)
        if route == routes.CRASH:
            return faults.Crash(stage, argument)
        raise ValueError(f"no screen has the route {route}")

    def _start_after_asking(self, size: list[int]) -> None:
        if self.session.phase == RUNNING:
            self.stage.open(routes.ASK_TO_ABANDON, size)
        else:
            self._start(size)
            self.stage.open(routes.BOARD)

    def _start(self, size: list[int]) -> None:
        self.storage.settings.board = size
        self.session.new(*size)

    def _reset(self) -> None:
        self.storage.reset()
        self.apply_settings()

    def _calibrate(self, terms: "tuple[int, ...]") -> None:
        self.storage.set_calibration((self.display.orientation,) + terms)
        self.apply_settings()

    def _play_tune(self, tune: bytes) -> None:
        speaker = self.hardware.speaker
        if speaker and self.storage.settings.sound:
            speaker.play(tune)
