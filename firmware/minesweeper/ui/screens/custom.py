"""A board of any size, set with three sliders that cannot leave their range."""

from minesweeper.core.levels import MAX_SIDE, MIN_SIDE, most_mines
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import LEFT, RIGHT
from minesweeper.ui.gestures import DRAG, MOVED, PRESS
from minesweeper.ui.layout import MARGIN, SPACING
from minesweeper.ui.page import Page
from minesweeper.ui.starting import start_game

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Action, Parts, Screen, Stage

_NAMES = ("Width", "Height", "Mines")
_MINES = const(2)
_KNOB_WIDTH = const(16)
_KNOB_HEIGHT = const(24)
_TRACK_HEIGHT = const(6)


class Slider:
    """A name, a value and a track, between two buttons that call `step` with (index, -1 or 1)."""

    def __init__(self, screen: "Screen", area: "Area", index: int, step: "Action") -> None:
        name = _NAMES[index]
        key = screen.stage.layout.key
        for side, sign, change in ((area.take_left, "-", -1), (area.take_right, "+", 1)):
            place = side(key + MARGIN).centred(key + MARGIN, key + 2 * SPACING)
            screen.button(place, f"{name} {sign}", inks.BUTTON, step, (index, change), sign)
        self.area = area
        self._canvas = screen.canvas
        self._track = track = area.centred(area.width - 2 * MARGIN, screen.art.line + _KNOB_HEIGHT)
        words = track.take_top(screen.art.line)
        screen.label(words, name, inks.PAGE_DIM, LEFT)
        self._value = screen.label(words, "", inks.PAGE, RIGHT, 12)
        screen.box(track.centred(track.width, _TRACK_HEIGHT), inks.BUTTON)
        self._knob = screen.box(track.centred(_KNOB_WIDTH, _KNOB_HEIGHT), inks.ACCENT, True)

    def value_at(self, x: int, low: int, high: int) -> int:
        travel = self._track.width - _KNOB_WIDTH
        return low + ((x - self._track.x - _KNOB_WIDTH // 2) * (high - low) + travel // 2) // travel

    def show(self, text: str, value: int, low: int, high: int) -> None:
        track = self._track
        x = track.x + (value - low) * (track.width - _KNOB_WIDTH) // (high - low)
        self._canvas.set_text(self._value, text.encode())
        self._canvas.place(self._knob, x, track.y, _KNOB_WIDTH, _KNOB_HEIGHT)


class Custom(Page):
    name = "custom"

    def __init__(
        self, stage: "Stage", size: list[int], start: "Callable[[list[int]], None]"
    ) -> None:
        Page.__init__(self, stage)
        self._size = list(size)
        self._chosen_mines = size[_MINES]
        self._start = start
        self._sliding = -1

    def build(self) -> None:
        body = self.heading("Custom game", "new_game").inset(2 * SPACING, SPACING)
        foot = body.take_bottom(self.stage.layout.key + 2 * SPACING)
        self.sliders = [
            Slider(self, row, index, self._step) for index, row in enumerate(body.rows(len(_NAMES)))
        ]
        self.button(foot, "Start", inks.ACCENT, self._start, self._size)
        self._set(0, self._size[0])

    def handle(self, event: int) -> None:
        gestures = self.stage.gestures
        if event == PRESS:
            self._sliding = -1
            for index, slider in enumerate(self.sliders):
                if gestures.doubt in (0, MOVED) and slider.area.holds(gestures.x, gestures.y):
                    self._sliding = index
        index = self._sliding
        if index < 0:
            Page.handle(self, event)
        elif event in (PRESS, DRAG):
            self._set(index, self.sliders[index].value_at(gestures.x, *self._range(index)))

    def _range(self, index: int) -> "tuple[int, int]":
        if index == _MINES:
            return 1, most_mines(self._size[0], self._size[1])
        return MIN_SIDE, MAX_SIDE

    def _step(self, which: "tuple[int, int]") -> None:
        self._set(which[0], self._size[which[0]] + which[1])

    def _set(self, changed: int, value: int) -> None:
        size = self._size
        size[changed] = value
        if changed != _MINES:
            size[_MINES] = self._chosen_mines  # so that a passing small size does not lose them
        for index, slider in enumerate(self.sliders):
            low, high = self._range(index)
            size[index] = value = max(low, min(size[index], high))
            share = f"  ({value * 100 // (size[0] * size[1])}%)" if index == _MINES else ""
            slider.show(f"{value}{share}", value, low, high)
        if changed == _MINES:
            self._chosen_mines = size[_MINES]


def make(parts: "Parts", _: None) -> Custom:
    return Custom(parts.stage, parts.storage.settings.board, lambda size: start_game(parts, size))
