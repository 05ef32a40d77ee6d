"""A board of any size, set with three sliders that cannot leave their range."""

from minesweeper.core.levels import MAX_SIDE, MIN_SIDE, most_mines
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.canvas import LEFT, RIGHT
from minesweeper.ui.gestures import DRAG, PRESS
from minesweeper.ui.screens.new_game import start_after_asking
from minesweeper.ui.screens.page import Page

_TOP = const(44)
_ROW = const(48)
_TRACK_X = const(66)
_TRACK_WIDTH = const(188)
_MINES = const(2)


class Custom(Page):
    def build(self) -> None:
        canvas = self.canvas
        self.heading("Custom game", "new_game")
        self._size = list(self.host.settings["BOARD"])
        self._chosen_mines = self._size[_MINES]
        self._sliders = []
        self._sliding = -1
        for index, name in enumerate(("Width", "Height", "Mines")):
            y = _TOP + _ROW * index
            self.button((4, y + 2, 48, 44), "-", inks.BUTTON, self._step, (index, -1))
            self.button((268, y + 2, 48, 44), "+", inks.BUTTON, self._step, (index, 1))
            canvas.text(_TRACK_X - 6, y + 2, 60, name, inks.PAGE_DIM, LEFT)
            value = canvas.text(140, y + 2, 120, b"", inks.PAGE, RIGHT, 12)
            canvas.box(_TRACK_X - 6, y + 29, _TRACK_WIDTH + 12, 6, inks.BUTTON)
            self._sliders.append((value, canvas.box(0, 0, 0, 0, inks.ACCENT, True)))
        self.button((4, 192, 312, 46), "Start", inks.ACCENT, self._start)
        self._set(0, self._size[0])

    def handle(self, event: int) -> None:
        gestures = self.host.gestures
        if event == PRESS:
            row = (gestures.y - _TOP) // _ROW
            on_track = 0 <= row < 3 and 52 <= gestures.x < 268 and gestures.may_tap
            self._sliding = row if on_track else -1
        if self._sliding < 0:
            Page.handle(self, event)
        elif event in (PRESS, DRAG):
            low, high = self._range(self._sliding)
            along = (gestures.x - _TRACK_X) * (high - low) + _TRACK_WIDTH // 2
            self._set(self._sliding, low + along // _TRACK_WIDTH)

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
        for index, (text, knob) in enumerate(self._sliders):
            low, high = self._range(index)
            size[index] = value = max(low, min(size[index], high))
            share = f"  ({value * 100 // (size[0] * size[1])}%)" if index == _MINES else ""
            self.canvas.set_text(text, f"{value}{share}".encode())
            x = _TRACK_X + (value - low) * _TRACK_WIDTH // (high - low)
            self.canvas.place(knob, x - 8, _TOP + _ROW * index + 20, 16, 24)
        if changed == _MINES:
            self._chosen_mines = size[_MINES]

    def _start(self, _: None) -> None:
        start_after_asking(self.host, self._size)


SCREEN = Custom
