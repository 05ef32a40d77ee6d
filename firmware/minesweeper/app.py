"""The loop: touch sample, gesture, screen, pixels; and with no finger down, saving and sleep."""

from time import sleep_ms, ticks_diff, ticks_ms, ticks_us

from minesweeper.core.game import RUNNING
from minesweeper.core.viper import const
from minesweeper.ui.gestures import PRESS, TAP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.shell import Shell

_TOUCHING = const(2)
_POLL_MS = const(3)
_POLLS_A_TURN = const(8)  # with no finger down, the rest of the loop runs this much less often
_PROBE_MS = const(1000)
_LONGEST_UNSAVED_MS = const(20_000)  # brisk play never leaves a whole second free
_DIM_AFTER_MS = const(60_000)
_SLEEP_AFTER_MS = const(180_000)


class App:
    def __init__(self, shell: "Shell") -> None:
        self.shell = shell
        self._idle_ms = self._probe_in_ms = self._unsaved_ms = 0

    def run(self) -> None:
        shell = self.shell
        touch = shell.touch
        self._change_screen()
        turned_at = seen_at = ticks_ms()
        while True:
            if shell.hurried:
                shell.hurried = False
            elif shell.gestures.down:
                sleep_ms(1)
            else:
                for _ in range(_POLLS_A_TURN):
                    sleep_ms(_POLL_MS)
                    if touch.may_be_touched():
                        break
                    seen_at = ticks_ms()
            now = ticks_ms()
            self._turn(ticks_diff(now, turned_at), ticks_diff(now, seen_at))
            turned_at = seen_at = now
            if shell.next_screen or touch.failed:
                self._change_screen()
                turned_at = ticks_ms()  # a screen's time starts once it shows
            if self._idle_ms >= _SLEEP_AFTER_MS:
                self._sleep()
                turned_at = seen_at = ticks_ms()

    def _turn(self, elapsed_ms: int, unseen_ms: int) -> None:
        shell = self.shell
        touch = shell.touch
        x = y = 0
        self._probe_in_ms -= elapsed_ms
        if touch.may_be_touched():
            contact = touch.read()
        elif self._probe_in_ms <= 0 or shell.contact:  # a chip that dies looks like a lift
            self._probe_in_ms = unseen_ms = _PROBE_MS
            contact = touch.probe()
        else:
            contact = 0
        shell.contact = contact
        if contact == _TOUCHING:
            x = shell.touch_map.x(touch.x, touch.y)
            y = shell.touch_map.y(touch.x, touch.y)
            shell.touch_noise = (shell.touch_noise * 31 + touch.x + touch.y) & 0xFFFFFF
        event = shell.gestures.feed(contact, x, y, elapsed_ms, unseen_ms)
        if event:
            self.handle(event, elapsed_ms)
        else:
            shell.screen.tick(elapsed_ms)
            shell.canvas.flush()
        if shell.speaker and shell.speaker.playing_ms:
            shell.speaker.advance(elapsed_ms)  # and no save meanwhile, whose stall would drone
        elif not (shell.gestures.down or shell.next_screen):
            self._rest(elapsed_ms)

    def handle(self, event: int, elapsed_ms: int) -> None:
        started = ticks_us()
        shell = self.shell
        shell.save_soon()
        shell.screen.tick(elapsed_ms)
        shell.screen.handle(event)
        shell.canvas.flush()
        spent = ticks_diff(ticks_us(), started)
        if shell.screen_name == "game" and shell.gestures.start_x < 240:
            if event == PRESS:
                shell.press_us = spent + 1000 * shell.gestures.age_ms
            elif event == TAP:
                shell.tap_us = spent
        if self._idle_ms >= _DIM_AFTER_MS:
            shell.display.light()
        self._idle_ms = 0

    def _change_screen(self) -> None:
        shell = self.shell
        if shell.touch.failed and shell.screen_name != "no_touch":
            print("# The touch chip does not answer. Check its wiring and the board profile.")
            shell.open("no_touch")
        if shell.next_screen:
            shell.change_screen()
            self._idle_ms = 0

    def _rest(self, elapsed_ms: int) -> None:
        """What is left for when no finger is down, since a flash write can stall for 400 ms."""
        shell = self.shell
        if self._idle_ms < _DIM_AFTER_MS <= self._idle_ms + elapsed_ms:
            shell.display.light(True)
            shell.changed()  # or a power cut would give the thinking time back
        self._idle_ms += elapsed_ms
        if shell.save_in_ms > 0:
            self._unsaved_ms += elapsed_ms
            overdue = self._unsaved_ms >= _LONGEST_UNSAVED_MS
            shell.save_in_ms = 0 if overdue else max(0, shell.save_in_ms - elapsed_ms)
        # This turn's sample may be a repaint old by now, so look again.
        elif shell.save_in_ms == 0 and not shell.touch.probe() and not shell.storage.save_one():
            shell.save_in_ms = -1
            self._unsaved_ms = 0

    def _sleep(self) -> None:
        """Nothing runs meanwhile, so the clock stops too."""
        shell = self.shell
        shell.storage.game_unsaved |= shell.game.state == RUNNING
        while shell.storage.save_one():
            pass
        shell.display.sleep()
        while shell.touch.probe() != _TOUCHING:
            for _ in range(10):
                sleep_ms(20)
                if shell.touch.may_be_touched():
                    break
        shell.gestures.ignore_finger()  # the waking touch is not a move
        self._idle_ms = 0
        shell.display.wake()
