"""Shorthand for tests that play the real firmware by touch."""

from minesweeper.core.cells import CLOSED, NEIGHBOURS
from minesweeper.gfx import icons
from minesweeper_sim.player import Player
from minesweeper_sim.simulator import Simulator

MAP = (280, 136)


def started(config="", board="pico-restouch", **options):
    return Player(Simulator(board, config="SEED=test\n" + config, **options)).start()


def under_way(config="", **options):
    player = started(config, **options)
    player.dig_centre()
    return player


def expert(config="", **options):
    return under_way("COL=30 ROW=16 MINE_COUNT=99\n" + config, **options)


def a_mine(player):
    return player.nearest(player.cells(CLOSED, mine=True))[0]


def a_lone_cell(player):
    """A closed, safe cell that opens by itself."""
    return next(
        cell
        for cell in player.nearest(player.cells(CLOSED, mine=False))
        if any(player.game.is_mine(cell + step) for step in NEIGHBOURS)
    )


def change_settings(player, *names):
    player.press(icons.PAUSE, "Settings", *names, icons.BACK)
    player.tap(160, 80)


def area(picture, left, top, width, height):
    rows = range(top, top + height)
    return b"".join(picture[3 * (320 * y + left) : 3 * (320 * y + left + width)] for y in rows)


def position(player):
    game, place = player.game, player.shell.place
    return bytes(game.faces), game.state, game.practice, game.no_guess, dict(vars(place))
