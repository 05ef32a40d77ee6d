"""What stands beside the board once the game is over: its figures, and what to do next."""

from minesweeper.core.game import WON
from minesweeper.core.scoring import three_bv
from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.art import ICON_SIZE, glyphs, large
from minesweeper.gfx.canvas import LEFT, RIGHT
from minesweeper.play.words import THREE_BV, rate, seconds
from minesweeper.ui import routes
from minesweeper.ui.layout import GAP

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.store.settings import Settings
    from minesweeper.ui.board.pane import Pane
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Screen

_TENTHS_BELOW_MS = const(1_000_000)  # a longer time has no room for them
_EXPLAINED_MS = const(5000)


def build_result(screen: "Screen", session: "Session", settings: "Settings", pane: "Pane") -> None:
    game = session.game
    outcome, middle, last = screen.stage.layout.blocks()
    above, retry = middle.rows(2)
    elapsed_ms = game.elapsed_ms
    time = seconds(elapsed_ms) if elapsed_ms < _TENTHS_BELOW_MS else str(elapsed_ms // 1000)
    digs = three_bv(game)
    if game.state == WON:
        heading, figure, note = outcome.rows(3)
        _heading(screen, heading, icons.STAR, "Won!", inks.GOOD)
        screen.label(figure, large(time), inks.PANEL)
        if not game.practice and session.records and session.records.best_ms(game) == elapsed_ms:
            screen.box(note, inks.NOTICE)
            screen.label(note, "New record", inks.NOTICE)
        else:
            screen.label(note, "Practice" if game.practice else "seconds", inks.PANEL_DIM)
        _figures(screen, pane, above, ("3BV", str(digs)), ("3BV/s", rate(digs, elapsed_ms)))
    else:
        heading, figures = outcome.rows(2)
        _heading(screen, heading, icons.MINE, "Lost", inks.BAD)
        _figures(screen, pane, figures, ("Time", time), ("3BV", str(digs)))
        screen.button(above, "Take back", inks.KEY, lambda _: session.take_back())
    screen.button(retry, "Try again", inks.KEY, lambda _: session.retry())
    new, keys = last.rows(2)
    small_map, menu = keys.columns(2)
    screen.button(new, "New game", inks.ACCENT, lambda _: session.new(*settings.board))
    screen.button(menu, "Menu", inks.KEY, screen.stage.open, routes.MENU, icons.MENU)
    pane.build_map(small_map)


def _heading(screen: "Screen", area: "Area", icon: bytes, word: str, ink: int) -> None:
    screen.box(area, ink)
    area = area.inset(2 * GAP, 0)
    screen.label(area.take_left(ICON_SIZE), icon, ink)
    screen.label(area, word, ink)


def _figures(screen: "Screen", pane: "Pane", area: "Area", *figures: "tuple[str, str]") -> None:
    """They lie on a key, which says what 3BV is."""

    def explain(_: None) -> None:
        pane.banner.say(glyphs(THREE_BV), inks.KEY, _EXPLAINED_MS)

    screen.button(area, "What is 3BV?", inks.KEY, explain, None, "").count = 1 + 2 * len(figures)
    for row, (name, value) in zip(area.inset(2 * GAP, 2 * GAP).rows(len(figures)), figures):
        screen.label(row, name, inks.KEY, LEFT)
        screen.label(row, value, inks.KEY, RIGHT)
