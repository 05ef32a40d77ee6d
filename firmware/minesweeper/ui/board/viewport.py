"""Which part of the board is in view, and at what size."""

from minesweeper.core.cells import cell_at, column_of, row_of
from minesweeper.core.viper import const
from minesweeper.gfx.tiles import SIZES
from minesweeper.ui.layout import MARGIN

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.core.game import Game
    from minesweeper.store.storage import Place
    from minesweeper.ui.layout import Area

# The cell's size, in pixels, at each step of the lens. The first is the least that a finger can
# hit, 4.3 mm. Then come a larger one, and two for a stylus.
_ZOOMS = const((24, 32, 18, 12))
_ENLARGED_ZOOMS = const((28, 38, 22, 14))  # the same in millimetres, on a 3.5" panel
_SMALLEST = const(8)


class Viewport:
    """`x` and `y` are the point of the board, in pixels, at the screen's top left corner.

    `height` leaves out the foot of the area, where a line of text may lie over the board.
    A large board is one that does not fit the area at a size that a finger can hit.
    """

    def __init__(
        self, game: "Game", place: "Place", area: "Area", foot: int, enlarged: bool
    ) -> None:
        self._game = game
        self._place = place
        self._zooms = zooms = _ENLARGED_ZOOMS if enlarged else _ZOOMS
        self._foot = foot
        self.width = area.width
        self.height = area.height - foot
        fit = min(self.width // game.width, self.height // game.height, max(zooms))
        self._whole_size = max(size for size in SIZES if size <= fit or size == _SMALLEST)
        self.is_large_board = min(area.width // game.width, area.height // game.height) < zooms[0]
        self.x = self.y = self.size = 0
        self.refresh()

    def refresh(self) -> None:
        """Work out the view from the player's place, after it or the board has changed."""
        place = self._place
        self.size = self._playing_size()
        self.scroll_to(place.scroll_x, place.scroll_y)
        place.overview = place.overview and not self.shows_all()
        if place.overview:
            self.size = self._whole_size
            self.scroll_to(0, 0)

    def next_zoom(self) -> int:
        """Nothing is gained by going smaller once the whole board shows."""
        return 0 if self.shows_all() else (self._place.zoom + 1) % len(self._zooms)

    def pull_back(self) -> bool:
        """Go to the next smaller size about the middle. Returns False if all is in view already."""
        old = self.size
        if old <= self._whole_size or not self.is_large_board:
            return False
        self.size = size = SIZES[SIZES.index(old) - 1]
        half_x = self.width // 2
        half_y = self.height // 2
        self.scroll_to(
            (self.x + half_x) * size // old - half_x, (self.y + half_y) * size // old - half_y
        )
        return True

    def centre_on(self, cell: int, lift: int = 0) -> None:
        """Leave the overview, with this cell `lift` above the middle, if the edges allow."""
        place = self._place
        size = self._playing_size()
        place.overview = False
        place.scroll_x = column_of(cell) * size + (size - self.width) // 2
        place.scroll_y = row_of(cell) * size + (size - self.height) // 2 + lift
        if not (self.is_large_board or lift):  # it may need the foot too, but then it is whole
            place.scroll_y = (self._game.height * size - self.height - self._foot) // 2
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

    def is_small(self) -> bool:
        """Whether the cells are too small for a finger."""
        return self.size < self._zooms[0]

    def shows_all(self) -> bool:
        is_whole = self._game.width * self.size <= self.width and self.clears_foot()
        return is_whole or not self.is_large_board

    def clears_foot(self) -> bool:
        return self._game.height * self.size <= self.height

    def shows(self, cell: int, foot: int = 0) -> bool:
        """A hint asks this of many cells, so it makes few calls."""
        size = self.size
        return (
            0 <= column_of(cell) * size - self.x <= self.width - size
            and 0 <= row_of(cell) * size - self.y <= (foot or self.height) - size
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
        return max(self._whole_size, self._zooms[self._place.zoom if self.is_large_board else 0])
