"""When the running firmware saves, and what a power cut or a bad flash then costs."""

from itertools import pairwise

import pytest

from minesweeper.core.cells import CLOSED, FLAG
from minesweeper.core.game import READY, WON
from minesweeper_sim.fakes.flash import Flash
from support.play import (
    a_lone_cell,
    a_mine,
    change_settings,
    expert,
    position,
    started,
    under_way,
)

SILENT, WITH_A_SPEAKER = "pico-restouch", "esp32-cyd"


def ms_until_a_write(simulator):
    started_us = simulator.now_us
    assert simulator.run_until(lambda: simulator.flash.stalled, 5000)
    return (simulator.now_us - started_us) / 1000


def stored_clock_ms(player):
    """Cuts the power, and reads the clock as the board comes back."""
    player.simulator.power_on()
    assert player.simulator.run_until(lambda: player.simulator.panel.brightness, 1000)
    return player.game.elapsed_ms


def settled(player):
    player.wait(3000)
    return player


def test_an_expert_game_is_won_through_panning_with_a_power_cut_in_the_middle():
    player = expert()
    player.dig_safe_cells(leave=190)
    player.mark(a_mine(player))
    player.wait(1500)
    before, elapsed_ms = position(player), player.game.elapsed_ms
    player.simulator.power_on()
    assert player.simulator.run_until(lambda: player.simulator.panel.brightness, 1000)
    assert position(player) == before and 0 <= player.game.elapsed_ms - elapsed_ms <= 15_000
    player.wait(500)
    player.dig_safe_cells()
    assert player.game.state == WON and player.session.records.row(2, False)[:2] == [1, 1]


@pytest.mark.parametrize("overview", [False, True])
def test_the_view_the_switch_and_the_settings_come_back_pixel_for_pixel(overview):
    player = started("COL=30 ROW=16")
    change_settings(player, "Theme", "Digits", "Brightness")
    player.press("Zoom", "Flag")
    player.drag((100, 100), (151, 77))
    player.tap(100, 100)
    if overview:
        player.press("Map")
    panel = settled(player).simulator.panel
    before = panel.picture(), panel.brightness
    player.start()
    assert (panel.picture(), panel.brightness) == before


def test_it_saves_about_a_second_after_the_last_move():
    player = settled(under_way())
    commits = player.simulator.flash.commits
    for _ in range(4):
        player.wait(500)
        player.dig(a_lone_cell(player))
    assert player.simulator.flash.commits == commits
    assert 700 < ms_until_a_write(player.simulator) < 1000
    player.wait(9000)
    assert player.simulator.flash.commits == commits + 1


@pytest.mark.parametrize("ending", ["pause", "loss"])
def test_it_saves_at_once_on_pause_and_at_the_end(ending):
    player = settled(under_way())
    player.stroke(((300, 220) if ending == "pause" else player.point_of(a_mine(player)),), 60, 0)
    assert ms_until_a_write(player.simulator) < 150


@pytest.mark.parametrize(
    ("config", "board"), [("", SILENT), ("SEED=practice", SILENT), ("", WITH_A_SPEAKER)]
)
@pytest.mark.parametrize("rest_ms", [100, 230, 600])
def test_brisk_play_is_saved_every_ten_seconds(config, board, rest_ms):
    player = settled(expert(config, board=board))
    simulator, flash = player.simulator, player.simulator.flash
    player.press("Flag")
    mines = player.nearest(player.cells(CLOSED, mine=True))[:5]
    saved_at = [simulator.now_us]
    for number in range(35_000 // (rest_ms + 65)):
        commits = flash.commits
        player.stroke((player.point_of(mines[number % 5]),), 65, rest_ms)
        saved_at += [simulator.now_us] * (flash.commits > commits)
    waits = [later - earlier for earlier, later in pairwise(saved_at)]
    assert len(waits) >= 3 and max(waits) < 11_000_000


@pytest.mark.parametrize("board", [SILENT, WITH_A_SPEAKER])
@pytest.mark.parametrize("rest_ms", range(140, 270, 25))
def test_the_saves_after_a_first_dig_cost_a_fast_player_no_tap(board, rest_ms):
    player = settled(started("COL=30 ROW=16 MINE_COUNT=99", board))
    player.stroke(((120, 120),), 65, rest_ms)
    for _ in range(3):
        cell = a_lone_cell(player)
        player.stroke((player.point_of(cell),), 65, rest_ms)
        assert player.game.faces[cell] != CLOSED


def test_one_save_in_brisk_play_does_not_bring_on_another_at_every_tap():
    player = settled(expert())
    flash = player.simulator.flash
    player.press("Flag")
    mines = player.nearest(player.cells(CLOSED, mine=True))[:5]
    player.mark(mines[0])  # the first mark also changes the settings
    settled(player)
    saves = 0
    for number in range(25_000 // 170):
        commits = flash.commits
        player.stroke((player.point_of(mines[number % 5]),), 65, 105)
        saves += flash.commits > commits
    assert 2 <= saves <= 3


def holding_until_a_write(stall_ms):
    """The finger is down on a mine, six seconds after the last save. Returns that cell too."""
    player = expert()
    player.mark(a_mine(player))  # the first mark also changes the settings
    simulator, mine = settled(player).simulator, a_mine(player)
    assert simulator.run_until(lambda: simulator.flash.stalled, 10_000)  # for the clock
    player.wait(6000)
    simulator.flash.stall_ms = stall_ms
    simulator.touch.press(*player.point_of(mine))
    assert simulator.run_until(lambda: simulator.flash.stalled, 420)
    return player, mine


def test_a_save_that_is_nearly_due_is_made_under_a_hold():
    player, mine = holding_until_a_write(45)
    player.simulator.run(60)
    player.simulator.power_cut()
    player.simulator.touch.release()
    assert player.start().game.faces[mine] == FLAG


def test_a_finger_found_elsewhere_after_that_save_neither_digs_nor_drags():
    player, mine = holding_until_a_write(400)
    before = position(player)
    other = player.nearest(player.cells(CLOSED, mine=True))[3]
    player.simulator.touch.release()
    player.wait(100)
    player.stroke((player.point_of(other),), 420)
    assert position(player) == before and player.game.faces[mine] == FLAG


def test_a_drag_that_starts_after_that_save_still_takes_the_mark_back():
    player, mine = holding_until_a_write(400)
    player.simulator.run(450)
    x, y = player.point_of(mine)
    player.stroke(tuple((x + step, y) for step in range(0, 40, 2)), 200)
    assert player.game.faces[mine] == CLOSED


def test_touches_after_the_end_do_not_put_off_its_save():
    player = settled(expert(board=WITH_A_SPEAKER))  # whose tune plays first
    player.stroke((player.point_of(a_mine(player)),), 60, 100)
    for _ in range(3):
        player.drag((100, 100), (150, 100))
    assert player.start().session.records.row(2, False)[0] == 1


@pytest.mark.parametrize("think_ms", [0, 900, 9900, 10_300, 57_000, 175_000])
@pytest.mark.parametrize("since", ["the first dig", "a resume", "power-on", "waking"])
def test_a_power_cut_never_improves_a_time(since, think_ms):
    player = under_way()
    if since == "the first dig":
        player.wait(400)  # until its save, which waits for a second tap, a cut loses the board
    elif since == "a resume":
        player.press("Pause", "Resume")
    elif since == "power-on":
        player.press("Pause")
        player.start()
    elif since == "waking":
        player.wait(200_000)
        player.stroke(((100, 100),), 300)
    player.wait(think_ms)
    elapsed_ms = player.game.elapsed_ms
    assert 0 <= stored_clock_ms(player) - elapsed_ms <= 15_000


@pytest.mark.parametrize("way", ["pause", "sleep", "practice"])
def test_the_stored_clock_is_exact_when_it_cannot_set_a_record_by_a_cut(way):
    player = settled(under_way())
    if way == "pause":
        player.press("Pause")
    elif way == "sleep":
        player.wait(200_000)
    else:
        player.hint()
    elapsed_ms = player.game.elapsed_ms
    assert -1000 < stored_clock_ms(player) - elapsed_ms <= 0


@pytest.mark.parametrize("when", ["in a lull", "in a save", "in the save of a pause"])
def test_ctrl_c_stores_the_exact_clock_as_pull_and_send_need(when):
    player = settled(under_way())
    simulator = player.simulator
    if when == "in the save of a pause":
        player.stroke((player.point_of_button("Pause"),), 60, 0)
    if when != "in a lull":
        assert simulator.run_until(lambda: simulator.flash.stalled, 12_000)
    elapsed_ms, before = player.game.elapsed_ms, position(player)
    simulator.ctrl_c()
    assert isinstance(simulator.error, KeyboardInterrupt)
    assert (stored_clock_ms(player), position(player)) == (elapsed_ms, before)


def test_ctrl_c_in_the_middle_of_a_move_leaves_the_last_save_as_it_is():
    player = settled(under_way())
    before, game = position(player), player.game

    def interrupted(*_):
        player.simulator.clock.interrupt()
        player.simulator.clock.advance(1)

    game._enter = interrupted  # by now the mines show, but the game is not yet lost
    with pytest.raises(RuntimeError, match="KeyboardInterrupt"):
        player.stroke((player.point_of(a_mine(player)),), 60, 100)
    assert position(player.start()) == before


def test_a_resting_stylus_does_not_block_saving():
    player = settled(under_way())
    mine = a_mine(player)
    player.simulator.touch.press(*player.point_of(mine))
    player.simulator.run(40_000)
    elapsed_ms = player.game.elapsed_ms
    player.simulator.touch.release()
    assert stored_clock_ms(player) >= elapsed_ms and player.game.faces[mine] == FLAG


def test_it_never_saves_under_a_finger_that_may_yet_tap():
    player = settled(under_way())
    simulator = player.simulator
    for late_ms in range(790, 890, 7):  # around the moment when the save falls due
        player.mark(player.cells(mine=True)[0])
        player.wait(late_ms)
        simulator.touch.press(280, 15)
        simulator.run(100)  # a write that had already begun ends
        assert not simulator.run_until(lambda: simulator.flash.stalled, 1500, 10)
        simulator.touch.release()
        player.wait(2000)


def test_a_cut_at_any_moment_around_a_win_counts_it_once_or_leaves_it_to_finish():
    player = settled(under_way(flash=Flash(stall_ms=100)))
    player.dig_safe_cells(leave=1)
    files = dict(settled(player).simulator.flash.files)
    outcomes = set()
    for cut_ms in range(0, 600, 25):
        player.simulator.flash.files = dict(files)
        player.start()
        player.stroke((player.point_of(player.cells(CLOSED, mine=False)[0]),), 60, cut_ms)
        player.start()
        outcomes.add(player.screen)
        player.dig_safe_cells()
        settled(player).start()
        assert player.session.records.row(0, False)[:2] == [1, 1]
    assert outcomes == {"game", "result"}


@pytest.mark.parametrize("name", ["game", "settings", "records", "calibration"])
def test_a_damaged_file_costs_only_that_file_and_gives_a_notice(name):
    player = under_way()
    player.dig(a_mine(player))
    player.press("New game")
    change_settings(player, "Theme")
    player.dig_centre()
    flash = settled(player).simulator.flash
    flash.put(f"/saves/{name}", flash.files[f"/saves/{name}"][:-3])
    player.start()
    assert f"The {name} file was damaged".encode() in player.texts()
    kept = {
        "game": player.game.state != READY,
        "settings": player.settings.dark,
        "records": player.session.records.row(0, False)[0] == 1,
    }
    assert kept == {key: key != name for key in kept}


def test_a_full_flash_gives_one_notice_and_play_goes_on():
    player = settled(started())
    flash = player.simulator.flash
    flash.capacity = flash.used
    player.dig_centre()
    player.wait(1500)
    assert b"Flash is full: saving has stopped" in player.texts()
    player.wait(5000)
    player.dig(a_lone_cell(player))
    player.wait(1500)
    assert player.simulator.serial.count("Flash is full") == 1
    flash.capacity *= 2
    player.dig(a_lone_cell(player))
    before = position(settled(player))
    assert position(player.start()) == before


def test_the_config_gives_the_board_until_the_player_chooses_and_again_once_edited():
    def size_after_a_restart():
        game = settled(player).start().game
        return game.width, game.height, game.mines

    player = started("col = 12, row = 7, mine_count = 9")
    assert size_after_a_restart() == (12, 7, 9)
    player.new_game("Expert")
    assert size_after_a_restart() == (30, 16, 99)
    player.simulator.flash.put("/config.txt", b"col = 13, row = 7, mine_count = 9")
    assert size_after_a_restart() == (13, 7, 9)
    player.dig_centre()
    player.simulator.flash.put("/config.txt", b"")
    assert size_after_a_restart() == (13, 7, 9)  # a game under way is never thrown away


def test_a_bad_config_line_is_shown_and_the_board_carries_on_by_itself():
    player = started("COL=12\nROW=99")
    assert b"config.txt line 2: ROW must be 4 to 30, not 99" in player.texts()
    assert "line 2" in player.simulator.serial
    player.wait(15_000)
    player.calibrate()
    assert (player.screen, player.game.width, player.game.height) == ("game", 12, 9)


@pytest.mark.parametrize("word", ["random", "OFF", "-1"])
def test_a_seed_that_was_meant_as_none_gets_a_warning(word):
    player = started(f"SEED={word}")
    assert player.reads("deals the same boards every time")
    assert f"# SEED={word} deals" in player.simulator.serial
    assert "deals the same" not in started("SEED=apple").simulator.serial
