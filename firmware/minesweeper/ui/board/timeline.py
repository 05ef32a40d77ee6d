"""A review's timeline: how far it has come, and where the mistakes lie. A touch goes there."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.gestures import DRAG, HOLD, PRESS
from minesweeper.ui.layout import MARGIN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.playback import Playback
    from minesweeper.ui.gestures import Gestures
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Screen

_MOST_MARKS = const(20)  # what the canvas has items for. Mistakes that lie close share one
_TRACK = const(4)  # pixels, as are the next three
_MARK = const(4)
_KNOB = const(10)
_PULL = const(10)  # a touch this near to a mistake means that mistake


class Timeline:
    def __init__(self, screen: "Screen", area: "Area", playback: "Playback") -> None:
        self.area = area
        self._canvas = screen.canvas
        self._playback = playback
        self._track = area.inset(MARGIN, area.height // 6)
        screen.box(area, inks.PANEL)
        screen.box(self._track.centred(self._track.width, _TRACK), inks.KEY)
        self._marks = [screen.canvas.box(0, 0, 0, 0, inks.BAD) for _ in range(_MOST_MARKS)]
        self._knob = screen.canvas.frame(inks.WHITE)
        self._is_marked = False
        self._shown = -1

    def follow(self) -> None:
        """Call this at every turn in which no finger is on the timeline."""
        if self._playback.mistakes is not None and not self._is_marked:
            self._mark(self._playback.mistakes)
        self._show(self._playback.dig)

    def handle(self, event: int, gestures: "Gestures") -> None:
        """Going to a dig may take a while, so only the knob follows a finger that is down."""
        dig = self._dig_at(gestures.x)
        self._show(dig)
        if event not in (PRESS, HOLD, DRAG):
            self._playback.go_to(dig)

    def _x_of(self, dig: int) -> int:
        return self._track.x + dig * self._track.width // max(1, self._playback.digs)

    def _dig_at(self, x: int) -> int:
        track = self._track
        digs = self._playback.digs
        near = [(abs(self._x_of(dig) - x), dig) for dig in self._playback.mistakes or ()]
        if near and min(near)[0] <= _PULL:
            return min(near)[1]
        return max(0, min(((x - track.x) * digs + track.width // 2) // track.width, digs))

    def _show(self, dig: int) -> None:
        if dig != self._shown:
            self._shown = dig
            x = self._x_of(dig) - _KNOB // 2
            self._canvas.place(self._knob, x, self._track.y, _KNOB, self._track.height)

    def _mark(self, mistakes: list[int]) -> None:
        track = self._track
        for index, item in enumerate(self._marks):
            digs = [dig for dig in mistakes if dig * _MOST_MARKS // self._playback.digs == index]
            if digs:
                left = self._x_of(digs[0]) - _MARK // 2
                width = self._x_of(digs[-1]) + _MARK // 2 - left
                self._canvas.place(item, left, track.y + _MARK, width, track.height - 2 * _MARK)
        self._is_marked = True
