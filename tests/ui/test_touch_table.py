"""Each way that touch versions lose games, tried through the real drivers and screens."""

import pytest

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, QUESTION
from minesweeper.core.game import LOST, RUNNING
from minesweeper.gfx.canvas import GRID
from minesweeper.gfx.scene import scene
from minesweeper_sim.chips.film import LIGHT
from minesweeper_sim.fakes.flash import Flash
from support.play import a_lone_cell, a_mine, area, expert, started, under_way
from support.soak import scale

HASTE = scale(20, 1)


@pytest.fixture
def player():
    player = under_way()
    player.wait(1500)  # for the first save
    return player


def face_after(player, cell, down_ms):
    player.stroke((player.point_of(cell),), down_ms)
    return player.game.faces[cell]


@pytest.mark.parametrize("down_ms", [30, 100, 255])
def test_a_tap_digs(player, down_ms):
    assert face_after(player, a_lone_cell(player), down_ms) < CLOSED


@pytest.mark.parametrize("down_ms", [3, 12, 271, 300, 345])
def test_a_brush_or_a_hold_that_ends_early_does_nothing(player, down_ms):
    assert face_after(player, a_mine(player), down_ms) == CLOSED


def test_holds_step_through_the_marks(player):
    mine = a_mine(player)
    assert [face_after(player, mine, 365) for _ in range(3)] == [FLAG, QUESTION, CLOSED]


def test_a_long_hold_marks_once(player):
    assert face_after(player, a_mine(player), 5000) == FLAG


@pytest.mark.parametrize("down_ms", [30, 200, 300, 400, 1500])
def test_in_flag_mode_a_press_of_any_length_marks(player, down_ms):
    player.press("Flag")
    assert face_after(player, a_mine(player), down_ms) == FLAG


def flag_around_a_number(player):
    """Returns a number that has all its flags, and closed cells left to chord."""
    game = player.game
    for cell in player.cells(1):
        closed = [cell + step for step in NEIGHBOURS if game.faces[cell + step] == CLOSED]
        if len(closed) > 1:
            player.mark(next(filter(game.is_mine, closed)))
            return cell, [near for near in closed if not game.is_mine(near)]


@pytest.mark.parametrize("mode", ["Dig", "Flag"])
def test_a_tap_on_a_number_chords_in_either_mode(player, mode):
    number, safe = flag_around_a_number(player)
    player.press(mode)
    player.dig(number)
    assert all(player.game.faces[cell] < CLOSED for cell in safe)


@pytest.mark.parametrize("late_ms", [20, 100, 200, 300, 380])
def test_a_hold_that_began_during_a_flash_write_does_not_dig(late_ms):
    player = started(flash=Flash(stall_ms=400))
    player.wait(4000)
    player.dig_centre()
    player.wait(4000)
    simulator, mine = player.simulator, a_mine(player)
    player.dig(a_lone_cell(player))
    assert simulator.run_until(lambda: simulator.flash.stalled, 2000)
    simulator.run(late_ms)
    assert face_after(player, mine, 420) in (CLOSED, FLAG)


def test_a_tap_that_began_during_a_short_write_still_digs():
    player = under_way(flash=Flash(stall_ms=45))
    player.wait(4000)
    player.mark(a_mine(player))
    assert player.simulator.run_until(lambda: player.simulator.flash.stalled, 2000)
    assert face_after(player, a_lone_cell(player), 120) < CLOSED


@pytest.mark.parametrize("gap_ms", [2, 20, 31, 40])
@pytest.mark.parametrize("after_ms", [40, 101, 202, 303])
def test_a_gap_in_a_hold_is_bridged(player, gap_ms, after_ms):
    player.simulator.touch.gap(gap_ms, player.simulator.now_us + after_ms * 1000)
    assert face_after(player, a_mine(player), 450) == FLAG


def test_the_tail_of_a_broken_hold_does_not_dig(player):
    mine = a_mine(player)
    player.mark(mine)
    player.mark(mine)
    player.stroke((player.point_of(mine),), 400, 60)
    assert face_after(player, mine, 80) == CLOSED


def test_wild_first_and_last_samples_do_not_move_a_tap():
    player = expert()
    player.simulator.touch.wild_us = 1200
    for _ in range(25):
        cell, opened = a_lone_cell(player), player.game.opened
        player.dig(cell)
        assert player.game.faces[cell] < CLOSED and player.game.opened == opened + 1


def test_a_light_press_does_nothing(player):
    mine = a_mine(player)
    player.simulator.touch.press(*player.point_of(mine), pressure=LIGHT)
    player.simulator.run(100)
    player.simulator.touch.release()
    player.wait(100)
    assert player.game.faces[mine] == CLOSED


@pytest.mark.parametrize("down_ms", [120, 900])
def test_a_press_that_moves_neither_digs_nor_marks_even_if_it_comes_back(player, down_ms):
    before = bytes(player.game.faces)
    x, y = player.point_of(a_mine(player))
    player.stroke(((x, y), (x + 13, y), *[(x, y)] * 6), down_ms)
    assert player.game.faces == before


@pytest.mark.parametrize("column, row", [(0, 0), (8, 0), (0, 8), (8, 8), (4, 1), (4, 4)])
def test_the_press_and_its_mark_show_beyond_the_fingertip(column, row):
    player = started()
    simulator = player.simulator
    x, y = 24 + 24 * column, 13 + 24 * row
    simulator.touch.press(x, y)
    simulator.run(30)
    loupe = [item for item in scene(player.canvas) if item.kind == GRID][-1]
    left, top, width, height = loupe.x, loupe.y, loupe.width, loupe.height
    assert max(abs(left + 12 - x), abs(top + 12 - y)) >= 50
    pressed = simulator.panel.picture()
    simulator.run(500)
    held = simulator.panel.picture()
    for picture in (pressed, held):
        assert area(picture, left, top, width, height) == area(picture, x - 12, y - 12, 24, 24)
    assert area(held, left, top, 24, 24) != area(pressed, left, top, 24, 24)


@pytest.mark.parametrize("rest_ms, chords", [(50, False), (130, False), (200, True)])
def test_a_double_tap_does_not_dig_and_then_chord(rest_ms, chords):
    player = expert()
    game = player.game
    for cell in player.nearest(player.cells(CLOSED, mine=False)):
        closed = [cell + step for step in NEIGHBOURS if game.faces[cell + step] == CLOSED]
        mines = list(filter(game.is_mine, closed))
        if 0 < len(mines) < len(closed):
            break
    for mine in mines:
        player.mark(mine)
    x, y = player.reach(cell)
    opened = game.opened
    player.stroke(((x - 9, y),), 60, rest_ms)
    player.stroke(((x + 9, y),), 60)  # too far off to be taken for a bounce
    assert (game.opened > opened + 1) == chords


def test_a_bounce_that_lands_on_the_next_cell_does_not_dig_it():
    player = expert()
    cell = next(
        cell
        for cell in player.nearest(player.cells(CLOSED, mine=False))
        if player.game.is_mine(cell + 1)
    )
    x, y = player.reach(cell)
    player.stroke(((x + 9, y),), 60, 50)
    player.stroke(((x + 15, y),), 60)
    assert player.game.state == RUNNING


@pytest.mark.parametrize("rest_ms, screen", [(60, "result"), (380, "result"), (560, "game")])
def test_a_new_screen_ignores_early_taps(player, rest_ms, screen):
    player.stroke((player.point_of(a_mine(player)),), 60, rest_ms)
    assert player.game.state == LOST
    player.stroke(((280, 180),), 60)
    assert player.screen == screen


def test_after_a_resume_the_switch_does_what_it_shows(player):
    player.press("Flag")
    player.wait(1500)
    switch = area(player.simulator.panel.picture(), 240, 80, 80, 80)
    player.start()
    assert area(player.simulator.panel.picture(), 240, 80, 80, 80) == switch
    assert face_after(player, a_mine(player), 60) == FLAG


def fall_asleep(player):
    player.wait(181_000)
    assert not player.simulator.panel.awake


def pause_button(player, name):
    player.press("Pause")
    point = player.point_of_button(name)
    player.press("Resume")
    return point


def test_idling_dims_then_sleeps_and_the_clock_stops(player):
    panel = player.simulator.panel
    lit = panel.picture()
    player.wait(61_000)
    assert 0 < panel.brightness < 0.2
    player.wait(121_000)
    assert panel.brightness == 0 and not panel.awake
    elapsed_ms = player.game.elapsed_ms
    player.wait(3_600_000)

    player.stroke(((100, 100),), 100)
    player.wait(5000)
    assert panel.brightness == 1 and player.reads("Paused")
    assert 0 <= player.game.elapsed_ms - elapsed_ms < 50
    player.press("Resume")
    assert area(panel.picture(), 0, 0, 240, 240) == area(lit, 0, 0, 240, 240)


@pytest.mark.parametrize("down_ms", [60, 200, 900])
def test_the_waking_touch_is_not_a_move(player, down_ms):
    resume = pause_button(player, "Resume")
    fall_asleep(player)
    player.stroke((resume,), down_ms, 700)
    assert player.reads("Paused")
    player.press("Resume")
    assert face_after(player, a_lone_cell(player), 60) < CLOSED


@pytest.mark.parametrize("rest_ms", [100, 700, 3000])
def test_two_brief_contacts_in_a_pocket_only_wake_it_to_the_pause_screen(player, rest_ms):
    before, point = bytes(player.game.faces), player.point_of(a_mine(player))
    fall_asleep(player)
    player.stroke((point,), 60, rest_ms)
    assert player.simulator.panel.showing and player.reads("Paused")
    player.stroke((point,), 60, 700)
    assert player.game.faces == before and player.game.state == RUNNING


@pytest.mark.parametrize("down_ms", [60, 500])
def test_a_touch_on_a_dimmed_screen_only_brightens_it(player, down_ms):
    player.wait(61_000)
    cell = a_lone_cell(player)
    assert face_after(player, cell, down_ms) == CLOSED
    assert player.simulator.panel.brightness == 1
    player.wait(500)
    assert face_after(player, cell, 60) < CLOSED


def hasten_sleep(loop):
    """A finger is sampled every millisecond, and three minutes of that take 10 s to simulate."""
    loop._DIM_AFTER_MS //= HASTE
    loop._SLEEP_AFTER_MS //= HASTE


@pytest.mark.parametrize("way_on", ["lift", "move"])
def test_a_resting_stylus_lets_the_board_dim_and_sleep(way_on):
    player = under_way()
    simulator = player.simulator
    hasten_sleep(simulator.modules["minesweeper.app.loop"])
    point = player.point_of(a_mine(player))
    simulator.touch.noise = 25
    player.stroke(((60, 60), (80, 60), (100, 60)), 150, 0)
    simulator.touch.press(100, 60)
    simulator.run(62_000 // HASTE)
    assert 0 < simulator.panel.brightness < 0.2
    simulator.run(125_000 // HASTE)
    assert not simulator.panel.awake
    before = bytes(player.game.faces)
    if way_on == "lift":
        player.wait(500)
    player.stroke((point,), 400)
    assert simulator.panel.brightness == 1 and player.game.faces == before
