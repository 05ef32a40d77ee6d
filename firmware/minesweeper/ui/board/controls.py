"""What stands beside the board during a game: the counter, the clock, the switch and the keys."""

from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.art import ICON_SIZE, LARGE_BLANK, LARGE_ZERO
from minesweeper.gfx.canvas import LEFT
from minesweeper.gfx.group import Group
from minesweeper.play.jump import Jump
from minesweeper.ui.gestures import ECHO, PRESS
from minesweeper.ui.layout import SPACING

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.ui.board.pane import Pane
    from minesweeper.ui.gestures import Gestures
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Screen

_DIGITS = const(4)
_READOUT_WIDTH = const(76)  # an icon and the digits
_FLASH_MS = const(600)
_SWIPE = const(10)


class Controls:
    def __init__(self, screen: "Screen", session: "Session", pane: "Pane") -> None:
        self._screen = screen
        self._canvas = screen.canvas
        self._session = session
        self._pane = pane
        self._digits = bytearray(_DIGITS)
        self.flash_ms = 0
        layout = screen.stage.layout
        readouts, middle, keys = layout.blocks()
        if not layout.portrait:  # the readouts can spare half a key, and the switch is used most
            spare = readouts.take_bottom(layout.key // 2)
            middle.y = spare.y
            middle.height += spare.height

        counter, clock = readouts.rows(2)
        self._counter_box = screen.box(counter, inks.PANEL)
        self._canvas.show(self._counter_box, False)  # until it flashes
        self._whole_counter = Group(self._canvas, self._counter_box)
        self._whole_clock = Group(self._canvas)
        self._counter = self._readout(counter, icons.MINE, self._whole_counter)
        self._clock = self._readout(clock, icons.CLOCK, self._whole_clock)

        switch, small_map = middle.rows(2)
        self._switch = switch
        dig, flag = switch.columns(2)
        self._dig = screen.button(dig, "Dig", inks.KEY, self._set_mode, False, icons.SPADE)
        self._flag = screen.button(flag, "Flag", inks.KEY, self._set_mode, True, icons.FLAG)

        zoom, hint, new, pause = (key for row in keys.rows(2) for key in row.columns(2))
        self._lens = screen.button(zoom, "Zoom", inks.KEY, self._zoom, None, self._lens_icon()).face
        screen.button(hint, "Hint", inks.KEY, self._hint, None, icons.BULB)
        self._way_on = screen.button(new, "New game", inks.KEY, self._go_on, None, icons.NEW)
        self._tour = Jump()
        self._jumps = False
        screen.button(pause, "Pause", inks.KEY, screen.stage.open, "menu", icons.PAUSE)
        pane.build_map(small_map)

        game = session.game
        self.show_counter(game.mines - game.flags, False)
        self.show_timer(game.elapsed_ms // 1000)
        self.show_practice()
        self._show_mode()
        self.offer_jump()

    def offer_jump(self) -> None:
        """Once a large board is under way, the jump has this key. New game is in the menu too."""
        if not self._jumps and self._session.game.opened and self._pane.viewport.is_large_board():
            self._jumps = True
            self._way_on.name = "Jump"
            self._canvas.set_text(self._way_on.face, icons.TARGET)

    def switch(self, event: int, gestures: "Gestures") -> bool:
        """Take a stroke that began on the dig/flag switch, and return whether it did.

        A missed switch makes the next tap dig, so it does not wait for a clean tap as buttons do.
        """
        if not self._switch.holds(gestures.start_x, gestures.start_y):
            return False
        swept = gestures.x - gestures.start_x
        if abs(swept) >= _SWIPE:
            self._set_mode(swept > 0)
        elif event == PRESS:
            to_flag = self._flag.area.holds(gestures.x, gestures.y)
            if to_flag or gestures.doubt != ECHO:
                self._set_mode(to_flag)
        return True

    def show_timer(self, seconds: int) -> None:
        self._show_number(self._clock, min(seconds, 10**_DIGITS - 1))

    def show_counter(self, mines_left: int, flash: bool) -> None:
        self._show_number(self._counter, mines_left)
        if flash:
            self.flash_ms = _FLASH_MS
            self._whole_counter.set_ink(inks.BAD)
            self._canvas.show(self._counter_box, True)

    def show_practice(self) -> None:
        ink = inks.PANEL_DIM if self._session.game.practice else inks.PANEL
        self._whole_clock.set_ink(ink)

    def fade(self, elapsed_ms: int) -> None:
        self.flash_ms = max(0, self.flash_ms - elapsed_ms)
        if not self.flash_ms:
            self._whole_counter.set_ink(inks.PANEL)
            self._canvas.show(self._counter_box, False)

    def _readout(self, area: "Area", icon: bytes, drawing: Group) -> int:
        area = area.centred(_READOUT_WIDTH, area.height)
        drawing.add(self._screen.label(area.take_left(ICON_SIZE + SPACING), icon, inks.PANEL))
        return drawing.add(
            self._screen.label(area, bytes((LARGE_BLANK,)), inks.PANEL, LEFT, _DIGITS)
        )

    def _show_number(self, item: int, number: int) -> None:
        digits = self._digits
        for place in range(_DIGITS - 1, -1, -1):
            shown = number or place == _DIGITS - 1
            digits[place] = LARGE_ZERO + number % 10 if shown else LARGE_BLANK
            number //= 10
        self._canvas.set_text(item, digits)

    def _set_mode(self, flag_mode: bool) -> None:
        if flag_mode != self._session.flag_mode:
            self._session.set_flag_mode(flag_mode)
            self._show_mode()

    def _show_mode(self) -> None:
        flag_mode = self._session.flag_mode
        self._dig.drawing.set_ink(inks.KEY if flag_mode else inks.ACCENT)
        self._flag.drawing.set_ink(inks.BAD if flag_mode else inks.KEY)

    def _lens_icon(self) -> bytes:
        return icons.ZOOM_OUT if self._pane.place.large_cells else icons.ZOOM_IN

    def _zoom(self, _: None) -> None:
        self._pane.zoom()
        self._canvas.set_text(self._lens, self._lens_icon())

    def _go_on(self, _: None) -> None:
        if self._jumps:
            self._pane.jump(self._tour)
        else:
            self._screen.stage.open("new_game")

    def _hint(self, _: None) -> None:
        if self._session.is_ranked():
            self._screen.stage.open("ask_to_help", ("a hint", self._session.hint))
        else:
            self._session.hint()
