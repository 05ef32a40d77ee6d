"""Which part of the board is in view, and at what size."""

from minesweeper.core.cells import cell_at, column_of, row_of
from minesweeper.core.viper import const
from minesweeper.ui.layout import MARGIN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.core.game import Game
    from minesweeper.store.storage import Place
    from minesweeper.ui.layout import Area

# Cell sizes, in pixels.
_LARGE = const(32)
_USUAL = const(24)
_SMALL = const(12)  # for a stylus
_SMALLEST = const(8)


class Viewport:
    """`x` and `y` are the point of the board, in pixels, at the screen's top left corner.

    `height` leaves out the foot of the area, where a line of text may lie over the board.
    """

    def __init__(self, game: "Game", place: "Place", area: "Area", foot: int) -> None:
        self._game = game
        self._place = place
        self.width = area.width
        self.height = area.height - foot
        self.x = self.y = self.size = 0
        self.refresh()

    def refresh(self) -> None:
        """Work out the view from the player's place, after it or the board has changed."""
        place = self._place
        self.size = self._playing_size()
        self.scroll_to(place.scroll_x, place.scroll_y)
        place.overview = place.overview and not self.shows_all()
        if place.overview:
            for size in (_USUAL, _SMALL, _SMALLEST):
                self.size = size
                if self.shows_all():
                    break
            self.scroll_to(0, 0)

    def centre_on(self, cell: int, lift: int = 0) -> None:
        """Leave the overview, with this cell `lift` above the middle, if the edges allow."""
        place = self._place
        size = self._playing_size()
        place.overview = False
        place.scroll_x = column_of(cell) * size + (size - self.width) // 2
        place.scroll_y = row_of(cell) * size + (size - self.height) // 2 + lift
        self.refresh()

    def scroll_to(self, x: int, y: int) -> None:
        """A margin of backdrop past the last cell shows that the board ends there."""
        spare = self.width - self._game.width * self.size
        self.x = -spare // 2 if spare >= 0 else max(-MARGIN, min(x, MARGIN - spare))
        spare = self.height - self._game.height * self.size
        if self.size == _SMALLEST:  # a row of cells to each strip is the quickest to compose
            self.y = -(max(0, spare + _SMALLEST) // (2 * _SMALLEST) * _SMALLEST)
        elif spare >= 0:
            self.y = -spare // 2
        else:
            self.y = max(-MARGIN, min(y, 2 - spare))
        if self.size == self._playing_size():
            self._place.scroll_x = self.x
            self._place.scroll_y = self.y

    def left_of(self, cell: int) -> int:
        """Where the cell begins on the screen."""
        return column_of(cell) * self.size - self.x

    def top_of(self, cell: int) -> int:
        return row_of(cell) * self.size - self.y

    def is_large_board(self) -> bool:
        """Whether it is too large to see at once at the usual size."""
        return self._game.width * _USUAL > self.width or self._game.height * _USUAL > self.height

    def is_small(self) -> bool:
        return self.size < _USUAL

    def shows_all(self) -> bool:
        return self._game.width * self.size <= self.width and self.clears_foot()

    def clears_foot(self) -> bool:
        return self._game.height * self.size <= self.height

    def shows(self, cell: int, foot: int = 0) -> bool:
        return (
            0 <= self.left_of(cell) <= self.width - self.size
            and 0 <= self.top_of(cell) <= (foot or self.height) - self.size
        )

    def cell_under(self, x: int, y: int) -> int:
        """The cell at this point of the screen, or 0."""
        column = (x + self.x) // self.size
        row = (y + self.y) // self.size
        on_board = 0 <= column < self._game.width and 0 <= row < self._game.height
        return cell_at(column, row) if on_board else 0

    def nearest_cell(self, x: int, y: int) -> int:
        column = max(0, min((x + self.x) // self.size, self._game.width - 1))
        return cell_at(column, max(0, min((y + self.y) // self.size, self._game.height - 1)))

    def _playing_size(self) -> int:
        place = self._place
        if place.small_cells and self.is_large_board():
            return _SMALL
        return _LARGE if place.large_cells else _USUAL
