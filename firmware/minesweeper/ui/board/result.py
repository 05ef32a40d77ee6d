"""What stands beside the board once the game is over: how it went, and what to do next."""

from minesweeper.core.game import WON
from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.art import glyphs, huge
from minesweeper.play.records import row_of_game
from minesweeper.play.standing import place_of, standing
from minesweeper.play.words import seconds
from minesweeper.ui.layout import SPACING

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.store.settings import Settings
    from minesweeper.ui.board.pane import Pane
    from minesweeper.ui.layout import Area
    from minesweeper.ui.screen import Screen

_TENTHS_BELOW_MS = const(1_000_000)  # a longer time has no room for them
_MOST_SECONDS = const(9999)


def build_result(screen: "Screen", session: "Session", settings: "Settings", pane: "Pane") -> None:
    outcome, middle, last = screen.stage.layout.blocks()
    if session.game.state == WON:
        _show_time(screen, outcome, session)
    else:
        outcome, take_back = outcome.rows(2)
        screen.box(outcome, inks.BAD)
        outcome = outcome.inset(3 * SPACING, 0)
        screen.label(outcome.take_left(screen.art.icon_size), icons.MINE, inks.BAD)
        screen.label(outcome, "Lost", inks.BAD)
        screen.button(take_back, "Take back", inks.KEY, lambda _: session.take_back())
    review, retry = middle.rows(2)
    screen.button(review, "Review", inks.KEY, screen.stage.open, "figures")
    screen.button(retry, "Try again", inks.KEY, lambda _: session.retry())
    new, menu = last.rows(2)
    screen.button(new, "New game", inks.ACCENT, lambda _: session.new(*settings.board))
    if pane.viewport.is_large_board:
        pane.build_map(menu.take_left(menu.width // 2))
    screen.button(menu, "Menu", inks.KEY, screen.stage.open, "menu", icons.MENU)


def is_record(session: "Session") -> bool:
    return place_of(_best_times(session), session.game.elapsed_ms) == 1


def _best_times(session: "Session") -> list[int]:
    return session.records.times(row_of_game(session.game)) if session.records else []


def _show_time(screen: "Screen", area: "Area", session: "Session") -> None:
    """The time, large, over its rank or its gap to the best."""
    art = screen.art
    art.use_huge_digits(True)
    elapsed_ms = session.game.elapsed_ms
    time = huge(seconds(elapsed_ms))
    if elapsed_ms >= _TENTHS_BELOW_MS:
        time = huge(str(min(elapsed_ms // 1000, _MOST_SECONDS)))
    words = glyphs(standing(_best_times(session), elapsed_ms))
    end = art.line_end(words, 0, area.width - 2 * SPACING)
    lines = [words[:end], words[end:].strip()] if end < len(words) else [b"seconds", words]
    if session.game.practice:
        lines[1] = b"Practice"
    ink = inks.NOTICE if is_record(session) else inks.GOOD
    screen.box(area, ink)
    area = area.centred(area.width, art.height_of(time) + 2 * art.line)
    screen.label(area.take_top(art.height_of(time)), time, ink)
    for line in lines:
        screen.label(area.take_top(art.line), line, ink)
