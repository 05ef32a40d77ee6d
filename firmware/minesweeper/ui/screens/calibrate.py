"""Set-up: a tap on each of four targets, and long holds to cure a wrong picture.

Touch is not calibrated here, and the picture may be garbled. But the middle of the film reads
mid-scale however it is mounted, so a hold there can still be told from a hold near an edge.
"""

from minesweeper.core.game import RUNNING
from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.ui.gestures import LIFT, PRESS, TAP
from minesweeper.ui.screen import Screen
from minesweeper.ui.screens.affine_fit import TARGETS, fit
from minesweeper.ui.screens.colour_card import add_colour_card
from minesweeper.ui.screens.panel_variants import PanelVariants

_TOUCHING = const(2)
_HOLD_MS = const(3000)
_LONGEST_TAP_MS = const(2000)
_LEAVE_MS = const(20_000)
_MIDDLE = const(1100)  # raw counts each way from mid-scale; the colour card lies inside
_SAME_SPOT = const(300)
_MOST_SAMPLES = const(48)


class Calibrate(Screen):
    _variants: "PanelVariants | None" = None

    def build(self) -> None:
        canvas = self.canvas
        self._variants = variants = self._variants or PanelVariants(self.host.settings)
        canvas.box(0, 0, 320, 240, inks.PAGE)
        self._prompt = canvas.text(48, 46, 224, b"", inks.PAGE, room=40)
        self._progress = canvas.text(48, 64, 224, b"", inks.PAGE_DIM, room=40)
        add_colour_card(canvas, 78, 92)
        canvas.text(0, 156, 320, "Wrong colours? Hold them for 3 s.", inks.PAGE_DIM)
        canvas.text(0, 174, 320, "Wrong picture? Hold an edge for 3 s.", inks.PAGE_DIM)
        if variants.layout or variants.colouring:
            variant = f"Picture {variants.layout + 1} of 16, colours {variants.colouring + 1} of 4"
            canvas.text(48, 204, 224, variant, inks.PAGE_DIM)
        elif self.host.touch_map.calibrated:
            self.button((110, 198, 100, 40), "Cancel", inks.BUTTON, self._leave)
        self._disc = canvas.box(0, 0, 0, 0, inks.ACCENT, True)
        self._target = canvas.text(0, 0, 24, icons.TARGET, inks.ACCENT)
        self._points: "list[tuple[int, int]]" = []
        self._samples: "list[tuple[int, int]] | None" = None  # while a stroke counts as a tap
        self._held_ms = self._idle_ms = 0
        self._show_target(b"Tap the centre of the target")

    def tick(self, elapsed_ms: int) -> None:
        host = self.host
        self._idle_ms = 0 if host.gestures.down else min(self._idle_ms + elapsed_ms, _LEAVE_MS)
        if self._idle_ms == _LEAVE_MS and host.touch_map.calibrated:
            self._leave(None)
        if self._held_ms:
            self._held_ms += elapsed_ms
        if not self._held_ms or host.contact != _TOUCHING:
            return
        x, y = host.touch.x, host.touch.y
        if self._samples is not None and len(self._samples) < _MOST_SAMPLES:
            self._samples.append((x, y))
        if self._held_ms > _HOLD_MS:
            self._try_next(host.gestures.x - 160, host.gestures.y - 120)

    def handle(self, event: int) -> None:
        Screen.handle(self, event)
        if event == PRESS:
            self._held_ms = 1
            self._samples = [] if self.host.gestures.may_tap else None
            self.canvas.set_ink(self._disc, inks.PRESSED, 2)
        elif event in (TAP, LIFT):
            self.canvas.set_ink(self._disc, inks.ACCENT, 2)
            if self._samples and len(self._samples) >= 3 and self._held_ms < _LONGEST_TAP_MS:
                self._accept(self._samples)
            self._held_ms = 0

    def _leave(self, _: None) -> None:
        """A running game stays paused, since the player may have looked away."""
        self.host.open("menu" if self.host.game.state == RUNNING else "game")

    def _try_next(self, x: int, y: int) -> None:
        assert self._variants
        if abs(x) <= _MIDDLE * 320 // 4096 and abs(y) <= _MIDDLE * 240 // 4096:
            self._variants.next_colouring()
        else:
            self._variants.next_layout()
        self.host.apply_settings()
        self.rebuild()
        self._held_ms = 1  # a finger that stays down goes on to the next

    def _accept(self, samples: "list[tuple[int, int]]") -> None:
        middle = len(samples) // 2
        x = sorted(sample[0] for sample in samples)[middle]
        y = sorted(sample[1] for sample in samples)[middle]
        points = self._points
        if points and abs(x - points[-1][0]) + abs(y - points[-1][1]) < _SAME_SPOT:
            return
        points.append((x, y))
        if len(points) < len(TARGETS):
            self._show_target(b"Tap the centre of the target")
            return
        terms = fit(points)
        points.clear()
        if terms:
            self.host.calibrate(terms)
            self.host.open("game")
        else:
            self._show_target(b"Those did not line up. Once more:")

    def _show_target(self, prompt: bytes) -> None:
        done = len(self._points)
        x, y = TARGETS[done]
        self.canvas.place(self._disc, x - 16, y - 16, 32, 32)
        self.canvas.place(self._target, x - 12, y - 12, 24, 24)
        self.canvas.set_text(self._prompt, prompt)
        self.canvas.set_text(self._progress, f"Target {done + 1} of {len(TARGETS)}".encode())
        self.host.log(f"target {x} {y}")


SCREEN = Calibrate
