"""The loop: touch sample, gesture, screen, pixels; and in between, long work, saving and sleep."""

import gc
import os
from time import sleep_ms, ticks_diff, ticks_ms, ticks_us

from minesweeper.app import loading
from minesweeper.app.holes import fill_holes
from minesweeper.core.game import MARK
from minesweeper.core.viper import const
from minesweeper.hw.touch import LIFTED, TOUCHING
from minesweeper.store.autosave import Autosave, may_tap_again
from minesweeper.ui.gestures import HOLD, PRESS, RESTING_MS, TAP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.app.debug_log import DebugLog
    from minesweeper.app.shell import Shell
    from minesweeper.play.shown import Worker

_POLL_MS = const(2)
_POLLS_A_TURN = const(15)  # with no finger down, the rest of the loop runs this much less often
_PROBE_MS = const(1000)
_SET_UP_HOLD_MS = const(5000)
_DIM_AFTER_MS = const(60_000)
_SLEEP_AFTER_MS = const(180_000)
_MOST_RECOVERIES = const(3)  # after these, not even the board fits


class App:
    def __init__(self, shell: "Shell", problems: list[str], log: "DebugLog | None") -> None:
        self.shell = shell
        self._log = log
        self._stage = stage = shell.stage
        self._touch = touch = shell.hardware.touch
        self._session = shell.session
        self._autosave = Autosave(shell.storage, shell.session)
        self._dimmed = False
        self._probe_in_ms = self._noise = self._job_id = 0
        self._logged = ""
        self._attempt = "start"  # what the loop is doing, to end "Not enough memory to"
        shell.session.entropy = self._entropy
        # Set-up must be in reach when touches land in the wrong place. A finger that is down at
        # power-on asks for it, and since only a film can feel that, so does a long first touch.
        self._is_first_stroke = True
        self._is_mid_move = False
        self._opening: "tuple[str, object] | None" = None
        if touch.probe() == TOUCHING:
            stage.gestures.ignore_finger()
            stage.open("calibrate")
        else:
            stage.open("problems" if problems else "board", problems)

    def run(self) -> None:
        """This is the one handler for running out of memory, wherever that happens."""
        failures = 0  # in a row, with no screen shown between them
        while True:
            try:
                if failures:
                    self.shell.drop_everything()
                    gc.collect()  # here and no deeper, for the reason given in `change_screen`
                    self._recover(failures)
                self.change_screen()
                failures = 0
                self._loop()
            except MemoryError:
                failures += 1
                if failures > _MOST_RECOVERIES:
                    raise
            except KeyboardInterrupt:
                if not self._is_mid_move:  # half a move must not replace a sound save
                    self._autosave.stop_clock()
                raise

    def _recover(self, failures: int) -> None:
        """Let go of all that is optional, and go back to the board to say what was not done.

        But first a screen that would not open gets a second try, in the room that this has made.
        """
        shell = self.shell
        shell.hardware.panel.end()  # memory may have run out in the middle of a window
        self._session.recover()
        self._is_mid_move = False
        loading.note_shortage()
        loading.let_go()
        if self._log:
            self._log.release()
        opening, self._opening = self._opening, None
        if opening and failures == 1:
            self._stage.open(*opening)
        else:
            shell.storage.notify("Not enough memory to " + self._attempt)
            self._stage.open("board")

    def _loop(self) -> None:
        shell = self.shell
        stage = self._stage
        gestures = stage.gestures
        touch = self._touch
        speaker = shell.hardware.speaker
        power = shell.hardware.power
        may_be_touched = touch.may_be_touched
        turned_at = seen_at = ticks_ms()
        while True:
            if stage.hurried:
                stage.hurried = False
            elif gestures.down:
                if ticks_ms() == turned_at:  # at most a sample a millisecond
                    sleep_ms(1)
            else:
                is_busy = stage.canvas.moving or stage.is_lively or (speaker and speaker.playing_ms)
                if shell.has_holes and not (is_busy or may_be_touched()):
                    shell.has_holes = False
                    fill_holes()
                for _ in range(1 if is_busy else _POLLS_A_TURN):
                    sleep_ms(_POLL_MS)
                    if may_be_touched():
                        break
                    seen_at = ticks_ms()
            now = ticks_ms()
            self.turn(ticks_diff(now, turned_at), ticks_diff(now, seen_at))
            turned_at = seen_at = now
            if stage.next_screen or touch.failed:
                self.change_screen()
                turned_at = ticks_ms()  # a screen's time starts once it shows
            if gestures.idle_ms >= _SLEEP_AFTER_MS or (power and power.is_asked_off()):
                self._sleep()
                turned_at = seen_at = ticks_ms()

    def turn(self, elapsed_ms: int, unseen_ms: int) -> None:
        """Take one sample and act on it. The two times are those of `Gestures.feed`."""
        stage = self._stage
        gestures = stage.gestures
        touch = self._touch
        shell = self.shell
        self._attempt = "do that"
        self._probe_in_ms -= elapsed_ms
        if touch.may_be_touched():
            contact = touch.read()
        elif self._probe_in_ms <= 0 or touch.contact:  # a chip that dies looks like a lift
            self._probe_in_ms = unseen_ms = _PROBE_MS
            contact = touch.probe()
        else:
            contact = LIFTED
        event = gestures.feed(contact, touch.x, touch.y, elapsed_ms, unseen_ms)
        if gestures.idle_ms >= _DIM_AFTER_MS and shell.storage.settings.stay_on:
            gestures.keep_awake()
        if self._dimmed != (gestures.idle_ms >= _DIM_AFTER_MS):
            self._dimmed = not self._dimmed
            shell.display.light(self._dimmed)
            if event == PRESS:  # it was aimed at a screen too dark to read
                gestures.guard()
                event = 0
        if event:
            self.handle(event, elapsed_ms)
        else:
            shell.screen.tick(elapsed_ms)
            if stage.canvas.damage_end:  # a press waits for several of these turns
                stage.canvas.flush()
        if shell.screen.name is not self._logged:
            self._log_screen()
        speaker = shell.hardware.speaker
        if speaker and speaker.playing_ms:
            speaker.advance(elapsed_ms)
            if speaker.playing_ms:
                return  # anything slow would make the note drone
        if stage.canvas.moving and not (gestures.down or self._session.unkept):
            if not (stage.is_lively or self._autosave.is_late()):
                return  # or would stall a motion. Only a late save, or an ending's, cannot wait
        if gestures.down and gestures.held_ms < gestures.hold_ms and gestures.age_ms < RESTING_MS:
            return
        if self._is_first_stroke and gestures.held_ms >= _SET_UP_HOLD_MS and gestures.is_holding():
            self._open_set_up()
        elif not stage.next_screen and (gestures.age_ms >= RESTING_MS or not gestures.down):
            self._use_spare_time()
        elif gestures.is_holding() and self._is_marking() and self._autosave.is_nearly_due():
            self._save()  # the one moment in fast play when a stall costs no tap

    def handle(self, event: int, elapsed_ms: int) -> None:
        started = ticks_us()
        stage = self._stage
        screen = self.shell.screen
        log = self._log
        screen.tick(elapsed_ms)
        if log:
            log.hold()
        self._is_mid_move = True
        screen.handle(event)
        self._is_mid_move = False
        if event != PRESS and event != HOLD:
            self._is_first_stroke = False
        if not stage.next_screen:  # or the button stays pressed until the next screen covers it
            stage.canvas.flush()
        if event == PRESS or event == TAP:
            self._note_time(event, ticks_diff(ticks_us(), started))
        if log:
            log.release()
        if not stage.gestures.idle_ms or event == HOLD:
            self._autosave.touched()

    def _open_set_up(self) -> None:
        self._is_first_stroke = False
        if self.shell.showing != "calibrate":  # where a long hold has another meaning
            self._session.undo_mark()  # the hold made one on its way
            self._stage.open("calibrate")

    def change_screen(self) -> None:
        """Show the screen that has been asked for, if any."""
        shell = self.shell
        stage = self._stage
        if self._touch.failed and shell.showing != "no_touch":
            print("# The touch chip does not answer. Check its wiring and the board profile.")
            stage.open("no_touch")
        if not stage.next_screen:
            return
        self._attempt = "open that"
        old, new, argument = shell.showing, shell.next_screen(), stage.next_argument
        if old in ("board", "calibrate"):  # a pause, or a new calibration
            self._autosave.hurry()
        if old:  # at power-on there is no earlier tap that could bounce
            stage.gestures.guard()
        shell.close_screen()
        # A pause needs little room, and must be quick. Room is made here and no deeper, because
        # the collector also keeps whatever earlier calls have left lying on the stack.
        if old and not loading.group_of(old) == loading.group_of(new) == "play":
            loading.forget_screens()
            loading.make_room(loading.ROOM_FOR_A_PAGE)
        self._opening = new, argument
        shell.show(new, argument)
        self._opening = None
        self._log_screen()

    def _note_time(self, event: int, spent_us: int) -> None:
        """For diagnostics. Where a finger lands also goes into the next deal."""
        stage = self._stage
        gestures = stage.gestures
        self._noise = (self._noise * 31 + self._touch.raw_x + self._touch.raw_y) & 0xFFFFFF
        if self._is_on_the_board():
            if event == PRESS:
                stage.press_us = spent_us + 1000 * gestures.age_ms
            else:
                stage.tap_us = spent_us

    def _is_on_the_board(self) -> bool:
        stage = self._stage
        board = stage.layout.board
        return self.shell.showing == "board" and board.holds(stage.gestures.x, stage.gestures.y)

    def _is_marking(self) -> bool:
        """A hold that digs does so at its lift, which a stall would hide."""
        return self._is_on_the_board() and self._session.hold_move() == MARK

    def _log_screen(self) -> None:
        self._logged = self.shell.screen.name
        self.shell.log("screen " + self._logged)

    def _use_spare_time(self) -> None:
        """Each of these keeps the film from being read, a flash write for up to 400 ms."""
        gestures = self._stage.gestures
        session = self._session
        worker = session if session.job else self.shell.screen.worker
        # A save waits for the session's job to end, since a small heap has no room for both.
        is_mid_job = id(session.job) == self._job_id
        is_due = self._autosave.is_due(gestures.idle_ms, self.shell.showing == "board")
        if is_due and not is_mid_job:
            pen_said_no = not self._touch.may_be_touched()
            if gestures.down or not self._touch.probe():  # the last sample may be a repaint old
                self._save()
            elif pen_said_no:
                # There is a finger that the pen line did not show, so that wire may be loose.
                # We cannot know how long the finger has been down, so it must not count as a tap.
                gestures.ignore_finger()
        elif worker and worker.job:
            self._work(worker)
        elif self.shell.is_untidy and not may_tap_again(gestures.idle_ms):
            self.shell.tidy()

    def _work(self, worker: "Worker") -> None:
        self._attempt = "work that out"
        if id(worker.job) != self._job_id:  # not the job itself, which would outlive its use
            self._job_id = id(worker.job)
            loading.make_room_for_work()
            loading.begin_loading()  # a job loads most of its code in its first slice
        else:
            loading.resume_work()
        worker.work()
        loading.end_work()
        if id(worker.job) != self._job_id:  # it has ended, and another may come to have its id
            self._job_id = 0
        if worker is self._session:
            self._autosave.touched()
        self._stage.hurried = self.shell.is_untidy = True

    def _save(self) -> None:
        self._attempt = "save yet"
        if self._session.unkept and not self._session.unsaved:  # the history's code may be next
            loading.make_room_for_work()
            loading.begin_loading()
        self._autosave.save_one()
        loading.end_work()
        self.shell.is_untidy = self.shell.has_holes = True  # in brisk play, `tidy` may not come

    def _sleep(self) -> None:
        """Nothing runs meanwhile, so the clock stops too."""
        self._attempt = "save yet"
        self._autosave.save_all(False)
        self._attempt = "sleep"
        from minesweeper.app.sleep import sleep_until_woken

        sleep_until_woken(self.shell)
        if self.shell.showing == "board":  # in a pocket, the next contact would dig
            self._stage.open("menu")
            self.change_screen()

    def _entropy(self) -> bytes:
        # With its radio off, an ESP32's random source is only pseudo-random.
        return bytes(os.urandom(32)) + f"{ticks_us()} {self._noise}".encode()
