"""Which part of the board is in view, and at what size."""

from minesweeper.core.cells import cell_at, column_of, row_of
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.core.game import Game
    from minesweeper.ui.ports import Place

_SIDE = const(240)
_ABOVE_BANNER = const(218)
_MARGIN = const(8)  # of backdrop past the last cell, which shows that the board ends there


class Viewport:
    """`x` and `y` are the point of the board, in pixels, at the screen's top left corner."""

    def __init__(self, game: "Game", place: "Place") -> None:
        self._game = game
        self._place = place
        self.size = 24
        self.x = self.y = 0

    def refresh(self) -> None:
        """Work out the view from the player's place, after it or the board has changed."""
        place = self._place
        self.size = 32 if place.large_cells else 24
        self.scroll_to(place.scroll_x, place.scroll_y)
        place.overview = place.overview and not self.shows_all()
        if place.overview:
            for size in (24, 12, 8):
                self.size = size
                if self.shows_all():
                    break
            self.scroll_to(0, 0)

    def centre_on(self, cell: int) -> None:
        """Leave the overview, with this cell as near the middle as the edges allow."""
        place = self._place
        size = 32 if place.large_cells else 24
        place.overview = False
        place.scroll_x = column_of(cell) * size + (size - _SIDE) // 2
        place.scroll_y = row_of(cell) * size + (size - _ABOVE_BANNER) // 2
        self.refresh()

    def centre_on_board(self) -> None:
        self.centre_on(cell_at(self._game.width // 2, self._game.height // 2))

    def scroll_to(self, x: int, y: int) -> None:
        spare = _SIDE - self._game.width * self.size
        self.x = -spare // 2 if spare >= 0 else max(-_MARGIN, min(x, _MARGIN - spare))
        spare = _ABOVE_BANNER - self._game.height * self.size
        if self.size == 8:  # a row of cells to each strip is the quickest to compose
            self.y = -(max(0, spare + 8) // 16 * 8)
        elif spare >= 0:
            self.y = -spare // 2
        else:
            self.y = max(-_MARGIN, min(y, 2 - spare))
        if self.size == (32 if self._place.large_cells else 24):
            self._place.scroll_x = self.x
            self._place.scroll_y = self.y

    def shows_all(self) -> bool:
        return self._game.width * self.size <= _SIDE and self.clears_banner()

    def clears_banner(self) -> bool:
        return self._game.height * self.size <= _ABOVE_BANNER

    def shows(self, cell: int) -> bool:
        x = column_of(cell) * self.size - self.x
        y = row_of(cell) * self.size - self.y
        return 0 <= x <= _SIDE - self.size and 0 <= y <= _ABOVE_BANNER - self.size

    def cell_under(self, x: int, y: int) -> int:
        """The cell at this point of the screen, or 0."""
        column = (x + self.x) // self.size
        row = (y + self.y) // self.size
        on_board = 0 <= column < self._game.width and 0 <= row < self._game.height
        return cell_at(column, row) if on_board else 0

    def nearest_cell(self, x: int, y: int) -> int:
        column = max(0, min((x + self.x) // self.size, self._game.width - 1))
        return cell_at(column, max(0, min((y + self.y) // self.size, self._game.height - 1)))
