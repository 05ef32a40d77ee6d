"""The whole board in little: which cells are open, closed or flagged, and the part in view."""

from minesweeper.core.cells import CLOSED, column_of, row_of
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.gfx.group import Group
from minesweeper.gfx.paint import FRAME_EDGE

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.core.game import Game
    from minesweeper.gfx.canvas import Canvas
    from minesweeper.ui.board.viewport import Viewport
    from minesweeper.ui.layout import Area

_RIM = const(4)
_COARSEST = const(2)  # a cell is at most 1 << 2 pixels across
_EVERY_CELL = const(-1)
# By face. After the open ones come closed, flag, question, mine, exploded, wrong flag and border.
_INKS = bytes([inks.OPENED] * CLOSED) + bytes(
    (inks.UNOPENED, inks.RED, inks.UNOPENED, inks.INVERSE, inks.RED, inks.UNOPENED, inks.KEY)
)


class Minimap:
    """Changes wait for `catch_up`, so that they do not delay the cell that was dug."""

    def __init__(self, canvas: "Canvas", area: "Area", game: "Game") -> None:
        shift = _COARSEST
        while shift and (
            game.width << shift > area.width - 2 * _RIM
            or game.height << shift > area.height - 2 * _RIM
        ):
            shift -= 1
        self._canvas = canvas
        self._shift = shift
        self._area = area = area.centred(game.width << shift, game.height << shift)
        canvas.map_inks = _INKS
        self._item = canvas.map(area.x, area.y, area.width, area.height, shift)
        self._frame = canvas.frame(inks.NOTICE)
        self.drawing = Group(canvas, self._item, self._frame)
        self._x = self._y = self._size = 0  # of the view that is framed
        self.due = 0  # the cell that has changed, if any

    def note(self, cells: "Sequence[int]", count: int) -> None:
        self.due = cells[0] if count == 1 and not self.due else _EVERY_CELL

    def catch_up(self) -> None:
        area = self._area
        cell = self.due
        self.due = 0
        if cell > 0:
            x = area.x + (column_of(cell) << self._shift)
            y = area.y + (row_of(cell) << self._shift)
            self._canvas.damage(x, y, x + (1 << self._shift), y + (1 << self._shift))
        else:
            self._canvas.damage_item(self._item)

    def frame(self, viewport: "Viewport") -> None:
        """The frame lies just outside what is in view."""
        shift = self._shift
        size = viewport.size
        x = (viewport.x << shift) // size
        y = (viewport.y << shift) // size
        if x == self._x and y == self._y and size == self._size:  # as in most frames of a drag
            return
        self._x = x
        self._y = y
        self._size = size
        canvas = self._canvas
        area = self._area
        left = area.x + max(x, 0) - FRAME_EDGE
        top = area.y + max(y, 0) - FRAME_EDGE
        right = area.x + min(x - (-canvas.board_width << shift) // size, area.width) + FRAME_EDGE
        bottom = area.y + min(y - (-canvas.board_height << shift) // size, area.height) + FRAME_EDGE
        canvas.place(self._frame, left, top, right - left, bottom - top)
