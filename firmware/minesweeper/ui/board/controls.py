"""What stands beside the board during a game: the counter, the clock, the switch and the keys."""

from minesweeper.core.game import READY
from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.art import LARGE_BLANK, LARGE_ZERO
from minesweeper.gfx.canvas import LEFT
from minesweeper.gfx.group import Group
from minesweeper.play.jump import Jump
from minesweeper.play.questions import HINT, ODDS
from minesweeper.ui.gestures import ECHO, PRESS
from minesweeper.ui.layout import SPACING

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.play.session import Session
    from minesweeper.ui.board.pane import Pane
    from minesweeper.ui.gestures import Gestures
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Screen

_DIGITS = const(4)
_FLASH_MS = const(600)
_SWIPE = const(10)


class Readout:
    """An icon and a number. Changing the number allocates nothing."""

    def __init__(self, screen: "Screen", area: "Area", icon: bytes) -> None:
        self._canvas = screen.canvas
        self._digits = bytearray([LARGE_BLANK] * _DIGITS)
        self.drawing = drawing = Group(screen.canvas, screen.box(area, inks.PANEL))
        icon_width = screen.art.height_of(icon) + SPACING
        area = area.centred(icon_width + screen.art.measure(self._digits, 0, _DIGITS), area.height)
        drawing.add(screen.label(area.take_left(icon_width), icon, inks.PANEL, LEFT))
        self._text = drawing.add(screen.label(area, bytes(self._digits), inks.PANEL, LEFT))

    def show(self, number: int) -> None:
        digits = self._digits
        for place in range(_DIGITS - 1, -1, -1):
            shown = number or place == _DIGITS - 1
            digits[place] = LARGE_ZERO + number % 10 if shown else LARGE_BLANK
            number //= 10
        self._canvas.set_text(self._text, digits)


class Controls:
    """A large board also gets the map, the lens and the jump. The other keys keep their places."""

    def __init__(self, screen: "Screen", session: "Session", pane: "Pane") -> None:
        self._screen = screen
        self._session = session
        self._pane = pane
        self.flash_ms = 0
        readouts, switch, keys = screen.stage.layout.blocks()
        if pane.viewport.is_large_board:
            self._build_ways_to_look(switch)
            readouts, switch = readouts.rows(2)

        counter, clock = readouts.rows(2)
        self._counter = Readout(screen, counter, icons.SMALL_MINE)
        self._clock = Readout(screen, clock, icons.SMALL_CLOCK)

        self._switch = switch
        dig, flag = switch.columns(2)
        self._dig = screen.button(dig, "Dig", inks.KEY, self._set_mode, False, icons.SPADE)
        self._flag = screen.button(flag, "Flag", inks.KEY, self._set_mode, True, icons.FLAG)

        odds, hint, new, pause = (key for row in keys.rows(2) for key in row.columns(2))
        self._odds = screen.button(odds, "Odds", inks.KEY, self._switch_odds, None, icons.ODDS)
        screen.button(hint, "Hint", inks.KEY, self._hint, None, icons.BULB)
        screen.button(new, "Restart", inks.KEY, self._restart, None, icons.NEW)
        screen.button(pause, "Pause", inks.KEY, screen.stage.open, "menu", icons.PAUSE)

        game = session.game
        self.show_counter(game.mines - game.flags, False)
        self.show_timer(game.elapsed_ms // 1000)
        self.show_help()
        self._show_mode()
        self.show_view()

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
        self._clock.show(min(seconds, 10**_DIGITS - 1))

    def show_counter(self, mines_left: int, flash: bool) -> None:
        self._counter.show(mines_left)
        if flash:
            self.flash_ms = _FLASH_MS
            self._counter.drawing.set_ink(inks.BAD)

    def fade(self, elapsed_ms: int) -> None:
        self.flash_ms = max(0, self.flash_ms - elapsed_ms)
        if not self.flash_ms:
            self._counter.drawing.set_ink(inks.PANEL)

    def show_help(self) -> None:
        """Whether the odds are on, and by a dim clock, whether this is now a practice game."""
        session = self._session
        self._odds.drawing.set_ink(inks.ACCENT if session.adviser.odds_on else inks.KEY)
        self._clock.drawing.set_ink(inks.PANEL_DIM if session.game.practice else inks.PANEL)

    def show_view(self) -> None:
        """With the whole board in view, only the key that leads back from that is of use."""
        pane = self._pane
        if pane.viewport.is_large_board:
            self._screen.offer(self._lens, not pane.place.overview)
            self._screen.offer(self._jump, not (pane.place.overview or pane.viewport.shows_all()))
            icon = icons.ZOOM_IN if pane.viewport.next_zoom() <= 1 else icons.ZOOM_OUT
            self._screen.canvas.set_text(self._lens.face, icon)

    def _build_ways_to_look(self, area: "Area") -> None:
        screen = self._screen
        pane = self._pane
        small_map, keys = area.rows(2)
        lens, jump = keys.columns(2)
        pane.build_map(small_map)
        self._lens = screen.button(
            lens, "Zoom", inks.KEY, lambda _: pane.zoom(), None, icons.ZOOM_IN
        )
        self._jump = screen.button(jump, "Jump", inks.KEY, pane.jump, Jump(), icons.TARGET)

    def _set_mode(self, flag_mode: bool) -> None:
        if flag_mode != self._session.flag_mode:
            self._session.set_flag_mode(flag_mode)
            self._show_mode()

    def _show_mode(self) -> None:
        flag_mode = self._session.flag_mode
        self._dig.drawing.set_ink(inks.KEY if flag_mode else inks.ACCENT)
        self._flag.drawing.set_ink(inks.BAD if flag_mode else inks.KEY)

    def _restart(self, _: None) -> None:
        """A board that is still untouched can only be changed for another size."""
        if self._session.phase == READY:
            self._screen.stage.open("new_game")
        else:
            self._screen.stage.open("abandon", self._session.restart)

    def _hint(self, _: None) -> None:
        self._help(HINT, self._session.hint)

    def _switch_odds(self, _: None) -> None:
        self._help(ODDS, self._session.switch_odds)
        self.show_help()

    def _help(self, what: str, show: "Callable[[], None]") -> None:
        if self._session.is_ranked():
            self._screen.stage.open("ask_to_help", (what, show))
        else:
            show()
