"""The board's part of the screen, and the ways to look around it: drag, map, zoom and jump."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.board.banner import ONE_LINE, Banner
from minesweeper.ui.board.grid import Grid
from minesweeper.ui.board.minimap import Minimap
from minesweeper.ui.board.viewport import Viewport

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.core.game import Game
    from minesweeper.play.jump import Jump
    from minesweeper.store.storage import Place
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Screen

_JITTER = const(2)
_NOTE_MS = const(1500)


class Pane:
    """`on_new_view()` is called when the size of the cells may have changed."""

    def __init__(
        self, screen: "Screen", game: "Game", place: "Place", on_new_view: "Callable[[], None]"
    ) -> None:
        area = screen.stage.layout.board
        self._screen = screen
        self._game = game
        self._on_new_view = on_new_view
        self.place = place
        self.viewport = Viewport(game, place, area, ONE_LINE)
        self.grid = Grid(screen.canvas, self.viewport, area)
        self.banner = Banner(screen.canvas, area)
        self._grip_x = self._grip_y = self._way_x = self._way_y = 0

    def build_map(self, area: "Area") -> None:
        """Add the button that shows which part is in view, and switches to the overview."""
        screen = self._screen
        screen.button(area, "Map", inks.KEY, self._toggle_overview, None, "")
        self.map = Minimap(screen.canvas, area, self._game)
        self._show_new_view()

    def centre_on(self, cell: int, lift: int = 0) -> None:
        self.viewport.centre_on(cell, lift)
        self.place.unsaved = True
        self._show_new_view()

    def show_whole(self, overview: bool = True) -> None:
        self.place.overview = overview
        self.place.unsaved = True
        self.viewport.refresh()
        self._show_new_view()

    def zoom(self) -> None:
        """From the usual size to large, then to small if the board needs it, and round again."""
        place = self.place
        viewport = self.viewport
        place.overview = False
        viewport.refresh()
        middle = viewport.nearest_cell(viewport.width // 2, viewport.height // 2)
        was_large = place.large_cells
        place.large_cells = not (was_large or viewport.is_small())
        place.small_cells = was_large and viewport.is_large_board()
        self.centre_on(middle)

    def jump(self, tour: "Jump") -> None:
        viewport = self.viewport
        self.show_whole(False)
        inset = viewport.size - 1  # so that a cell which is cut off does not count as in view
        first = viewport.nearest_cell(inset, inset)
        last = viewport.nearest_cell(viewport.width - 1 - inset, viewport.height - 1 - inset)
        stop = tour.next_stop(self._game, first, last)
        if stop:
            self.centre_on(stop)
        else:
            self._remark(b"All unfinished numbers are in view")

    def redraw(self) -> None:
        self.grid.redraw()
        self.map.note(b"", 0)

    def grip(self, x: int, y: int) -> None:
        self._grip_x = x + self.viewport.x
        self._grip_y = y + self.viewport.y
        self._way_x = self._way_y = 0

    def drag(self, x: int, y: int) -> None:
        """Keep the gripped point under the finger, but do not shiver while the finger rests."""
        viewport = self.viewport
        x = self._grip_x - x
        y = self._grip_y - y
        old_x = viewport.x
        old_y = viewport.y
        viewport.scroll_to(
            old_x if 0 < (old_x - x) * self._way_x <= _JITTER else x,
            old_y if 0 < (old_y - y) * self._way_y <= _JITTER else y,
        )
        if viewport.x != old_x:
            self._way_x = 1 if viewport.x > old_x else -1
        if viewport.y != old_y:
            self._way_y = 1 if viewport.y > old_y else -1
        if viewport.x != old_x or viewport.y != old_y:
            self._show_scroll()
            self.place.unsaved = self._screen.stage.hurried = True

    def _toggle_overview(self, _: None) -> None:
        place = self.place
        if place.overview or not self.viewport.shows_all():
            self.show_whole(not place.overview)
        else:
            self._remark(b"The whole board is in view")

    def _remark(self, text: bytes) -> None:
        if self.banner.message_ms >= 0:  # advice stays
            self.banner.say(text, inks.KEY, _NOTE_MS)

    def _show_new_view(self) -> None:
        self._show_scroll()
        self._on_new_view()

    def _show_scroll(self) -> None:
        self.grid.redraw()
        self.map.frame(self.viewport)
