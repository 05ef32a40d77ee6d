"""The board's part of the screen, and the ways to look around it: drag, map, overview and zoom."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.board.banner import ONE_LINE, Banner
from minesweeper.ui.board.grid import Grid
from minesweeper.ui.board.viewport import Viewport
from minesweeper.ui.layout import GAP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.core.game import Game
    from minesweeper.store.storage import Place
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Screen

_JITTER = const(2)
_MAP_BORDER = const(6)
_SCALE_BITS = const(8)  # the map's scale is in 256ths of a pixel to a cell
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
        game = self._game
        screen.button(area, "Map", inks.KEY, self._toggle_overview, None, "")
        room = area.inset(_MAP_BORDER, _MAP_BORDER)
        self._scale = scale = min(
            (room.width << _SCALE_BITS) // game.width, (room.height << _SCALE_BITS) // game.height
        )
        self._map = area.centred(
            game.width * scale >> _SCALE_BITS, game.height * scale >> _SCALE_BITS
        )
        screen.box(self._map, inks.PANEL)
        self._frame = screen.box(self._map, inks.PRESSED)
        self._in_view = screen.box(self._map, inks.KEY)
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
        place = self.place
        viewport = self.viewport
        place.overview = False
        viewport.refresh()
        middle = viewport.nearest_cell(viewport.width // 2, viewport.height // 2)
        place.large_cells = not place.large_cells
        self.centre_on(middle)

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
        elif self.banner.message_ms >= 0:  # advice stays
            self.banner.say(b"The whole board is in view", inks.KEY, _NOTE_MS)

    def _show_new_view(self) -> None:
        self._screen.canvas.set_ink(self._in_view, inks.ACCENT if self.place.overview else inks.KEY)
        self._show_scroll()
        self._on_new_view()

    def _show_scroll(self) -> None:
        self.grid.redraw()
        canvas = self._screen.canvas
        viewport = self.viewport
        area = self._map
        scale = self._scale
        cell = viewport.size << _SCALE_BITS
        left = max(viewport.x, 0) * scale // cell
        top = max(viewport.y, 0) * scale // cell
        width = min((viewport.x + canvas.board_width) * scale // cell, area.width) - left
        height = min((viewport.y + canvas.board_height) * scale // cell, area.height) - top
        left += area.x
        top += area.y
        canvas.place(self._frame, left, top, width, height)
        canvas.place(
            self._in_view, left + GAP, top + GAP, max(0, width - 2 * GAP), max(0, height - 2 * GAP)
        )
