"""The board's part of the screen, and the ways to look around it: drag, map, zoom and jump."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.board.banner import Banner, one_line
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
    from minesweeper.ui.screen import Button, Screen

_JITTER = const(2)
_NOTE_MS = const(1500)


class Pane:
    """`on_new_view()` is called when the size of the cells may have changed."""

    def __init__(
        self,
        screen: "Screen",
        area: "Area",
        game: "Game",
        place: "Place",
        on_new_view: "Callable[[], None]",
    ) -> None:
        self.area = area
        self._screen = screen
        self._game = game
        self._on_new_view = on_new_view
        self.place = place
        self.viewport = Viewport(game, place, area, one_line(screen.art), screen.art.enlarged)
        self.grid = Grid(screen.canvas, self.viewport, area)
        self.banner = Banner(screen.canvas, area)
        self.map: "Minimap | None" = None
        self._grip_x = self._grip_y = self._way_x = self._way_y = 0

    def build_map(self, area: "Area") -> None:
        """Add the button that shows which part is in view, and switches to the overview."""
        screen = self._screen
        self._map_key: "Button" = screen.button(
            area, "Map", inks.KEY, self._toggle_overview, None, ""
        )
        self.map = Minimap(screen.canvas, area, self._game)
        self._show_map()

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
        viewport = self.viewport
        middle = viewport.nearest_cell(viewport.width // 2, viewport.height // 2)
        self.place.zoom = viewport.next_zoom()
        self.centre_on(middle)

    def jump(self, tour: "Jump") -> None:
        viewport = self.viewport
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
        if self.map:
            self.map.note(b"", 0)

    def pull_back(self) -> bool:
        """Take one step towards the whole board, and return whether there was one to take."""
        stepped = self.viewport.pull_back()
        if stepped:
            self._show_scroll()
        return stepped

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
        self.show_whole(not self.place.overview)

    def _remark(self, text: bytes) -> None:
        if self.banner.message_ms >= 0:  # advice stays
            self.banner.say(text, inks.KEY, _NOTE_MS)

    def _show_new_view(self) -> None:
        self.grid.redraw()
        self._show_map()
        self._on_new_view()

    def _show_map(self) -> None:
        """In the overview the map stays, as the way back."""
        if self.map:
            has_a_use = self.place.overview or not self.viewport.shows_all()
            self._screen.offer(self._map_key, has_a_use)
            self.map.drawing.show(has_a_use)
            self.map.frame(self.viewport)

    def _show_scroll(self) -> None:
        self.grid.redraw()
        if self.map:
            self.map.frame(self.viewport)
