"""The loop: touch sample, gesture, screen, pixels; and in between, long work, saving and sleep."""

import os
from time import sleep_ms, ticks_diff, ticks_ms, ticks_us

from minesweeper.core.viper import const
from minesweeper.hw.touch import LIFTED, TOUCHING
from minesweeper.store.autosave import Autosave
from minesweeper.ui import routes
from minesweeper.ui.gestures import PRESS, TAP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.shell import Shell

_POLL_MS = const(3)
_POLLS_A_TURN = const(8)  # with no finger down, the rest of the loop runs this much less often
_PROBE_MS = const(1000)
_DIM_AFTER_MS = const(60_000)
_SLEEP_AFTER_MS = const(180_000)
_SLEEPING_POLL_MS = const(20)
_SLEEPING_POLLS_A_PROBE = const(10)

# What a game needs but its first picture does not. These load once that is lit, and stay.
_LATER = const((
    "minesweeper.solver.knowledge",
    "minesweeper.solver.dealer",
    "minesweeper.solver.hints",
    "minesweeper.play.advice_words",
    "minesweeper.ui.board.pointer",
    "minesweeper.ui.board.result",
    "minesweeper.ui.screens.menu",
))  # fmt: skip


class App:
    def __init__(self, shell: "Shell", problems: list[str]) -> None:
        self.shell = shell
        self._stage = stage = shell.stage
        self._touch = touch = shell.hardware.touch
        self._session = shell.session
        self._autosave = Autosave(shell.storage, shell.session)
        self._idle_ms = self._probe_in_ms = self._loaded = self._noise = 0
        self._logged = ""
        shell.session.entropy = self._entropy
        if touch.probe() == TOUCHING:  # a finger held at power-on asks for set-up
            stage.gestures.ignore_finger()
            stage.open(routes.CALIBRATE)
        else:
            stage.open(routes.PROBLEMS if problems else routes.BOARD, problems)

    def run(self) -> None:
        stage = self._stage
        touch = self._touch
        self._change_screen()
        turned_at = seen_at = ticks_ms()
        while True:
            if stage.hurried:
                stage.hurried = False
            elif stage.gestures.down:
                sleep_ms(1)
            else:
                for _ in range(_POLLS_A_TURN):
                    sleep_ms(_POLL_MS)
                    if touch.may_be_touched():
                        break
                    seen_at = ticks_ms()
            now = ticks_ms()
            self.turn(ticks_diff(now, turned_at), ticks_diff(now, seen_at))
            turned_at = seen_at = now
            if stage.next_route or touch.failed:
                self._change_screen()
                turned_at = ticks_ms()  # a screen's time starts once it shows
            if self._idle_ms >= _SLEEP_AFTER_MS:
                self._sleep()
                turned_at = seen_at = ticks_ms()

    def turn(self, elapsed_ms: int, unseen_ms: int) -> None:
        """Take one sample and act on it. The two times are those of `Gestures.feed`."""
        stage = self._stage
        touch = self._touch
        self._probe_in_ms -= elapsed_ms
        if touch.may_be_touched():
            contact = touch.read()
        elif self._probe_in_ms <= 0 or touch.contact:  # a chip that dies looks like a lift
            self._probe_in_ms = unseen_ms = _PROBE_MS
            contact = touch.probe()
        else:
            contact = LIFTED
        if contact == TOUCHING:
            self._noise = (self._noise * 31 + touch.raw_x + touch.raw_y) & 0xFFFFFF
        event = stage.gestures.feed(contact, touch.x, touch.y, elapsed_ms, unseen_ms)
        if event:
            self.handle(event, elapsed_ms)
        else:
            self.shell.screen.tick(elapsed_ms)
            stage.canvas.flush()
        if self.shell.screen.name is not self._logged:
            self._log_screen()
        speaker = self.shell.hardware.speaker
        if speaker and speaker.playing_ms:
            speaker.advance(elapsed_ms)  # and nothing slow meanwhile, or a note would drone
        elif not (stage.gestures.down or stage.next_route):
            self._use_spare_time(elapsed_ms)

    def handle(self, event: int, elapsed_ms: int) -> None:
        started = ticks_us()
        stage = self._stage
        screen = self.shell.screen
        screen.tick(elapsed_ms)
        screen.handle(event)
        stage.canvas.flush()
        spent = ticks_diff(ticks_us(), started)
        gestures = stage.gestures
        if self.shell.route == routes.BOARD and stage.layout.board.holds(gestures.x, gestures.y):
            if event == PRESS:
                stage.press_us = spent + 1000 * gestures.age_ms
            elif event == TAP:
                stage.tap_us = spent
        self._autosave.touched()
        if self._idle_ms >= _DIM_AFTER_MS:
            self.shell.display.light()
        self._idle_ms = 0

    def load_more(self) -> bool:
        """Load the next of the modules that wait for the first picture, if one is left."""
        if self._loaded == len(_LATER):
            return False
        __import__(_LATER[self._loaded])
        self._loaded += 1
        return True

    def _change_screen(self) -> None:
        shell = self.shell
        if self._touch.failed and shell.route != routes.NO_TOUCH:
            print("# The touch chip does not answer. Check its wiring and the board profile.")
            self._stage.open(routes.NO_TOUCH)
        if self._stage.next_route:
            if shell.route in (routes.BOARD, routes.CALIBRATE):  # a pause, or a new calibration
                self._autosave.hurry()
            shell.change_screen()
            self._log_screen()
            self._idle_ms = 0

    def _log_screen(self) -> None:
        self._logged = self.shell.screen.name
        self.shell.log("screen " + self._logged)

    def _use_spare_time(self, elapsed_ms: int) -> None:
        """Each of these keeps the film from being read, a flash write for up to 400 ms."""
        if self._idle_ms < _DIM_AFTER_MS <= self._idle_ms + elapsed_ms:
            self.shell.display.light(True)
            self._autosave.hurry()  # or a power cut would give the thinking time back
        self._idle_ms += elapsed_ms
        if self._session.job:
            self._session.work()
            if self.shell.storage.records.unsaved:  # or a power cut would hide that help was taken
                self._autosave.hurry()
            self._stage.hurried = True
        elif self._autosave.is_due(elapsed_ms):
            announced = self._touch.may_be_touched()
            if not self._touch.probe():  # this turn's sample may be a repaint old by now
                self._autosave.save_one()
            elif not announced:  # by a loose pen wire, so it may have been down for long
                self._stage.gestures.ignore_finger()
        else:
            self.load_more()

    def _sleep(self) -> None:
        """Nothing runs meanwhile, so the clock stops too."""
        touch = self._touch
        self._autosave.save_all()
        self.shell.display.sleep()
        while touch.probe() != TOUCHING:
            for _ in range(_SLEEPING_POLLS_A_PROBE):
                sleep_ms(_SLEEPING_POLL_MS)
                if touch.may_be_touched():
                    break
        self._stage.gestures.ignore_finger()  # the waking touch is not a move
        self._idle_ms = 0
        self.shell.display.wake()

    def _entropy(self) -> bytes:
        # With its radio off, an ESP32's random source is only pseudo-random.
        return os.urandom(32) + f"{ticks_us()} {self._noise}".encode()
