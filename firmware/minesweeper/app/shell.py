"""Shows one screen at a time, and holds the parts from which each is made."""

from time import ticks_diff, ticks_us

from minesweeper.app import loading
from minesweeper.core.game import RUNNING
from minesweeper.core.viper import const
from minesweeper.play.view import SessionView
from minesweeper.ui.screen import RETURN, Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.app.display import Display
    from minesweeper.hw.hardware import Hardware
    from minesweeper.play.session import Session
    from minesweeper.store.storage import Storage
    from minesweeper.ui.screen import Stage


class Shell:
    """To a screen it is the `Parts` of ui/screen.py.

    showing: the name of the screen's file in ui/screens/.
    is_untidy: set this after work that leaves garbage, and `tidy` gets called in idle time.
    has_holes: set this after a collection or a save, and the loop calls `fill_holes`.
    """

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
        self.touch = hardware.touch
        self.has_speaker = hardware.speaker is not None
        self.switch_off = hardware.power.ask_off if hardware.power else None
        self.screen = self._no_screen = Screen(stage)
        self._no_view = SessionView()
        self.showing = ""
        self.is_untidy = self.has_holes = False
        self._to_load: list[str] = []
        self.apply_settings()

    def next_screen(self) -> str:
        """The screen that was asked for with `stage.open`, or one that must come before it."""
        name = self.stage.next_screen
        if name == RETURN:
            self.session.cancel_deal()
            name = "menu" if self.session.phase == RUNNING else "board"
        if name in ("board", "menu") and self.touch.needs_calibration:
            return "calibrate"
        return "sent" if name == "board" and self.storage.sent else name

    def close_screen(self) -> None:
        """Let go of the screen, so that its memory is free for the next. This takes none."""
        self.stage.open("")
        self.stage.canvas.moving = False
        self.screen = self._no_screen
        self.session.watch(self._no_view)

    def drop_everything(self) -> None:
        """Close the screen, and let go of all work in hand. This too takes no memory."""
        if self.screen.worker:  # a stale word on the stack may keep the screen itself
            self.screen.worker.job = None
        self.session.job = None
        self.close_screen()

    def show(self, name: str, argument: "Any" = None) -> None:
        """The last screen must have been closed."""
        self.showing = name
        is_playing = loading.group_of(name) == "play"
        self._to_load = loading.to_load_ahead() if is_playing else []
        self.session.no_guess = self.storage.settings.no_guess
        self.is_untidy = True
        self.screen = loading.load_screen(name).make(self, argument)
        self.screen.rebuild()
        loading.end_work()
        started = ticks_us()
        self.stage.canvas.flush()
        if name == "board":
            self.stage.repaint_us = ticks_diff(ticks_us(), started)
        self.display.show()

    def tidy(self) -> None:
        """Do one chore, of up to 50 ms on a Pico: load a module ahead of need, or collect."""
        if self._to_load and loading.can_load_ahead():
            loading.load(self._to_load.pop(0))
        elif self._to_load:
            loading.make_room(loading.ROOM_FOR_PLAY)
            if not loading.can_load_ahead():
                self._to_load.clear()
        else:
            self.is_untidy = False
            loading.make_room(loading.ROOM_FOR_PLAY)
            self.has_holes = True

    def apply_settings(self) -> None:
        """The screen must be rebuilt afterwards."""
        settings = self.storage.settings
        canvas = self.stage.canvas
        self.stage.gestures.hold_ms = settings.hold_ms
        self.storage.apply_options()
        canvas.art.use_theme(settings.dark, settings.colour_blind, settings.fade_numbers)
        self.display.apply()
        self.stage.fit(self.hardware.panel.width, self.hardware.panel.height)
        self.touch.orient(
            self.display.orientation, canvas.width, canvas.height, self.storage.calibration
        )

    def log(self, line: str) -> None:
        if self.session.log:
            print("# " + line)

    def calibrate(self, terms: "tuple[int, ...]") -> None:
        self.storage.set_calibration((self.display.orientation,) + terms)
        self.apply_settings()

    def panel_hertz(self) -> int:
        return self.hardware.panel_hertz()

    def play_tune(self, tune: bytes) -> None:
        speaker = self.hardware.speaker
        if speaker and self.storage.settings.sound:
            speaker.play(tune)
