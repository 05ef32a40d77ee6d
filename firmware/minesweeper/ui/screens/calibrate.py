"""Set-up: a tap on each of four targets, and long holds to cure a wrong picture.

Touch is not calibrated here, and the picture may be garbled. But the middle of the film reads
mid-scale however it is mounted, so a hold there can still be told from a hold near an edge.
A capacitive chip comes here only on request. Its taps then replace the mounting that it assumes.
"""

from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.group import Group
from minesweeper.hw.touch import TOUCHING
from minesweeper.ui.gestures import ECHO, LIFT, PRESS, TAP, TOO_SOON
from minesweeper.ui.layout import MARGIN, SPACING
from minesweeper.ui.page import Page
from minesweeper.ui.screen import RETURN
from minesweeper.ui.screens.affine_fit import TARGET_INSET, fit, targets
from minesweeper.ui.screens.colour_card import CARD_HEIGHT, add_colour_card
from minesweeper.ui.screens.panel_variants import PanelVariants

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.hw.touch import Touch
    from minesweeper.store.settings import Settings
    from minesweeper.ui.screen import Parts, Stage

_HOLD_MS = const(3000)
_LONGEST_TAP_MS = const(2000)
_LEAVE_MS = const(20_000)
_MIDDLE_PERCENT = const(54)  # of the width and the height; the colour card lies inside
_SAME_SPOT = const(300)  # raw counts
_MOST_SAMPLES = const(48)
_DISC = const(32)
_PROMPT = const(b"Tap the centre of the target")
_PROMPT_ROOM = const(40)


class Calibrate(Page):
    """`apply` makes the panel follow the settings, and `keep` takes a finished calibration."""

    name = "calibrate"

    def __init__(
        self,
        stage: "Stage",
        touch: "Touch",
        settings: "Settings",
        apply: "Callable[[], None]",
        keep: "Callable[[tuple[int, ...]], None]",
        log: "Callable[[str], None]",
    ) -> None:
        Page.__init__(self, stage)
        self._touch = touch
        self._variants = PanelVariants(settings)
        self._apply = apply
        self._keep = keep
        self._log = log

    def build(self) -> None:
        layout = self.stage.layout
        variants = self._variants
        body = layout.whole()
        self.box(body, inks.PAGE)
        corner = TARGET_INSET + _DISC // 2  # what a target may cover
        body.take_top(corner)
        foot = body.take_bottom(corner).inset(corner + SPACING, 0)
        body = body.centred(body.width, 4 * self.art.line + CARD_HEIGHT + 2 * MARGIN)
        self._prompt = self.label(body.take_top(self.art.line), "", inks.PAGE, room=_PROMPT_ROOM)
        self._progress = self.label(
            body.take_top(self.art.line), "", inks.PAGE_DIM, room=_PROMPT_ROOM
        )
        add_colour_card(self, body.take_top(CARD_HEIGHT + 2 * MARGIN))
        self.label(body.take_top(self.art.line), "Wrong colours? Hold them for 3 s.", inks.PAGE_DIM)
        self.label(body, "Wrong picture? Hold an edge for 3 s.", inks.PAGE_DIM)
        if variants.layout or variants.colouring:
            picture = f"Picture {variants.layout + 1} of {variants.count}"
            colours = f"colours {variants.colouring + 1} of 4"
            self.paragraph(foot, picture + ", " + colours, ink=inks.PAGE_DIM)
        elif not self._touch.needs_calibration:
            cancel = foot.centred(2 * layout.key + 2 * MARGIN, foot.height)
            self.button(cancel, "Cancel", inks.BUTTON, self.stage.open, RETURN)
        self._disc = self.box(foot, inks.ACCENT, True)
        self._icon = self.label(
            foot.centred(self.art.icon_size, self.art.icon_size), icons.TARGET, inks.ACCENT
        )
        self._target = Group(self.canvas, self._disc, self._icon)
        self._points: "list[tuple[int, int]]" = []
        self._samples: "list[tuple[int, int]] | None" = None  # while a stroke counts as a tap
        self._held_ms = self._idle_ms = 0
        self._show_target(_PROMPT)

    def tick(self, elapsed_ms: int) -> None:
        touch = self._touch
        down = self.stage.gestures.down
        self._idle_ms = 0 if down else min(self._idle_ms + elapsed_ms, _LEAVE_MS)
        if self._idle_ms == _LEAVE_MS and not touch.needs_calibration:
            self.stage.open(RETURN)
        if self._held_ms:
            self._held_ms += elapsed_ms
        if not self._held_ms or touch.contact != TOUCHING:
            return
        if self._samples is not None and len(self._samples) < _MOST_SAMPLES:
            self._samples.append((touch.raw_x, touch.raw_y))
        if self._held_ms > _HOLD_MS:
            self._try_next()

    def handle(self, event: int) -> None:
        Page.handle(self, event)
        if event == PRESS:
            self._held_ms = 1
            self._samples = None if self.stage.gestures.doubt in (ECHO, TOO_SOON) else []
            self._target.set_ink(inks.PRESSED)
        elif event in (TAP, LIFT):
            self._target.set_ink(inks.ACCENT)
            if self._samples and len(self._samples) >= 3 and self._held_ms < _LONGEST_TAP_MS:
                self._accept(self._samples)
            self._held_ms = 0

    def _try_next(self) -> None:
        layout = self.stage.layout
        middle = layout.whole().centred(
            layout.width * _MIDDLE_PERCENT // 100, layout.height * _MIDDLE_PERCENT // 100
        )
        if middle.holds(self.stage.gestures.x, self.stage.gestures.y):
            self._variants.next_colouring()
        else:
            self._variants.next_layout()
        self._apply()
        self.rebuild()
        self._held_ms = 1  # a finger that stays down goes on to the next
        self.stage.gestures.keep_awake()

    def _accept(self, samples: "list[tuple[int, int]]") -> None:
        middle = len(samples) // 2
        x = sorted(sample[0] for sample in samples)[middle]
        y = sorted(sample[1] for sample in samples)[middle]
        points = self._points
        if points and abs(x - points[-1][0]) + abs(y - points[-1][1]) < _SAME_SPOT:
            return
        points.append((x, y))
        layout = self.stage.layout
        if len(points) < 4:
            self._show_target(_PROMPT)
            return
        terms = fit(points, layout.width, layout.height)
        points.clear()
        if terms:
            self._keep(terms)
            self.stage.open("board")
        else:
            self._show_target(b"Those did not line up. Once more:")

    def _show_target(self, prompt: bytes) -> None:
        canvas = self.canvas
        done = len(self._points)
        self.target = x, y = targets(canvas.width, canvas.height)[done]
        canvas.place(self._disc, x - _DISC // 2, y - _DISC // 2, _DISC, _DISC)
        size = self.art.icon_size
        canvas.place(self._icon, x - size // 2, y - size // 2, size, size)
        canvas.set_text(self._prompt, prompt)
        canvas.set_text(self._progress, f"Target {done + 1} of 4".encode())
        self._log(f"target {x} {y}")


def make(parts: "Parts", _: object) -> Calibrate:
    settings = parts.storage.settings
    return Calibrate(
        parts.stage, parts.touch, settings, parts.apply_settings, parts.calibrate, parts.log
    )
