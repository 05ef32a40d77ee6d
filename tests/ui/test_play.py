"""What the game, result and menu screens do."""

from itertools import pairwise

import pytest

from minesweeper.core import cells
from minesweeper.core.cells import CLOSED, FLAG, QUESTION, cell_at
from minesweeper.core.game import DIG, LOST, READY, WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import movefile
from minesweeper.gfx.art import LARGE_ZERO, huge
from minesweeper_sim.player import NEW_SCREEN_MS, Player, middle_of
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.cli import main
from support.play import a_lone_cell, a_mine, area, change_settings, expert, started, under_way
from support.soak import scale


def size(player):
    return player.game.width, player.game.height, player.game.mines


def large(number):
    return bytes(ord(digit) - ord("0") + LARGE_ZERO for digit in f"{number:/>4}")


def win(player, taps=1):
    """The last few digs are by touch, and the others go straight to the session."""
    while len(safe := player.cells(CLOSED, mine=False)) > taps:
        for cell in safe[:-taps]:
            if player.game.faces[cell] == CLOSED:
                player.session.play(DIG, cell)
    player.wait(NEW_SCREEN_MS)
    player.dig_safe_cells()


def test_the_first_start_goes_from_set_up_to_a_beginner_board_that_fits():
    player = started()
    assert (player.screen, size(player)) == ("game", (9, 9, 10))
    viewport = player.viewport
    assert viewport.size == 24 and all(map(viewport.shows, player.cells()))


@pytest.mark.soak
@pytest.mark.parametrize(
    "level, wanted",
    [("Beginner", (9, 9, 10)), ("Intermediate", (16, 16, 40)), ("Expert", (30, 16, 99))],
)
def test_each_level_can_be_won(level, wanted):
    player = started()
    player.new_game(level)
    assert size(player) == wanted
    player.dig_centre()
    win(player, taps=scale(30, 480))
    game = player.game
    assert (game.state, player.screen) == (WON, "result")
    assert {huge(str(game.elapsed_ms // 100 / 10)), b"New record"} <= set(player.texts())


def test_the_marks_of_advice_come_back_into_the_font_after_a_win():
    player = under_way()
    font = bytes(player.canvas.art.font)
    win(player)
    assert player.canvas.art.font != font
    player.press("New game")
    assert player.canvas.art.font == font


def test_the_counter_and_the_timer():
    player = started()
    player.wait(5000)
    assert [large(10), large(0)] == [text for text in player.texts() if len(text) == 4]
    player.dig_centre()
    player.mark(a_mine(player))
    player.wait(12_000)
    assert [large(9), large(12)] == [text for text in player.texts() if len(text) == 4]


def test_with_no_flag_left_a_hold_questions_and_says_so():
    player = started("MINE_COUNT=1")
    player.mark(cell_at(0, 0))
    player.mark(cell_at(5, 5))
    assert player.game.faces[cell_at(5, 5)] == QUESTION
    assert b"No flags left" in player.texts()


def test_the_timer_survives_the_wrap_of_the_ticks():
    player = under_way(ticks_start=2**30 - 6000)
    before = player.game.elapsed_ms
    player.wait(10_000)
    assert abs(player.game.elapsed_ms - before - 10_000) <= 30


def test_a_seed_gives_the_board_that_deal_prints(capsys):
    player = under_way("DEBUG=1 SEED=test")
    main(["deal", "--seed", "test"])
    assert "board " + capsys.readouterr().out in player.simulator.serial


def test_without_a_seed_boards_differ():
    def first_board(player):
        player.dig_centre()
        return player.cells(mine=True)

    def mines(seed):
        return tuple(first_board(Player(Simulator(seed=seed)).start()))

    assert len({mines(seed) for seed in range(4)}) == 4


def test_the_log_replays_the_game_even_across_a_resume():
    player = under_way("DEBUG=1")
    player.mark(a_mine(player))
    player.wait(1500)
    player.start()
    player.dig(a_lone_cell(player))
    player.dig(a_mine(player))

    replayed = Game(Pcg32())
    movefile.play(replayed, movefile.parse(player.simulator.serial)[-1])
    assert replayed.state == LOST and replayed.faces == player.game.faces


def test_with_the_log_off_nothing_is_printed_or_loaded():
    simulator = under_way().simulator
    assert simulator.serial == "" and "minesweeper.formats.movefile" not in simulator.modules


def test_the_board_follows_the_finger_pixel_for_pixel():
    player = expert()
    simulator, viewport = player.simulator, player.viewport
    start_x, start_y = viewport.x, viewport.y
    simulator.touch.press(100, 100)
    simulator.run(30)
    pictures = []
    for moved in range(12, 20):
        simulator.touch.press(100 + moved, 100 - moved)
        simulator.run(80)
        assert (viewport.x, viewport.y) == (start_x - moved, start_y + moved)
        pictures.append(simulator.panel.picture())
    for before, after in pairwise(pictures):
        assert area(before, 0, 1, 239, 200) == area(after, 1, 0, 239, 200)


def test_a_resting_finger_does_not_shake_the_board():
    player = expert()
    simulator = player.simulator
    simulator.touch.noise = 12
    for x in (100, 130):
        simulator.touch.press(x, 100)
        simulator.run(600)
    places = set()
    for _ in range(50):
        simulator.run(10)
        places.add(player.viewport.x)
    assert len(places) <= 2


LARGE_BOARDS = [(30, 30), (30, 4), (4, 30), (10, 11), (11, 9)]


@pytest.mark.soak
@pytest.mark.parametrize(
    "width, height, zoomed",
    [
        (*board, zoomed)
        for at, board in enumerate(LARGE_BOARDS)
        for zoomed in scale([at % 2 == 1], [False, True])
    ],
)
def test_every_corner_can_be_reached_and_the_map_follows(width, height, zoomed):
    player = started(f"COL={width} ROW={height}")
    if zoomed:
        player.press("Zoom")
    assert player.viewport.size == (32 if zoomed else 24)
    maps = set()
    for x, y in ((0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)):
        player.mark(cell_at(x, y))
        assert player.game.faces[cell_at(x, y)] == FLAG
        maps.add(area(player.simulator.panel.picture(), 240, 80, 80, 40))
    assert len(maps) > 1


@pytest.mark.parametrize("width, height", [(30, 16), (16, 16), (30, 30), (4, 28), (21, 5)])
def test_the_overview_shows_the_whole_board(width, height):
    player = started(f"COL={width} ROW={height}")
    player.press("Map")
    half = player.viewport.size // 2
    for cell in player.cells():
        assert all(half <= edge <= 240 - half for edge in player.point_of(cell))


@pytest.mark.parametrize("down_ms", [60, 300, 600])
def test_a_touch_in_the_overview_zooms_in_there_and_never_digs(down_ms):
    player = expert()
    before = bytes(player.game.faces)
    player.press("Map")
    corner = cell_at(27, 2)
    point = player.point_of(corner)
    player.stroke((point,), down_ms, 170)
    player.stroke((point,), 60)
    assert player.game.faces == before
    viewport = player.viewport
    assert viewport.size == 24 and viewport.shows(corner)


def test_a_custom_game_cannot_be_set_out_of_range():
    player = started()
    player.new_game("Custom")
    for slider, name in zip(player.shell.screen.sliders, ("Width", "Height", "Mines"), strict=True):
        x, y = middle_of(slider.area)
        player.drag((x, y), (319, y))
        player.press(name + " +")
    player.press("Start")
    assert size(player) == (30, 30, 891)

    player.new_game("Custom")
    for slider, name in zip(player.shell.screen.sliders, ("Width", "Height"), strict=False):
        x, y = middle_of(slider.area)
        player.drag((x, y), (0, y))
        player.press(name + " -")
    player.press("Width +", "Mines -")
    player.press("Start")
    assert size(player) == (5, 4, 10)


def test_the_mine_count_outlasts_a_passing_small_size():
    player = started("COL=30 ROW=16")
    player.new_game("Custom")
    player.stroke(((254, 72),) * 3 + ((60, 72),) * 9 + ((260, 72),) * 9, 600)
    player.press("Start")
    assert size(player) == (30, 16, 99)


def test_a_new_game_starts_with_the_spade():
    player = under_way()
    player.press("Flag")
    player.new_game("Beginner")
    player.dig_centre()
    assert player.game.opened


def test_pause_hides_the_board_and_stops_the_clock():
    player = under_way()
    player.press("Pause")
    paused, elapsed_ms = player.simulator.panel.picture(), player.game.elapsed_ms
    other = expert()
    other.press("Pause")
    assert other.simulator.panel.picture() == paused
    player.wait(30_000)
    assert player.game.elapsed_ms == elapsed_ms
    player.press("Resume")
    assert 0 < player.game.elapsed_ms - elapsed_ms < 800


def test_abandoning_asks_first_and_ends_the_streak():
    player = under_way()
    win(player)
    player.press("New game")
    player.dig_centre()
    before = bytes(player.game.faces)
    player.press("Pause", "New game", "Expert", "Keep playing")
    assert player.game.faces == before and player.session.records.row(0, False)[:4] == [1, 1, 1, 1]
    player.press("Pause", "New game", "Expert", "Abandon")
    assert player.game.state == READY and player.session.records.row(0, False)[:4] == [2, 1, 0, 1]


def test_only_a_faster_win_is_a_new_record_and_the_table_shows_it():
    player = started()
    marked, times = [], []
    for delay_ms in (30_000, 55_000, 0, 70_000):
        player.dig_centre()
        player.session.advance(delay_ms)
        win(player)
        marked.append(next(filter(player.reads, ("New record", "2nd best", "off your best"))))
        times.append(player.game.elapsed_ms // 100 / 10)
        player.press("New game")
    assert marked == ["New record", "2nd best", "New record", "off your best"]
    player.dig_centre()
    player.dig(a_mine(player))
    player.press("Menu", "Records")
    assert player.reads(f"Best:  {times[2]},  {times[0]},  {times[1]} s")
    assert player.reads("Won 4 of 5 Streak 0 Best streak 4 With hints 0")


def test_the_first_run_help_goes_once_it_is_learnt_and_stays_gone():
    player = under_way()
    assert b"Tap digs, hold flags, drag moves" in player.texts()
    player.mark(a_mine(player))
    assert b"Beginner" in player.texts()
    player.new_game("Expert")
    assert b"Drag to see the rest" in player.texts()
    player.drag((100, 100), (140, 100))
    player.wait(1500)
    player.start()
    assert all(text[0] > 127 for text in player.texts())


def test_a_tap_on_a_message_dismisses_it_and_digs_nothing():
    player = expert()
    before = bytes(player.game.faces)
    player.tap(100, 230)
    player.tap(130, 230)
    assert player.game.faces == before and all(text[0] > 127 for text in player.texts())


def test_the_hold_time_setting():
    player = under_way()
    change_settings(player, "Hold time", "Hold time")
    cell, mine = a_lone_cell(player), a_mine(player)
    player.stroke((player.point_of(mine),), 560)
    player.stroke((player.point_of(cell),), 480)
    assert player.game.faces[mine] == CLOSED > player.game.faces[cell]
    player.stroke((player.point_of(mine),), 620)
    assert player.game.faces[mine] == FLAG


def test_the_question_marks_setting():
    player = under_way()
    change_settings(player, "Question marks")
    mine = a_mine(player)
    player.mark(mine)
    player.mark(mine)
    assert player.game.faces[mine] == CLOSED


def test_each_brightness_step_differs_and_none_is_dark():
    player = started()
    player.press("Pause", "Settings")
    levels = []
    for _ in range(5):
        player.press("Brightness")
        levels.append(player.simulator.panel.brightness)
    assert levels == sorted(set(levels)) and levels[0] > 0.05 and levels[-1] == 1


def test_sound_plays_stops_and_can_be_turned_off():
    player = under_way(board="esp32-cyd")
    sounds = player.simulator.speaker
    assert any(duty for _, _, duty in sounds) and sounds[-1][2] == 0
    change_settings(player, "Sound")
    sounds.clear()
    player.dig(a_mine(player))
    assert not any(duty for _, _, duty in sounds)


def test_a_board_with_no_speaker_has_no_sound_setting():
    player = started()
    player.press("Pause", "Settings")
    for _ in range(2):
        assert b"Sound" not in player.texts()
        player.press("Next page")


def test_turning_the_screen_turns_picture_and_touch_and_lasts():
    player = started()
    upright = player.simulator.panel.picture()
    player.press("Pause", "Settings", "Rotation", "Rotation")
    player.wait(1500)
    player.start()
    turned = player.simulator.panel.picture()
    assert [turned[channel::3][::-1] for channel in range(3)] == [upright[c::3] for c in range(3)]
    for corner in (cell_at(0, 0), cell_at(8, 8)):
        player.mark(corner)
        assert player.game.faces[corner] == FLAG


def test_reset_asks_then_erases_settings_and_records_only():
    player = started()
    player.new_game("Intermediate")
    player.dig_centre()
    win(player)
    player.press("Menu", "Settings", "Theme", "Reset", "Keep them")
    assert player.settings.dark
    player.press("Reset", "Erase")
    player.wait(1500)
    player.start()
    assert not player.settings.dark and player.session.records.row(1, False) == [0] * 4
    player.press("New game")
    assert size(player) == (16, 16, 40)


def test_diagnostics_gives_live_readings_and_the_real_clock():
    player = under_way("PANEL_CLOCK=40MHz")
    player.press("Pause", "Settings", "Diagnostics")
    player.simulator.touch.noise = 20
    player.stroke(((200, 150),), 700)
    texts = player.texts()
    assert texts[texts.index(b"SPI clock") + 1].startswith(b"31.3 MHz")
    x, y = map(int, texts[texts.index(b"Touch") + 1].split(b" at ")[1].split(b","))
    assert abs(x - 200) <= 2 and abs(y - 150) <= 2
    assert 10 < int(texts[texts.index(b"Contact") + 1].split()[3].rstrip(b",")) <= 40
    assert not any(b"not yet" in text for text in texts)


def test_a_loss_shows_the_mines_and_the_wrong_flags():
    player = under_way()
    wrong, fatal = a_lone_cell(player), a_mine(player)
    player.mark(wrong)
    player.dig(fatal)
    assert player.screen == "result"
    assert player.cells(cells.WRONG_FLAG) == [wrong] and player.cells(cells.EXPLODED) == [fatal]
    assert len(player.cells(cells.MINE)) == 9
    player.dig(player.cells(CLOSED)[0])
    assert player.game.state == LOST
