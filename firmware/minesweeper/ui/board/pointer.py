"""Draws a step of advice on the board, and puts its sentence where it hides the least of that."""

from minesweeper.core.cells import CLOSED, EXPLODED, cell_at, column_of, row_of
from minesweeper.core.game import LOST
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.art import glyphs
from minesweeper.play import marks
from minesweeper.ui.badges import badge
from minesweeper.ui.board.banner import UNTIL_DISMISSED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.gfx.canvas import Canvas
    from minesweeper.play.shown import ShownGame
    from minesweeper.ui.board.pane import Pane

    Marks = dict[int, int]
    Pins = list[tuple[int, int]]  # a box and a text of the canvas, for each
    Views = list[tuple[int, int, int, int]]  # how much each hides, its rank, its middle, its lift

_ANSWER_WEIGHT = const(50)  # hiding the answer is worse than hiding all the other marks together
_MOST_PINS = const(2)  # a pin is a tick or a cross of full size, laid over a small cell


class Pointer:
    """It is made for each use, so that its code need not stay. The screen keeps `pins` for it."""

    def __init__(self, canvas: "Canvas", session: "ShownGame", pane: "Pane", pins: "Pins") -> None:
        self._canvas = canvas
        self._session = session
        self._pane = pane
        self._pins = pins

    def point_out(self, move_view: bool) -> None:
        """Show the adviser's present step. With `move_view`, it may scroll or zoom to do so."""
        adviser = self._session.adviser
        banner = self._pane.banner
        steps = adviser.steps
        drawn = steps[adviser.step][1]
        self._pane.grid.clear_badges()
        for cell in sorted(drawn):  # MicroPython's dicts have no order of their own
            self._pane.grid.badge(cell, badge(drawn[cell], self._canvas.faces[cell]))

        # A hint's banner keeps one size and place for all its steps. If it moved away, a tap meant
        # for the next step would dig. After a loss nothing can be dug, so there it may move.
        texts = [glyphs(_numbered(text, at, len(steps))) for at, (text, _) in enumerate(steps)]
        is_verdict = self._session.phase == LOST
        height = max(map(banner.height_for, [texts[adviser.step]] if is_verdict else texts))
        tops = [0, self._canvas.board_height - height]
        if adviser.step and not is_verdict and banner.message_ms == UNTIL_DISMISSED:
            tops = [banner.top]
        elif not is_verdict:
            drawn = dict(drawn)
            for _, later in steps:
                drawn.update(later)
        hidden, top = self._best_top(drawn, tops, height)
        # Small cells show only the colours of their marks.
        needs_zoom = self._pane.viewport.is_small() and not is_verdict
        if drawn and move_view and (hidden or needs_zoom or self._pane.place.overview):
            if needs_zoom:
                self._pane.place.zoom = 0
            hidden, _, middle, lift = min(self._views(drawn, tops, height))
            self._pane.centre_on(middle, lift)
            if is_verdict and hidden >= _ANSWER_WEIGHT * self._pane.viewport.size // 2:
                self._pane.show_whole()
            top = self._best_top(drawn, tops, height)[1]
        banner.say(texts[adviser.step], inks.KEY, UNTIL_DISMISSED, top, height)

    def place_pins(self) -> None:
        """For cells that are too small for a tick or a cross: lay one of full size over them."""
        canvas = self._canvas
        viewport = self._pane.viewport
        adviser = self._session.adviser
        pin = canvas.art.icon_size
        drawn = adviser.steps[adviser.step][1]
        cells = [cell for cell in sorted(drawn) if drawn[cell] & marks.ANSWER][-_MOST_PINS:]
        while len(self._pins) < len(cells):
            box = canvas.box(0, 0, 0, 0, 0, True)
            self._pins.append((box, canvas.text(0, 0, 0, b"", 0, room=1)))
        inset = (viewport.size - pin) // 2
        xs = [_within(viewport.left_of(cell) + inset, canvas.board_width - pin) for cell in cells]
        ys = [_within(viewport.top_of(cell) + inset, canvas.board_height - pin) for cell in cells]
        if len(cells) > 1 and abs(xs[0] - xs[1]) >= abs(ys[0] - ys[1]):
            _move_apart(xs, canvas.board_width, pin)
        elif len(cells) > 1:
            _move_apart(ys, canvas.board_height, pin)
        for box, text in self._pins[: len(cells)]:
            cell, x, y = cells.pop(), xs.pop(), ys.pop()
            face = EXPLODED if canvas.faces[cell] == EXPLODED else CLOSED
            look = badge(drawn[cell] & marks.ANSWER, face)
            for item in (box, text):
                canvas.place(item, x, y, pin, pin)
                canvas.set_ink(item, look[0])
                canvas.show(item, True)
            canvas.set_text(text, look, 1)

    def _views(self, drawn: "Marks", tops: list[int], height: int) -> "Views":
        """The views that are worth a try. The least of them hides the least."""
        viewport = self._pane.viewport
        answers = [cell for cell in drawn if drawn[cell] & marks.ANSWER]
        views: "Views" = []
        for cells in (list(drawn), answers or list(drawn)):
            middle = cell_at(_middle(map(column_of, cells)), _middle(map(row_of, cells)))
            for lift in (height // 2, -height // 2, 0):  # to clear a banner below, or above
                viewport.centre_on(middle, lift)
                views.append((self._best_top(drawn, tops, height)[0], len(views), middle, lift))
        return views

    def _best_top(self, drawn: "Marks", tops: list[int], height: int) -> "tuple[int, int]":
        """Return how much of the marks the best place for the banner hides, and that place's top.

        It counts hidden rows of pixels, and those of the answer many times over.
        """
        viewport = self._pane.viewport
        size = max(
            viewport.size, self._canvas.art.icon_size
        )  # a small cell's pin reaches beyond the cell
        foot = self._canvas.board_height
        off_screen = 0
        weights: dict[int, int] = {}  # by the top of each row
        for cell, bits in drawn.items():
            weight = _ANSWER_WEIGHT if bits & marks.ANSWER else 1
            y = viewport.top_of(cell) - (size - viewport.size) // 2
            if viewport.shows(cell, foot):
                weights[y] = weights.get(y, 0) + weight
            else:
                off_screen += weight * size
        if len(tops) > 1:
            tops = [y + size for y in weights if y + size + height < foot] + tops
        best = (0, -1)
        for top in tops:  # the last is preferred
            hidden = off_screen
            for y, weight in weights.items():
                hidden += weight * max(0, min(y + size, top + height) - max(y, top))
            if best[1] < 0 or hidden <= best[0]:
                best = (hidden, top)
        return best


def _within(start: int, last: int) -> int:
    return max(0, min(start, last))


def _move_apart(starts: list[int], room: int, pin: int) -> None:
    """Put two pins that would overlap side by side, so that each still lies over its own cell."""
    if abs(starts[0] - starts[1]) < pin:
        first = starts.index(min(starts))
        starts[first] = _within((sum(starts) - pin) // 2, room - 2 * pin)
        starts[1 - first] = starts[first] + pin


def _numbered(text: str, step: int, count: int) -> str:
    if count == 1:
        return text
    return f"{text} ({step + 1}/{count}{'' if step + 1 == count else ', tap here'})"


def _middle(numbers: "map[int]") -> int:
    ordered = sorted(numbers)
    return (ordered[0] + ordered[-1] + 1) // 2
