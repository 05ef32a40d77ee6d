"""Motion starts with the plain picture's first pixel, costs no touch, and ends on that picture."""

import pytest

from minesweeper.core.cells import CLOSED, EXPLODED, FLAG, MINE, cell_at, column_of, row_of
from minesweeper.core.game import DIG, MARK, WON
from minesweeper.formats import gameid
from minesweeper.gfx import inks
from minesweeper.gfx.scene import scene
from support.play import a_mine, change_settings, expert, started, under_way
from support.repaint import fresh_repaint, shown_pixels


def frames(player, ms):
    """Each different set of cells that is hidden behind a moving tile, with when it was seen."""
    seen = []
    for now in range(0, ms, 4):
        hidden = {cell for cell in player.cells() if player.canvas.looks[cell]}
        if not seen or seen[-1][1] != hidden:
            seen.append((now, hidden))
        player.simulator.run(4)
    return seen


def distance(cell, other):
    return (column_of(cell) - column_of(other)) ** 2 + (row_of(cell) - row_of(other)) ** 2


def assert_is_plain(player):
    assert not any(player.canvas.looks) and not player.canvas.moving
    assert shown_pixels(player) == fresh_repaint(player.canvas)


def test_an_opening_ripples_out_from_the_dig_and_ends_on_the_plain_picture():
    player, dug = started("MINE_COUNT=6"), cell_at(4, 4)
    player.session.play(DIG, dug)
    opened = set(player.cells()) - set(player.cells(CLOSED))
    seen = frames(player, 400)
    assert seen[0][1] == opened - {dug} and len(seen) >= 5
    for _, hidden in seen[1:-1]:
        shown = opened - hidden
        assert max(distance(cell, dug) for cell in shown) <= min(distance(c, dug) for c in hidden)
    assert_is_plain(player)


def test_a_flag_plants():
    player = under_way()
    player.wait(200)
    player.session.play(MARK, mine := a_mine(player))
    looks = set()
    for _ in range(40):
        looks.add(player.canvas.looks[mine])
        player.simulator.run(4)
    assert len(looks) == 3 and player.game.faces[mine] == FLAG
    assert_is_plain(player)


def test_the_mine_that_was_hit_goes_off_first_and_stays_a_mine():
    player = under_way()
    player.wait(200)
    player.session.play(DIG, hit := a_mine(player))
    seen = [hidden for _, hidden in frames(player, 900)]
    assert seen[0] == {hit, *player.cells(MINE)} and seen[1] == seen[0] - {hit} and len(seen) > 4
    assert player.screen == "result" and player.game.faces[hit] == EXPLODED
    assert_is_plain(player)


def test_a_tap_in_the_middle_of_an_opening_digs():
    player = started("MINE_COUNT=6")
    player.session.play(DIG, cell_at(4, 4))
    cell = player.cells(CLOSED, mine=False)[0]
    player.simulator.run(30)
    assert player.canvas.moving
    player.dig(cell)
    assert player.game.faces[cell] < CLOSED


def confetti(player):
    return [item for item in scene(player.canvas) if item.height == 8 and item.width and item.ink]


def win(player):
    """Returns the sizes that the cells went through, and how long the confetti fell."""
    for cell in player.cells(CLOSED, mine=False):
        player.session.play(DIG, cell)
    sizes, falling_ms = [], 0
    for _ in range(700):
        sizes += {player.viewport.size} - set(sizes)
        player.simulator.run(10)
        falling_ms += 10 * bool(confetti(player))
    assert player.game.state == WON
    assert_is_plain(player)
    return sizes, falling_ms


def test_a_win_pulls_back_to_the_whole_board_and_a_record_gets_more():
    player = expert()
    game_id = gameid.game_id(player.game)
    sizes, record_ms = win(player)
    assert sizes == [24, 22, 18, 14, 12, 8] and all(map(player.viewport.shows, player.cells()))
    assert any(item.ink == inks.NOTICE for item in scene(player.canvas))
    player.session.load(gameid.parse(game_id))
    player.wait(500)
    assert 0 < win(player)[1] < record_ms / 2


@pytest.mark.parametrize("key", ["New game", "Review", "Menu"])
def test_a_key_works_during_the_celebration(key):
    player = under_way()
    player.dig_safe_cells()
    assert confetti(player)
    player.press(key)
    assert player.screen != "result" and not confetti(player)
    assert_is_plain(player)


def test_one_setting_turns_it_all_off():
    player = started("COL=16 ROW=16 MINE_COUNT=20")
    change_settings(player, "Motion")
    player.session.play(DIG, cell_at(8, 8))
    player.session.play(MARK, a_mine(player))
    assert frames(player, 100) == [(0, set())]
    assert win(player) == ([24, 12], 0)
