"""The game screen's side column. This is loaded only for as long as it takes to lay it out."""

from minesweeper.core.levels import LEVEL_NAMES, level_of
from minesweeper.core.viper import const
from minesweeper.gfx import icons, inks
from minesweeper.gfx.canvas import LEFT

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.ports import Host
    from minesweeper.ui.screens.game import GameScreen

_LARGE_BLANK = const(b"\x8f")


def lay_out(screen: "GameScreen") -> None:
    host = screen.host
    canvas = screen.canvas
    button = screen.button
    screen.counter_box = canvas.box(240, 0, 80, 30, inks.PANEL)
    canvas.text(243, 4, 24, icons.MINE, inks.PANEL)
    screen.counter = canvas.text(268, 4, 48, _LARGE_BLANK, inks.PANEL, LEFT, 4)
    ink = inks.PANEL_DIM if host.game.practice else inks.PANEL
    canvas.text(243, 32, 24, icons.CLOCK, ink)
    screen.timer = canvas.text(268, 32, 48, _LARGE_BLANK, ink, LEFT, 4)
    screen.dig_key = button((240, 60, 40, 52), icons.SPADE, inks.KEY, screen.set_mode, False).item
    screen.flag_key = button((280, 60, 40, 52), icons.FLAG, inks.KEY, screen.set_mode, True).item
    button((240, 160, 40, 40), "", inks.KEY, screen.zoom).count = 2
    screen.zoom_icons = (icons.ZOOM_IN, icons.ZOOM_OUT)
    screen.zoom_icon = canvas.text(
        248, 168, 24, screen.zoom_icons[host.place.large_cells], inks.KEY
    )
    button((280, 160, 40, 40), icons.BULB, inks.KEY, screen.hint)
    button((240, 200, 40, 40), icons.NEW, inks.KEY, host.open, "new_game")
    button((280, 200, 40, 40), icons.PAUSE, inks.KEY, host.open, "menu")
    screen.description = _describe(host)
    screen.build_map((240, 112, 80, 48))


def _describe(host: "Host") -> bytes:
    game = host.game
    level = level_of(game.width, game.height, game.mines)
    name = LEVEL_NAMES[level] if level >= 0 else f"{game.width} x {game.height}"
    if game.practice:
        name += ", practice"
    elif game.no_guess or (not game.has_mines and host.settings["NO_GUESS"]):
        name += ", no guessing"
    return (name[0].upper() + name[1:]).encode()
