"""The options that change how the game is played."""

import pytest

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, cell_at
from minesweeper.formats import gameid
from minesweeper.gfx.canvas import FADED
from minesweeper_sim.player import Player
from support.play import (
    a_lone_cell,
    a_mine,
    area,
    change_settings,
    expert,
    ready_chord,
    started,
    under_way,
)
from support.repaint import fresh_repaint, shown_pixels
from support.touch_script import recording

TAP_FLAGS = "A tap"


def test_a_tap_flags_and_a_hold_digs_but_the_first_tap_digs():
    player = started()
    change_settings(player, TAP_FLAGS)
    assert player.reads("Tap flags, hold digs")
    player.dig_centre()
    player.dig(mine := a_mine(player))
    cell = a_lone_cell(player)
    player.simulator.touch.press(*player.point_of(cell))
    player.simulator.run(600)
    assert (player.game.faces[mine], player.game.faces[cell]) == (FLAG, CLOSED)
    player.simulator.touch.release()
    player.wait(2000)
    assert player.game.faces[cell] < CLOSED
    player.press("Dig")  # the switch still says what a tap does
    player.mark(mine := a_mine(player))
    player.wait(2000)
    assert player.game.faces[mine] == FLAG and not player.start().session.flag_mode
    player.new_game("Beginner")
    assert player.session.flag_mode


def rest_then_drag(player, x, y):
    player.stroke((*[(x, y)] * 25, *[(x + 6 * n, y) for n in range(8)]), 660)


def rest_for_long(player, x, y):
    player.stroke(((x, y),), 2500)


def drag_that_loses_contact_and_rests(player, x, y):
    player.stroke([(x - 60 + 6 * n, y) for n in range(10)], 200, 60)
    player.stroke(((x - 2, y),), 600)


def nearly_a_hold(player, x, y):
    player.stroke(((x, y),), 310)


@pytest.mark.parametrize(
    "stroke", [rest_then_drag, rest_for_long, drag_that_loses_contact_and_rests, nearly_a_hold]
)
def test_a_doubtful_hold_never_digs(stroke):
    player = under_way("COL=9 ROW=9 MINE_COUNT=30")
    change_settings(player, TAP_FLAGS)
    opened = player.game.opened
    cell = max(player.cells(CLOSED, mine=False), key=lambda cell: player.point_of(cell)[0] % 200)
    stroke(player, *player.point_of(cell))
    assert (player.screen, player.game.opened) == ("game", opened)
    player.wait(1000)
    player.mark(a_lone_cell(player))
    assert player.game.opened > opened


def test_no_save_is_made_under_a_hold_that_digs():
    player = expert()
    change_settings(player, TAP_FLAGS)
    player.simulator.flash.stall_ms = 400
    for _ in range(14):
        cell = a_lone_cell(player)
        player.simulator.touch.press(*player.reach(cell))
        was_stalled = player.simulator.flash.stalled
        player.simulator.run(360)
        assert (
            not player.simulator.run_until(lambda: player.simulator.flash.stalled, 150)
            or was_stalled
        )
        player.simulator.touch.release()
        player.wait(700)


@pytest.mark.parametrize("keeps", [False, True])
def test_flag_mode_is_kept_from_game_to_game_only_if_asked(keeps):
    player = under_way()
    if keeps:
        change_settings(player, "Keep flag mode")
    player.press("Flag")
    player.new_game("Beginner")
    player.wait(2000)
    assert player.start().session.flag_mode == keeps
    player.dig_centre()
    assert player.game.opened and not player.game.flags


@pytest.mark.parametrize("mode", ["Dig", "Flag"])
def test_with_chording_off_a_tap_on_a_number_opens_nothing(mode):
    player = expert()
    number = ready_chord(player)
    change_settings(player, "Chording")
    player.press(mode)
    before = bytes(player.game.faces)
    player.dig(number)
    assert player.game.faces == before
    change_settings(player, "Chording")
    player.dig(number)
    assert player.game.faces != before


def test_a_number_fades_while_it_has_its_flags_and_nothing_left_to_open():
    player = expert()
    number = ready_chord(player)

    def look():
        x, y = player.reach(number)
        assert shown_pixels(player) == fresh_repaint(player.canvas)
        return area(player.simulator.panel.picture(), x - 10, y - 10, 20, 20)

    plain = look()
    change_settings(player, "Fade numbers")
    assert look() == plain
    player.dig(number)
    faded = look()
    assert faded != plain and sum(faded) > sum(plain)
    player.wait(2000)
    player.start().press("Odds", "Show the odds")
    player.wait(6000)
    assert look() == faded and player.canvas.looks[number] == FADED
    player.mark(next(number + at for at in NEIGHBOURS if player.game.faces[number + at] == FLAG))
    assert look() == plain


def test_faded_numbers_come_back_for_a_win_that_ends_in_an_opening():
    with recording("pico-restouch") as recorder:
        player = Player(recorder).start()
        change_settings(player, "Fade numbers")
        player.session.load(gameid.parse("9x9:0,0,u080402010080402010080"))  # a wall of mines
        player.wait(1000)
        for mine in player.cells(mine=True):
            player.mark(mine)
        assert FADED in player.canvas.looks
        player.stroke((player.reach(cell_at(8, 8)),), 70, 0)
        for _ in range(30):
            recorder.expect("sound")
            player.wait(100)
        assert player.screen == "result" and FADED not in player.canvas.looks


@pytest.mark.parametrize("stays_on", [False, True])
def test_the_screen_stays_on_only_if_asked(stays_on):
    player = started()
    if stays_on:
        change_settings(player, "Screen stays on")
    player.wait(200_000)
    assert player.simulator.panel.awake == stays_on
    player.dig_centre()
    assert bool(player.game.opened) == stays_on


@pytest.mark.parametrize("board", ["pico-restouch", "esp32s3-es3c28p", "esp32-3248s035c"])
def test_portrait_puts_the_controls_below_a_game_that_goes_on_and_is_remembered(board):
    player = expert(board=board)
    before = bytes(player.game.faces)
    player.press("Pause", "Settings", "Rotation")
    assert "Rotation" in player.buttons()  # so that a second tap can undo it
    player.press("Back", "Resume")
    player.wait(2000)
    player.start()
    width, height = player.simulator.panel.view_size
    assert width < height and player.game.faces == before
    board_area = player.shell.stage.layout.board
    assert all(area.y >= board_area.height for area in player.buttons().values())
    cell = a_lone_cell(player)
    player.dig(cell)
    assert player.game.faces[cell] < CLOSED and shown_pixels(player) == fresh_repaint(player.canvas)
