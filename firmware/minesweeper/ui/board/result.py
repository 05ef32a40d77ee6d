"""What stands beside the board once the game is over: its figures, and what to do next."""

from minesweeper.core.game import WON
from minesweeper.core.scoring import three_bv
from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.art import ICON_SIZE, TEXT_HEIGHT, large
from minesweeper.gfx.canvas import LEFT, RIGHT
from minesweeper.play.records import row_of_game
from minesweeper.play.standing import place_of
from minesweeper.play.words import rate, seconds
from minesweeper.ui.layout import SPACING

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.store.settings import Settings
    from minesweeper.ui.board.pane import Pane
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Screen

_TENTHS_BELOW_MS = const(1_000_000)  # a longer time has no room for them


def build_result(screen: "Screen", session: "Session", settings: "Settings", pane: "Pane") -> None:
    game = session.game
    outcome, middle, last = screen.stage.layout.blocks()
    above, retry = middle.rows(2)
    elapsed_ms = game.elapsed_ms
    time = seconds(elapsed_ms) if elapsed_ms < _TENTHS_BELOW_MS else str(elapsed_ms // 1000)
    digs = three_bv(game)
    if game.state == WON:
        _heading(screen, outcome.take_top(ICON_SIZE), icons.STAR, "Won!", inks.GOOD)
        screen.label(outcome.take_top(ICON_SIZE), large(time), inks.PANEL)
        note = outcome.take_top(TEXT_HEIGHT)
        if session.records and place_of(session.records.times(row_of_game(game)), elapsed_ms) == 1:
            screen.box(note, inks.NOTICE)
            screen.label(note, "New record", inks.NOTICE)
        else:
            screen.label(note, "Practice" if game.practice else "seconds", inks.PANEL_DIM)
        _figures(screen, above, "3BV/s", rate(digs, elapsed_ms))
    else:
        outcome, figures = outcome.rows(2)
        _heading(screen, outcome.take_top(ICON_SIZE), icons.MINE, "Lost", inks.BAD)
        _figures(screen, figures, "Time", time)
        screen.button(above, "Take back", inks.KEY, lambda _: session.take_back())
    _figure(screen, outcome.inset(2 * SPACING, 0), "3BV", str(digs), inks.PANEL)
    screen.button(retry, "Try again", inks.KEY, lambda _: session.retry())
    new, keys = last.rows(2)
    small_map, menu = keys.columns(2)
    screen.button(new, "New game", inks.ACCENT, lambda _: session.new(*settings.board))
    screen.button(menu, "Menu", inks.KEY, screen.stage.open, "menu", icons.MENU)
    pane.build_map(small_map)


def _heading(screen: "Screen", area: "Area", icon: bytes, word: str, ink: int) -> None:
    screen.box(area, ink)
    area = area.inset(2 * SPACING, 0)
    screen.label(area.take_left(ICON_SIZE), icon, ink)
    screen.label(area, word, ink)


def _figures(screen: "Screen", area: "Area", name: str, value: str) -> None:
    """One figure lies on the key that leads to the rest."""
    screen.button(area, "Review", inks.KEY, screen.stage.open, "figures", "")
    figure, way_on = area.inset(2 * SPACING, 2 * SPACING).rows(2)
    _figure(screen, figure, name, value, inks.KEY)
    screen.label(way_on, "Review >", inks.KEY)


def _figure(screen: "Screen", area: "Area", name: str, value: str, ink: int) -> None:
    screen.label(area, name, ink, LEFT)
    screen.label(area, value, ink, RIGHT)
