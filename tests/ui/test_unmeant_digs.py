"""Strokes that look like a tap for a moment, through the whole firmware on every touch chip."""

import pytest

from minesweeper.core.cells import CLOSED, FLAG
from minesweeper.core.game import RUNNING
from support.play import a_lone_cell, a_mine, change_settings, under_way
from support.touch_bench import CAPACITIVE, on_a_pico

FILM = "xpt2046"
on_every_chip = pytest.mark.parametrize("chip", [FILM, *CAPACITIVE])


def playing(chip):
    player = under_way(on_a_pico(chip), board="pico-ili9341", touch_chip=chip)
    player.wait(1500)  # for the first save
    return player


def holding_digs(chip):
    player = playing(chip)
    change_settings(player, "A tap")
    if not player.session.flag_mode:
        player.press("Flag")
    return player


def roll(player, start, end, roll_ms, rest_ms):
    touch, now_us = player.simulator.touch, player.simulator.now_us
    for ms in range(roll_ms + 1):
        x = start[0] + (end[0] - start[0]) * ms / roll_ms
        touch.press(x, start[1], now_us + 1000 * ms)
    player.simulator.run(roll_ms + rest_ms)
    player.wait(300)


def two_fingers(player, first, second, landing_ms, lifting_ms, down_ms=120):
    """The second finger lands and lifts so much later than the first, or earlier if negative."""
    touch, at_us = player.simulator.touch, player.simulator.now_us + 50_000
    touch.tap(*first, down_ms, at_us)
    touch.second_finger(*second, down_ms - landing_ms + lifting_ms, at_us + 1000 * landing_ms)
    player.simulator.run(down_ms + 400)


@on_every_chip
def test_a_hold_with_one_long_gap_after_its_first_150_ms_is_a_hold(chip):
    player = playing(chip)
    touch, mine = player.simulator.touch, a_mine(player)
    for gap_ms in (45, 70):
        for after_ms in (150, 153, 157, 210, 265, 330, 400, 520):
            touch.gap(gap_ms, player.simulator.now_us + 1000 * after_ms)
            player.stroke((player.point_of(mine),), 600, 150)
            assert player.game.faces[mine] == FLAG, (gap_ms, after_ms)
            assert not player.canvas.outlines[mine]  # no blink of a refusal either
            player.session.undo_mark()


@on_every_chip
def test_a_finger_that_lands_on_one_cell_and_rests_on_the_next_digs_neither(chip):
    player = playing(chip)
    before, (x, y) = bytes(player.game.faces), player.point_of(a_mine(player))
    for roll_ms in (12, 25, 60):
        for landing in (4, 7, 10):  # the cell ends at 12
            roll(player, (x + landing, y), (x + landing + 9, y), roll_ms, 100)
            assert player.game.faces[a_mine(player)] == CLOSED and player.game.state == RUNNING
            before = rested_only(player, before, x + landing + 9, y)


def rested_only(player, before, x, y):
    """The new faces, which may differ from the old only if the cell at this point was dug."""
    faces, cell = bytes(player.game.faces), player.viewport.cell_under(x, y)
    assert faces == before or faces[cell] < CLOSED <= before[cell]
    return faces


@on_every_chip
def test_a_finger_that_rolls_within_its_cell_digs_it(chip):
    player = playing(chip)
    cell = a_lone_cell(player)
    x, y = player.point_of(cell)
    roll(player, (x - 7, y), (x + 1, y), 25, 100)
    assert player.game.faces[cell] < CLOSED


def test_a_hold_that_would_dig_must_also_stay_on_its_cell():
    player = holding_digs(FILM)
    cell = a_lone_cell(player)
    x, y = player.point_of(cell)
    roll(player, (x + 7, y), (x + 16, y), 40, 500)
    assert player.game.faces[cell] == CLOSED and player.reads("That slid")
    roll(player, (x - 7, y), (x + 2, y), 40, 500)
    assert player.game.faces[cell] < CLOSED


@pytest.mark.parametrize("chip", CAPACITIVE)
def test_a_second_finger_on_glass_for_any_part_of_a_stroke_digs_nothing(chip):
    player = playing(chip)
    before, (x, y) = bytes(player.game.faces), player.point_of(a_mine(player))
    for landing_ms, lifting_ms in ((0, 0), (0, -100), (50, -50), (100, 0), (-30, -90), (90, 60)):
        two_fingers(player, (x, y), (x, y + 48 if y < 120 else y - 48), landing_ms, lifting_ms)
        assert player.game.faces == before, (landing_ms, lifting_ms)
    assert player.reads("One finger at a time")


def test_a_second_finger_stops_a_hold_that_would_dig():
    player = holding_digs("cst816")
    before, (x, y) = bytes(player.game.faces), player.point_of(a_mine(player))
    for landing_ms in (100, 450):
        two_fingers(player, (x, y), (x + 48, y), landing_ms, landing_ms - 560, 600)
        assert player.game.faces == before


@pytest.mark.parametrize("apart_px", [48, 100])
def test_two_fingers_on_a_film_that_land_or_lift_4_ms_apart_dig_nothing(apart_px):
    player = playing(FILM)
    player.simulator.touch.noise = 25
    before, (x, y) = bytes(player.game.faces), player.point_of(a_mine(player))
    first, second = (x - apart_px // 2, y), (x + apart_px // 2, y)
    for apart_ms in (4, 6, 10, 30):
        for landing_ms, lifting_ms in ((1, 0), (0, 1), (0, -1), (1, 1), (1, -1)):
            two_fingers(player, first, second, landing_ms * apart_ms, lifting_ms * apart_ms)
            assert player.game.faces == before, (apart_ms, landing_ms, lifting_ms)
