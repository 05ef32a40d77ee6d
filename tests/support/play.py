"""Shorthand for tests that play the real firmware by touch."""

from minesweeper.core.cells import CLOSED, NEIGHBOURS
from minesweeper_sim.player import Player, repeatable_deals
from minesweeper_sim.simulator import Simulator


def started(config="", board="pico-restouch", **options):
    patches = repeatable_deals("test") | options.pop("patches", {})
    return Player(Simulator(board, config=config, patches=patches, **options)).start()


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
    player.press("Pause", "Settings", *names, "Back")
    player.press("Resume" if "Resume" in player.buttons() else "Back to the board")


def area(picture, left, top, width, height):
    rows = range(top, top + height)
    return b"".join(picture[3 * (320 * y + left) : 3 * (320 * y + left + width)] for y in rows)


def position(player):
    game, place = player.game, player.shell.storage.place
    view = place.zoom, place.overview, place.scroll_x, place.scroll_y
    return (
        bytes(game.faces),
        game.state,
        game.practice,
        game.no_guess,
        view,
        player.session.flag_mode,
    )


def ready_chord(player):
    """Flag the mines around a number that also touches a safe closed cell, and return it."""
    game = player.game

    def closed_around(cell, mine):
        around = [cell + step for step in NEIGHBOURS]
        return [at for at in around if game.faces[at] == CLOSED and game.is_mine(at) == mine]

    numbers = [cell for cell in player.nearest(player.cells()) if 0 < game.faces[cell] < CLOSED]
    number = next(cell for cell in numbers if closed_around(cell, False))
    for mine in closed_around(number, True):
        player.mark(mine)
    return number
