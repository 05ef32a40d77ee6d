"""What the game and result screens share: a board that can be dragged and seen whole."""

from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.ui.banner import UNTIL_DISMISSED, Banner
from minesweeper.ui.gestures import DRAG, LIFT, PRESS, TAP
from minesweeper.ui.screen import Screen

_SIDE = const(240)
_NOTICE_MS = const(4000)
_JITTER = const(2)


class BoardScreen(Screen):
    def build(self) -> None:
        self.board = self.host.board
        self.board.build()
        self.banner = Banner(self.canvas)
        if self.board.reason:
            self.banner.say(self.board.reason, self.board.reason_ink, UNTIL_DISMISSED)
        self.canvas.box(_SIDE, 0, 80, _SIDE, inks.PANEL)
        self._on_board = False
        self._grip_x = self._grip_y = self._way_x = self._way_y = 0

    def build_map(self, area: "tuple[int, int, int, int]") -> None:
        """Add the button that shows which part is in view, and switches to the overview."""
        x, y, width, height = area
        game = self.host.game
        self.button(area, "", inks.KEY, self._toggle_overview)
        scale = min((width - 12 << 8) // game.width, (height - 12 << 8) // game.height)
        map_width = game.width * scale >> 8
        map_height = game.height * scale >> 8
        self._map = (x + (width - map_width) // 2, y + (height - map_height) // 2, scale)
        self.canvas.box(self._map[0], self._map[1], map_width, map_height, inks.PANEL)
        self._frame = self.canvas.box(0, 0, 0, 0, inks.PRESSED)
        self._in_view = self.canvas.box(0, 0, 0, 0, inks.KEY)
        self.view_changed()

    def view_changed(self) -> None:
        """The size of the cells may have changed too."""
        self.canvas.set_ink(self._in_view, inks.ACCENT if self.host.place.overview else inks.KEY)
        self._scrolled()

    def _scrolled(self) -> None:
        self.board.redraw()
        game = self.host.game
        viewport = self.board.viewport
        size = viewport.size
        x, y, scale = self._map
        left = max(viewport.x, 0) * scale // size >> 8
        top = max(viewport.y, 0) * scale // size >> 8
        width = (min(viewport.x + _SIDE, game.width * size) * scale // size >> 8) - left
        height = (min(viewport.y + _SIDE, game.height * size) * scale // size >> 8) - top
        canvas = self.canvas
        canvas.place(self._frame, x + left, y + top, width, height)
        canvas.place(
            self._in_view, x + left + 2, y + top + 2, max(0, width - 4), max(0, height - 4)
        )

    def move_view_to(self, cell: int) -> None:
        self.board.viewport.centre_on(cell)
        self.view_changed()
        self.host.changed()

    def tick(self, elapsed_ms: int) -> None:
        self.board.tick(elapsed_ms)
        self.banner.tick(elapsed_ms)
        if self.host.notices and self.banner.message_ms <= 0:
            self.banner.say(self.host.notices.pop(0).encode(), inks.NOTICE, _NOTICE_MS)

    def handle(self, event: int) -> None:
        gestures = self.host.gestures
        if event == PRESS:
            self._on_board = gestures.x < _SIDE
            self._grip_x = gestures.x + self.board.viewport.x
            self._grip_y = gestures.y + self.board.viewport.y
            self._way_x = self._way_y = 0
        if not self._on_board:
            Screen.handle(self, event)
        elif self.host.place.overview:
            if (
                (event == TAP or event == LIFT)
                and gestures.x == gestures.start_x
                and gestures.may_tap
            ):
                self.move_view_to(self.board.viewport.nearest_cell(gestures.x, gestures.y))
                gestures.guard()
        elif event == DRAG:
            self.board.release()
            self._drag(self._grip_x - gestures.x, self._grip_y - gestures.y)
        else:
            self.handle_on_board(event)

    def handle_on_board(self, event: int) -> None:
        pass

    def _drag(self, x: int, y: int) -> None:
        """Keep the gripped point under the finger, but do not shiver while the finger rests."""
        viewport = self.board.viewport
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
            self._scrolled()
            self.host.changed()
            self.host.hurried = True

    def _toggle_overview(self, _: None) -> None:
        place = self.host.place
        if not place.overview and self.board.viewport.shows_all():
            if not self.board.reason:
                self.banner.say(b"The whole board is in view", inks.KEY, 1500)
            return
        place.overview = not place.overview
        self.board.viewport.refresh()
        self.view_changed()
        self.host.changed()
