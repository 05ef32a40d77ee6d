"""History, figures, review and statistics, by touch."""

import pytest

from minesweeper.core.game import RUNNING
from minesweeper.gfx import inks
from minesweeper.gfx.scene import scene
from minesweeper.play.figures import Figures, numbers_of
from minesweeper_sim.player import NEW_SCREEN_MS
from support.kept_games import careless_game
from support.layout_rules import layout_faults
from support.play import a_mine, expert, started, under_way
from support.repaint import fresh_repaint, shown_pixels
from support.saves import sealed
from support.small_board import ID


def with_wins(count, size=(9, 9, 10)):
    player = started()
    player.settings.motion = False
    for seed in range(count):
        careless_game(seed, size, player.session)
        while player.session.unkept:  # the next game must not begin in the middle of a save
            player.wait(100)
    player.wait(NEW_SCREEN_MS)
    return player


def assert_sound(player):
    player.wait(100)
    assert shown_pixels(player) == fresh_repaint(player.canvas)
    assert not list(layout_faults(player))


def test_a_games_figures_show_at_its_end_and_after_a_restart():
    player = under_way()
    player.mark(a_mine(player))
    player.wait(2000)
    player.start().dig(a_mine(player))
    figures = Figures(*numbers_of(player.session))
    assert figures.clicks == 3
    figures.mistakes = 1
    player.press("Review")
    shown = player.texts()
    assert all(player.reads(f"{name} {value}") for name, value in figures.lines())
    player.press("Back", "New game")
    player.wait(2000)
    player.start().press("Pause", "History", "1  Beginner")
    assert player.texts() == shown
    player.press("Review the moves", "Later", "Later")
    assert player.reads("Lost after")


def test_the_list_turns_both_ways_and_comes_back_to_its_page():
    player = with_wins(17)
    player.press("Menu", "History", "Previous page")
    assert player.reads("4/4") and "1  Beginner" in player.buttons()
    player.press("Previous page", "5  Beginner", "Back")
    assert player.reads("3/4")
    records = 0
    for _ in range(4):
        assert_sound(player)
        records += sum(text.startswith(b"Record, ") for text in player.texts())
        player.press("Next page")
    assert records == 1


def test_an_empty_history_and_a_damaged_game_say_so():
    player = started()
    player.press("Pause", "History")
    assert player.reads("Each game is kept here")
    player.simulator.flash.put("/saves/history/7", b"MS")
    player.press("Back", "History")
    assert player.reads("7 Cannot be read")


def test_the_chart_has_a_bar_for_each_recent_win_as_high_as_its_time():
    player = with_wins(18)
    player.press("Menu", "Records")
    times = [game.elapsed_ms for game in player.shell.storage.history().recent()][15::-1]
    bars = [item for item in scene(player.canvas) if item.ink in (inks.ACCENT, inks.GOOD)][2:]
    tallest = max(bar.height for bar in bars)
    assert [bar.height for bar in bars] == [tallest * time // max(times) for time in times]
    assert [bar.ink for bar in bars].index(inks.GOOD) == times.index(min(times))
    assert player.reads("Recent wins 18 of 18")
    assert_sound(player)
    for way in ("Expert", "Beginner", "Next page"):
        player.press(way)
        assert player.reads("0 of 0") == (way != "Beginner")


def test_a_review_steps_leaps_plays_and_finds_mistakes():
    player = with_wins(1, (16, 16, 40))
    player.press("Review", "Review the moves")
    playback = player.shell.screen.playback
    player.press("Later", "Later", "Earlier")
    assert player.reads("Dig 2 of")
    player.hold(*player.point_of_button("Later"))
    assert player.reads("Dig 12 of")
    player.press("Mistake >")
    player.wait(1000)
    assert player.reads("needless guess") and player.viewport.shows(playback.focus)
    assert_sound(player)
    player.press("Map", "Play")
    for _ in range(20):
        player.wait(700)
        assert_sound(player)
    player.press("Play")
    paused_at = playback.dig
    player.wait(5000)
    assert 20 < playback.dig == paused_at < playback.digs
    player.press("Play")
    player.simulator.run_until(lambda: player.reads("Won in"), 200_000, 500)
    assert playback.game.faces == player.game.faces and player.simulator.panel.awake


def test_a_review_leaves_the_game_in_play_alone_until_the_player_plays_on():
    player = with_wins(1)
    player.new_game("Expert")
    player.dig_centre()
    player.press("Pause")
    before = bytes(player.game.faces), player.game.elapsed_ms
    player.press("History", "1  Beginner", "Review the moves", "Later", "Later")
    player.tap(120, 60)
    shown = bytes(player.canvas.faces)
    player.press("Play on")
    assert player.reads("It will count as a loss.")
    assert (bytes(player.game.faces), player.game.elapsed_ms) == before
    player.press("Abandon")
    assert (player.game.state, player.game.practice, player.game.faces) == (RUNNING, True, shown)
    assert_sound(player)


def test_a_reset_erases_the_history_too():
    player = with_wins(2)
    player.press("Menu", "Settings", "Reset")
    assert player.reads("history")
    player.press("Erase")
    assert not any("history/" in path for path in player.simulator.flash.files)


def test_a_full_flash_gives_up_the_oldest_games_for_the_newest():
    player = with_wins(6)
    flash = player.simulator.flash
    flash.capacity = flash.used
    for seed in range(6, 9):
        careless_game(seed, (9, 9, 10), player.session)
        player.wait(1000)
    history = player.start().shell.storage.history()
    kept = [history.read(name).figures.elapsed_ms for name in history.names()]
    assert kept[0] == player.game.elapsed_ms and len(kept) <= 6
    assert set(player.session.records.row(0, False)[4:]) <= set(kept)


@pytest.mark.parametrize("answer", ["Play it", "Discard it"])
def test_a_game_that_was_sent_is_offered_once(answer):
    player = expert()
    player.wait(2000)
    player.simulator.flash.put("/saves/sent", sealed(ID.encode()))
    assert player.start().reads("Custom 8x6, to play as practice. It will count as a loss")
    assert_sound(player)
    player.press(answer)
    player.wait(2000)
    assert player.start().screen == "game"
    assert (player.game.width, player.game.practice) == (8, True) or answer != "Play it"
    assert player.game.width == 30 or answer == "Play it"


def test_a_sent_game_that_makes_no_sense_is_refused():
    player = started()
    player.simulator.flash.put("/saves/sent", sealed(b"99x99:u0"))
    assert player.start().reads("could not be read")
    player.press("Back")
    assert (player.screen, player.game.width) == ("game", 9)
