"""A board on the screen, with advice over it. A game and a review each add a side to this."""

from minesweeper.core.cells import cell_at
from minesweeper.core.game import LOST
from minesweeper.core.viper import const
from minesweeper.gfx import inks
from minesweeper.play.view import SessionView
from minesweeper.ui.board.banner import UNTIL_DISMISSED
from minesweeper.ui.board.pane import Pane
from minesweeper.ui.gestures import DRAG, LIFT, PRESS, TAP, TOO_SLOW
from minesweeper.ui.screen import Screen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.play.shown import ShownGame
    from minesweeper.store.storage import Place
    from minesweeper.ui.board.pointer import Pins, Pointer
    from minesweeper.ui.board.strokes import Strokes
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Stage

_LOOK_AT_THE_MINE_MS = const(1500)  # before the view moves to the verdict's marks


class BoardScreen(Screen, SessionView):
    """`strokes` takes the strokes on cells, while there is a game to play."""

    def __init__(self, stage: "Stage", shown: "ShownGame", place: "Place") -> None:
        Screen.__init__(self, stage)
        self._shown = shown
        self._place = place
        self._on_board = self._on_advice = False
        shown.watch(self)

    def build(self) -> None:
        shown = self._shown
        self._look_ms = 0
        self.strokes: "Strokes | None" = None
        self.has_pointed = False
        self._pins: "Pins" = []
        self.canvas.faces = shown.game.faces
        self.pane = Pane(self, self.board_area(), shown.game, self._place, self.show_view)
        self.box(self.stage.layout.controls, inks.PANEL)
        self.build_side()
        is_new = self._place.shown_game != shown.games_shown
        if is_new:
            self._place.shown_game = shown.games_shown
            self.show_focus()
        if shown.adviser.steps:
            self.point_out(is_new and shown.phase != LOST)

    def board_area(self) -> "Area":
        return self.stage.layout.board

    def build_side(self) -> None:
        """Fill the layout's controls."""

    def tick(self, elapsed_ms: int) -> None:
        pane = self.pane
        self._shown.advance(elapsed_ms)
        pane.banner.tick(elapsed_ms)
        if pane.map and pane.map.due:
            pane.map.catch_up()
        if pane.grid.flashing:
            pane.grid.blink(elapsed_ms)
        if self._look_ms and not self.stage.gestures.down:
            self._look_ms = max(0, self._look_ms - elapsed_ms)
            if not self._look_ms:
                self.point_out(True)

    def handle(self, event: int) -> None:
        gestures = self.stage.gestures
        pane = self.pane
        if event == PRESS:
            self._on_board = pane.area.holds(gestures.x, gestures.y)
            banner = pane.banner
            self._on_advice = banner.message_ms == UNTIL_DISMISSED and banner.covers(gestures.y)
        if not self._on_board:
            self.handle_side(event)
        elif (
            self._on_advice and (event == TAP or event == LIFT) and gestures.doubt in (0, TOO_SLOW)
        ):
            self._read_on()
        elif self._place.overview:
            ended = event == TAP or event == LIFT
            if ended and gestures.x == gestures.start_x and gestures.doubt in (0, TOO_SLOW):
                pane.centre_on(pane.viewport.nearest_cell(gestures.x, gestures.y))
                gestures.guard()
        else:
            if self.strokes:
                self.strokes.handle(event)
            elif event == TAP:
                self._read_on()
            if event == PRESS:
                pane.grip(gestures.x, gestures.y)
            elif event == DRAG:
                self._look_ms = 0  # the player has taken over the view
                pane.drag(gestures.x, gestures.y)

    def handle_side(self, event: int) -> None:
        Screen.handle(self, event)

    def show_cells(self, cells: "Sequence[int]", count: int) -> None:
        self.canvas.damage_cells(cells, count)
        if self.pane.map:
            self.pane.map.note(cells, count)

    def shows(self, cell: int) -> bool:
        return self.pane.viewport.shows(cell)

    def show_view(self) -> None:
        """The size of the cells may have changed."""
        if self.has_pointed:
            self._place_pins()

    def show_focus(self) -> None:
        game = self._shown.game
        focus = self._shown.focus
        if not focus:
            self.pane.centre_on(cell_at(game.width // 2, game.height // 2))
        elif self._place.overview or not self.pane.viewport.shows(focus):
            self.pane.centre_on(focus)

    def point_out(self, move_view: bool) -> None:
        """Draw the step of advice. On a lost board, a view that may not move yet moves soon."""
        self._pointer().point_out(move_view)
        self.has_pointed = True
        self._place_pins()
        waits = self._shown.phase == LOST and not (move_view or self._place.overview)
        self._look_ms = _LOOK_AT_THE_MINE_MS if waits else 0

    def clear_marks(self) -> None:
        self._look_ms = 0
        self.pane.grid.clear_badges()
        self._hide_pins()

    def _pointer(self) -> "Pointer":
        from minesweeper.ui.board.pointer import Pointer

        return Pointer(self.canvas, self._shown, self.pane, self._pins)

    def _place_pins(self) -> None:
        self._hide_pins()
        if self.pane.viewport.size < self.art.icon_size and self._shown.adviser.steps:
            self._pointer().place_pins()

    def _hide_pins(self) -> None:
        for box, text in self._pins:
            self.canvas.show(box, False)
            self.canvas.show(text, False)

    def _read_on(self) -> None:
        """A tap leads through the steps of advice, and then takes the last one's words away."""
        adviser = self._shown.adviser
        banner = self.pane.banner
        if banner.message_ms == UNTIL_DISMISSED and adviser.step >= len(adviser.steps) - 1:
            self._look_ms = 0
            banner.dismiss()
            if self.strokes:  # a cell that can be dug is now under the finger
                self.stage.gestures.guard()
        else:
            self._shown.next_step()
