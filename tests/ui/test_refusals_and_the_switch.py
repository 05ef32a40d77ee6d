"""What a stroke shows and leaves behind when it is not a clean tap, and good ones that follow."""

import pytest

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, QUESTION
from minesweeper.gfx import inks
from minesweeper.gfx.scene import scene
from minesweeper.hw.touch import TOUCHING, UNSURE
from minesweeper_sim.chips.film import FIRM_OHMS
from minesweeper_sim.player import middle_of
from support.play import a_lone_cell, a_mine, expert, started, under_way


@pytest.fixture
def player():
    player = expert()
    player.wait(1500)
    return player


def line(start, across, steps):
    return tuple((start[0] + across * step / steps, start[1]) for step in range(steps + 1))


def lone_cells(player, count):
    game = player.game
    return [
        cell
        for cell in player.nearest(player.cells(CLOSED, mine=False))
        if any(game.is_mine(cell + step) for step in NEIGHBOURS)
    ][:count]


@pytest.mark.parametrize("rest_ms, drag_ms", [(600, 200), (0, 3000)])
@pytest.mark.parametrize("before", [CLOSED, FLAG, QUESTION])
def test_a_drag_that_starts_slowly_leaves_no_mark(player, rest_ms, drag_ms, before):
    mine = a_mine(player)
    for _ in range(before - CLOSED):
        player.mark(mine)
    faces, scroll, start = bytes(player.game.faces), player.viewport.x, player.point_of(mine)
    player.simulator.touch.press(*start)
    player.simulator.run(rest_ms)
    player.stroke(line(start, 40, 20), drag_ms)
    assert player.game.faces == faces and player.viewport.x < scroll - 30


def test_a_drag_does_not_take_back_the_mark_of_an_earlier_hold(player):
    mine = a_mine(player)
    player.mark(mine)
    player.drag(player.point_of(mine), (60, 60))
    assert player.game.faces[mine] == FLAG


def test_a_tap_on_another_cell_lands_110_ms_after_a_hold(player):
    mine, cell = a_mine(player), a_lone_cell(player)
    player.stroke((player.point_of(mine),), 420, 110)
    player.stroke((player.point_of(cell),), 60)
    assert player.game.faces[mine] == FLAG and player.game.faces[cell] < CLOSED


@pytest.mark.parametrize("refused", ["too slow", "a flick"])
def test_a_fast_run_lands_after_a_refusal(player, refused):
    x, _ = start = player.point_of(a_mine(player))
    cells = [cell for cell in lone_cells(player, 40) if player.point_of(cell)[0] <= x][:6]
    player.stroke(*(((start,), 300) if refused == "too slow" else (line(start, 9, 9), 50)), 100)
    for cell in cells:
        player.stroke((player.point_of(cell),), 65, 100)
    assert [player.game.faces[cell] < CLOSED for cell in cells] == [True] * 6


def test_the_loupe_fills_as_a_hold_goes_on(player):
    def filled():
        boxes = [item for item in scene(player.canvas) if item.ink == inks.NOTICE]
        return sum(item.height for item in boxes if item.x < player.viewport.width)

    player.simulator.touch.press(*player.point_of(a_mine(player)))
    heights = []
    for _ in range(5):
        player.simulator.run(80)
        heights.append(filled())
    assert heights[0] == 0 and heights == sorted(set(heights))


@pytest.mark.parametrize(
    "path, down_ms, words", [(0, 300, "Tap quicker, or hold longer"), (9, 50, "That slid")]
)
def test_a_refusal_blinks_and_says_why(path, down_ms, words):
    player = under_way()
    player.wait(1500)
    mine = a_mine(player)
    player.stroke(line(player.point_of(mine), path, 9), down_ms, 80)
    assert player.canvas.outlines[mine] == inks.BAD and player.reads(words)
    player.wait(2000)
    assert not player.canvas.outlines[mine] and not player.reads(words)
    assert player.game.faces[mine] == CLOSED


def test_a_tap_on_a_question_mark_says_why_it_did_nothing():
    player = under_way()
    mine = a_mine(player)
    player.mark(mine)
    player.mark(mine)
    player.dig(mine)
    assert player.game.faces[mine] == QUESTION and player.reads("Clear the question mark to dig.")
    player.wait(3000)
    assert not player.reads("Clear the question mark")


@pytest.mark.parametrize("corner", [(8, 8), (311, 8), (8, 231), (311, 231)])
@pytest.mark.parametrize("board", ["esp32-cyd", "pico-restouch"])
@pytest.mark.parametrize("ohms, counts", [(1500, True), (3500, True), (4500, False)])
def test_a_press_counts_by_its_resistance_in_every_corner(board, corner, ohms, counts):
    player = started(board=board)
    player.simulator.touch.press(*corner, pressure=FIRM_OHMS / ohms)
    player.simulator.run(50)
    touch = player.shell.hardware.touch
    assert (abs(touch.x - corner[0]) + abs(touch.y - corner[1]) < 4) == counts


def test_a_press_that_lightens_a_little_is_still_followed():
    player = started("TOUCH_OHMS=2k")  # above 5k, the fake film's readings are wild
    contacts = []
    for ohms in (2300, 1500, 2300, 2700):
        player.simulator.touch.press(100, 100, pressure=FIRM_OHMS / ohms)
        player.simulator.run(50)
        contacts.append(player.shell.hardware.touch.contact)
    assert contacts == [UNSURE, TOUCHING, TOUCHING, UNSURE]


@pytest.mark.parametrize("config, lands", [("", True), ("TOUCH_OHMS=1k", False)])
def test_the_resistance_has_a_config_key(config, lands):
    player = started(config)
    player.simulator.touch.press(100, 100, pressure=FIRM_OHMS / 1500)
    player.simulator.run(70)
    player.wait(200)
    assert bool(player.game.opened) == lands


@pytest.mark.parametrize("config, digs", [("", True), ("TOUCH_GAP=70ms", False)])
def test_the_bridge_has_a_config_key(config, digs):
    player = started(config)
    player.stroke(((100, 100),), 130, 60)
    player.stroke(((100, 100),), 330)
    assert bool(player.game.opened) == digs


@pytest.mark.parametrize("ms", [40, 120, 500])
@pytest.mark.parametrize("start_x, across", [(250, 50), (270, 14), (290, 25)])
def test_the_switch_follows_a_swipe(player, start_x, across, ms):
    _, y = middle_of(player.buttons()["Flag"])
    player.stroke(line((start_x, y), across, 14), ms)
    assert player.session.flag_mode
    player.stroke(line((start_x + across, y), -across, 14), ms)
    assert not player.session.flag_mode


@pytest.mark.parametrize("rest_ms", [130, 200, 300])
@pytest.mark.parametrize("way, button", [("Pause", "Resume"), ("Hint", "Show a hint")])
def test_the_switch_takes_a_tap_just_after_a_resume_or_a_hint(player, way, button, rest_ms):
    switch = player.point_of_button("Flag")
    player.press(way)
    player.stroke((player.point_of_button(button),), 60, rest_ms)
    player.stroke((switch,), 70)
    assert player.screen == "game" and player.session.flag_mode
