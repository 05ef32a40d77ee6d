"""The board on the canvas: its cells, frames around some of them, and the loupe."""

from array import array

from minesweeper.core.viper import const
from minesweeper.gfx import inks

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.gfx.canvas import Canvas
    from minesweeper.ui.board.viewport import Viewport
    from minesweeper.ui.layout import Area

_LOUPE_RIM = const(6)
_FINGERTIP = const(56)  # 10 mm: how far from the cell the loupe must be to be seen
_BLINK_MS = const(150)
_BLINKS = const(3)


class Grid:
    def __init__(self, canvas: "Canvas", viewport: "Viewport", area: "Area") -> None:
        self._canvas = canvas
        self._viewport = viewport
        self._one_cell = array("H", [0])
        self._framed: list[int] = []
        self._item = canvas.grid(0, 0, area.width, area.height)
        self._loupe = self._loupe_grid = 0
        self.loupe_shown = False
        self.pressed = self._pressed_over = self.flashing = self._flash_ms = 0
        canvas.board_width = area.width
        canvas.board_height = area.height
        self.redraw()

    def build_loupe(self) -> None:
        """Call this last, so that the loupe is in front."""
        self._loupe = self._canvas.box(0, 0, 0, 0, inks.ACCENT, True)
        self._loupe_grid = self._canvas.grid(0, 0, 0, 0)
        self.show_loupe(False)

    def redraw(self) -> None:
        viewport = self._viewport
        self._canvas.art.use_tiles(viewport.size)
        self._canvas.board_x = viewport.x
        self._canvas.board_y = viewport.y
        self._canvas.scroll(self._item, viewport.x, viewport.y)

    def press(self, cell: int) -> None:
        """Frame the cell, and repeat it in the loupe, clear of the finger."""
        canvas = self._canvas
        self.pressed = cell
        self._pressed_over = canvas.outlines[cell]
        self._outline(cell, inks.ACCENT)
        viewport = self._viewport
        size = viewport.size
        x = viewport.left_of(cell)
        y = viewport.top_of(cell)
        canvas.scroll(self._loupe_grid, x + viewport.x, y + viewport.y)
        y -= _FINGERTIP
        if y < _LOUPE_RIM:
            x += _FINGERTIP if x < _FINGERTIP + _LOUPE_RIM else -_FINGERTIP
            y = _LOUPE_RIM
        x = max(_LOUPE_RIM, min(x, viewport.width - _LOUPE_RIM - size))
        outer = size + 2 * _LOUPE_RIM
        canvas.place(self._loupe, x - _LOUPE_RIM, y - _LOUPE_RIM, outer, outer)
        canvas.set_ink(self._loupe, inks.ACCENT)
        canvas.place(self._loupe_grid, x, y, size, size)
        self.show_loupe(True)

    def show_loupe(self, shown: bool) -> None:
        self._canvas.show(self._loupe, shown, 2)
        self.loupe_shown = shown

    def show_hold(self) -> None:
        """Recolouring the rim also redraws the mark inside it."""
        self._canvas.set_ink(self._loupe, inks.NOTICE)

    def release(self) -> None:
        if self.pressed:
            if self.loupe_shown:
                self.show_loupe(False)
            self._outline(self.pressed, self._pressed_over)
            self.pressed = 0

    def frame(self, cell: int, ink: int) -> None:
        """Until `clear_frames`."""
        self._outline(cell, ink)
        self._framed.append(cell)

    def clear_frames(self) -> None:
        while self._framed:
            cell = self._framed.pop()
            if cell == self.pressed:
                self._pressed_over = 0
            else:
                self._outline(cell, 0)

    def flash(self, cell: int) -> None:
        """Blink a frame around the cell, or stop blinking if it is 0."""
        if self.flashing:
            self._outline(self.flashing, 0)
        self.flashing = cell
        self._flash_ms = 2 * _BLINKS * _BLINK_MS

    def blink(self, elapsed_ms: int) -> None:
        self._flash_ms -= elapsed_ms
        ink = inks.NOTICE if self._flash_ms // _BLINK_MS & 1 else 0
        if self._flash_ms <= 0:
            self.flash(0)
        elif ink != self._canvas.outlines[self.flashing]:
            self._outline(self.flashing, ink)

    def _outline(self, cell: int, ink: int) -> None:
        self._canvas.outlines[cell] = ink
        self._one_cell[0] = cell
        self._canvas.damage_cells(self._one_cell, 1)
