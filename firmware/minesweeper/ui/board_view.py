"""The board on the canvas: its cells, frames around some of them, and the loupe."""

from array import array

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.viewport import Viewport

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.core.game import Game
    from minesweeper.gfx.canvas import Canvas
    from minesweeper.ui.ports import Place

_SIDE = const(240)
_LOUPE_RIM = const(6)
_FINGERTIP = const(56)  # 10 mm: how far from the cell the loupe must be to be seen
_BLINK_MS = const(150)


class BoardView:
    def __init__(self, canvas: "Canvas", game: "Game", place: "Place") -> None:
        self._canvas = canvas
        self.viewport = Viewport(game, place)
        self._one_cell = array("H", [0])
        self._pointed_at: list[int] = []
        self.reason = b""
        self.pointed_cell = self.reason_ink = 0
        self._grid = self._loupe = self._loupe_grid = 0
        self.pressed = self._pressed_over = self.flashing = self._flash_ms = 0

    def build(self) -> None:
        self.loupe_shown = False  # its items went with the last screen
        self.release()
        self._grid = self._canvas.grid(0, 0, _SIDE, _SIDE)
        self.viewport.refresh()
        self.redraw()

    def build_loupe(self) -> None:
        """Call this last, so that the loupe is in front."""
        self._loupe = self._canvas.box(0, 0, 0, 0, inks.ACCENT, True)
        self._loupe_grid = self._canvas.grid(0, 0, 0, 0)
        self.show_loupe(False)

    def redraw(self) -> None:
        viewport = self.viewport
        self._canvas.art.use_tiles(viewport.size)
        self._canvas.board_x = viewport.x
        self._canvas.board_y = viewport.y
        self._canvas.scroll(self._grid, viewport.x, viewport.y)

    def press(self, cell: int) -> None:
        """Frame the cell, and repeat it in the loupe, clear of the finger."""
        canvas = self._canvas
        self.pressed = cell
        self._pressed_over = canvas.outlines[cell]
        self._outline(cell, inks.ACCENT)
        viewport = self.viewport
        size = viewport.size
        board_x = ((cell & 31) - 1) * size
        board_y = ((cell >> 5) - 1) * size
        x = board_x - viewport.x
        y = board_y - viewport.y - _FINGERTIP
        if y < _LOUPE_RIM:
            x += _FINGERTIP if x < _FINGERTIP + _LOUPE_RIM else -_FINGERTIP
            y = _LOUPE_RIM
        x = max(_LOUPE_RIM, min(x, _SIDE - _LOUPE_RIM - size))
        outer = size + 2 * _LOUPE_RIM
        canvas.place(self._loupe, x - _LOUPE_RIM, y - _LOUPE_RIM, outer, outer)
        canvas.set_ink(self._loupe, inks.ACCENT)
        canvas.place(self._loupe_grid, x, y, size, size)
        canvas.scroll(self._loupe_grid, board_x, board_y)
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

    def point_at(self, cell: int, ink: int, proof: "Sequence[int]", reason: bytes) -> None:
        """Frame a cell, if any, and the numbers that prove it, until `stop_pointing`."""
        self.stop_pointing()
        self.pointed_cell = cell
        self.reason = reason
        self.reason_ink = ink
        for number in proof:
            self._outline(number, inks.NOTICE)
            self._pointed_at.append(number)
        if cell:
            self._outline(cell, ink)
            self._pointed_at.append(cell)

    def stop_pointing(self) -> None:
        self.reason = b""
        while self._pointed_at:
            cell = self._pointed_at.pop()
            if cell == self.pressed:
                self._pressed_over = 0
            else:
                self._outline(cell, 0)

    def flash(self, cell: int) -> None:
        """Blink a frame around the cell, or stop blinking if it is 0."""
        if self.flashing:
            self._outline(self.flashing, 0)
        self.flashing = cell
        self._flash_ms = 6 * _BLINK_MS

    def tick(self, elapsed_ms: int) -> None:
        if self.flashing:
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
