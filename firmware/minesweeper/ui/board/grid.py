"""The board on the canvas: its cells, what is drawn over some of them, and the loupe."""

from array import array

from minesweeper.core.cells import NEIGHBOURS
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.group import Group

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.gfx.canvas import Canvas
    from minesweeper.play.session import Session
    from minesweeper.ui.board.viewport import Viewport
    from minesweeper.ui.layout import Area

_LOUPE_RIM = const(6)
_FINGERTIP = const(56)  # 10 mm on a 2.8" panel: how far off the loupe must be to be seen
_FILL_STEP = const(4)
_BLINK_MS = const(150)


class Grid:
    def __init__(self, canvas: "Canvas", viewport: "Viewport", area: "Area") -> None:
        self._canvas = canvas
        self._viewport = viewport
        self._one_cell = array("H", [0])
        self._item = canvas.grid(0, 0, area.width, area.height)
        self._loupe = self._filling = self._loupe_grid = self._loupe_x = self._loupe_y = 0
        self._loupe_size = self._chord_count = 0
        self._chord = array("H", bytes(2 * len(NEIGHBOURS)))
        self.loupe_shown = False
        self.pressed = self._pressed_over = self._filled = 0
        self.flashing = self._flash_ms = self._flash_ink = self._flashed_over = 0
        canvas.board_width = area.width
        canvas.board_height = area.height
        self.redraw()

    def build_loupe(self) -> None:
        """Call this last, so that the loupe is in front."""
        self._loupe = self._canvas.box(0, 0, 0, 0, inks.ACCENT, True)
        self._filling = self._canvas.box(0, 0, 0, 0, inks.NOTICE, True)
        self._loupe_grid = self._canvas.grid(0, 0, 0, 0)
        self._whole_loupe = Group(self._canvas, self._loupe, self._filling, self._loupe_grid)
        self.show_loupe(False)

    def redraw(self) -> None:
        viewport = self._viewport
        self._canvas.art.use_tiles(viewport.size)
        self._canvas.board_x = viewport.x
        self._canvas.board_y = viewport.y
        self._canvas.scroll(self._item, viewport.x, viewport.y)

    def press(self, cell: int) -> None:
        if cell == self.flashing:
            self.flash(0)
        self.pressed = cell
        self._pressed_over = self._canvas.outlines[cell]
        self._outline(cell, inks.ACCENT)

    def aim_loupe(self) -> None:
        """Make it repeat the pressed cell, clear of the finger."""
        canvas = self._canvas
        cell = self.pressed
        viewport = self._viewport
        size = viewport.size
        x = viewport.left_of(cell)
        y = viewport.top_of(cell)
        if viewport.is_small():  # one small cell looks like the next, so show its neighbours too
            x -= size
            y -= size
            size *= 3
        canvas.scroll(self._loupe_grid, x + viewport.x, y + viewport.y)
        y -= _FINGERTIP
        if y < _LOUPE_RIM:
            x += _FINGERTIP if x < _FINGERTIP + _LOUPE_RIM else -_FINGERTIP
            y = _LOUPE_RIM
        x = max(_LOUPE_RIM, min(x, viewport.width - _LOUPE_RIM - size))
        self._loupe_size = outer = size + 2 * _LOUPE_RIM
        self._loupe_x = x - _LOUPE_RIM
        self._loupe_y = y - _LOUPE_RIM
        canvas.place(self._loupe, self._loupe_x, self._loupe_y, outer, outer)
        canvas.place(self._loupe_grid, x, y, size, size)
        self.fill_loupe(0, 1)

    def show_loupe(self, shown: bool) -> None:
        self._whole_loupe.show(shown)
        self.loupe_shown = shown

    def redraw_loupe(self) -> None:
        if self.loupe_shown:
            self._canvas.damage_item(self._loupe_grid)

    def fill_loupe(self, part: int, whole: int) -> None:
        """Fill that much of the rim from below."""
        outer = self._loupe_size
        height = outer * part // whole // _FILL_STEP * _FILL_STEP
        if height != self._filled:
            self._filled = height
            top = self._loupe_y + outer - height
            self._canvas.place(self._filling, self._loupe_x, top, outer, height)

    def preview(self, session: "Session") -> None:
        """Frame the cells that a chord on the pressed one would open."""
        self._chord_count = session.list_chord(self._chord, self.pressed)
        for index in range(self._chord_count):
            if self._chord[index] == self.flashing:
                self.flash(0)
            self._outline(self._chord[index], inks.ACCENT)

    def end_preview(self) -> None:
        badges = self._canvas.badges
        while self._chord_count:
            self._chord_count -= 1
            cell = self._chord[self._chord_count]
            self._outline(cell, badges[cell][0] if cell in badges else 0)

    def release(self) -> None:
        if self._chord_count:
            self.end_preview()
        if self.pressed:
            if self.loupe_shown:
                self.show_loupe(False)
            self._outline(self.pressed, self._pressed_over)
            self.pressed = 0

    def badge(self, cell: int, badge: bytes) -> None:
        """Until `clear_badges`."""
        self._canvas.badges[cell] = badge
        if cell == self.flashing:
            self._flashed_over = badge[0]
        if cell == self.pressed:
            self._pressed_over = badge[0]
        self._outline(cell, badge[0])

    def clear_badges(self) -> None:
        badges = self._canvas.badges
        if badges:
            self.flash(0)
            for cell in badges:
                if cell == self.pressed:
                    self._pressed_over = 0
                self._outline(cell, inks.ACCENT if cell == self.pressed else 0)
            badges.clear()

    def flash(self, cell: int, ink: int = 0, blinks: int = 0) -> None:
        """Blink a frame around the cell, or stop blinking if it is 0."""
        if self.flashing:
            self._outline(self.flashing, self._flashed_over)
        self.flashing = cell
        if cell:
            self._flashed_over = self._canvas.outlines[cell]
            self._flash_ink = ink
            self._flash_ms = 2 * blinks * _BLINK_MS - 1
            self._outline(cell, ink)

    def blink(self, elapsed_ms: int) -> None:
        self._flash_ms -= elapsed_ms
        ink = self._flash_ink if self._flash_ms // _BLINK_MS & 1 else self._flashed_over
        if self._flash_ms <= 0:
            self.flash(0)
        elif ink != self._canvas.outlines[self.flashing]:
            self._outline(self.flashing, ink)

    def _outline(self, cell: int, ink: int) -> None:
        self._canvas.outlines[cell] = ink
        self._one_cell[0] = cell
        self._canvas.damage_cells(self._one_cell, 1)
        if self.loupe_shown and self._viewport.is_small():  # it may be a neighbour in the loupe
            self.redraw_loupe()
