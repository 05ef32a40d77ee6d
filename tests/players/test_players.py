"""A clumsy player, a careful one and a bad finger, through the touch chip and the real firmware."""

import pytest

from minesweeper.core.cells import cell_at
from minesweeper_sim.player import Player
from support import bad_finger, soak, stroke_trial
from support.hand import Conditions
from support.players import play_carefully, play_clumsily
from support.touch_script import recording

pytestmark = pytest.mark.soak

BOARDS = ("pico-restouch", "esp32-cyd")  # the first shares one bus between panel and touch


@pytest.mark.parametrize(("seed", "board"), list(enumerate(BOARDS)))
def test_a_clumsy_player_never_loses_at_once_hangs_or_has_a_tap_dropped(seed, board):
    games = soak.scale(8, 500)
    tally = play_clumsily(board, seed, games)
    print(dict(tally))
    assert tally["games"] == games
    assert tally["tap landed"] == tally["tap"] >= 2 * games - tally["wins"]


@pytest.mark.parametrize(
    ("level", "board", "long"),
    [
        ("Beginner", "esp32-cyd", 20),
        ("Intermediate", "pico-ili9341", 6),
        pytest.param("Expert", BOARDS[0], 3, marks=pytest.mark.soak_only),
    ],
)
def test_a_careful_player_wins_every_no_guess_game_by_the_hints_on_screen(level, board, long):
    games = soak.scale(1, long)
    tally = play_carefully(board, 1, level, games)
    print(dict(tally))
    assert tally["wins"] == games


@pytest.mark.parametrize(("seed", "board"), list(enumerate(BOARDS)))
def test_a_bad_finger_lands_its_strokes_and_digs_nothing_else(seed, board):
    """One flash write in twenty takes the worst time. A tap that meets a write is often lost."""
    strokes, percent = soak.scale((120, 95), (5000, 98))
    tally = bad_finger.session(board, seed, strokes, 0.05, percent)
    print(dict(tally))
    assert tally["double taps"] and tally["short hold"] and tally["drag"] and tally["flick"]


@pytest.mark.parametrize(("seed", "board"), list(enumerate(BOARDS)))
def test_six_taps_a_second_land_between_flags_and_saves(seed, board):
    strokes, percent = soak.scale((120, 95), (3000, 99))
    print(dict(bad_finger.session(board, seed, strokes, 0, percent, fast=True)))


@pytest.mark.parametrize(
    ("chip", "strokes", "percent"),
    [
        ("xpt2046", 2500, 99),
        ("ft6x36", 2500, 99),  # the slowest of the capacitive chips
        pytest.param("xpt2046", 100_000, 99.5, marks=pytest.mark.soak_only),
    ],
)
def test_no_stroke_digs_unmeant_and_clear_taps_land(chip, strokes, percent):
    """Through the driver and the gesture filter alone, which is quick enough for so many."""
    tally = stroke_trial.Trial(1, Conditions(), chip).run(strokes)
    print(dict(tally))
    assert not tally["unintended digs"]
    assert stroke_trial.share(tally, "fast tap") >= percent
    assert stroke_trial.share(tally, "hold") >= percent


def test_gaps_longer_than_the_bridge_do_dig():
    assert stroke_trial.Trial(1, Conditions(longest_gap_ms=90)).run(600)["unintended digs"]


@pytest.mark.parametrize(("seed", "board"), list(enumerate(BOARDS, 2)))
def test_a_bad_finger_digs_nothing_else_even_if_every_write_takes_the_worst_time(seed, board):
    """A stroke that falls inside a stall is never seen, so here 99% cannot land."""
    strokes, percent = soak.scale((50, 80), (750, 85))
    tally = bad_finger.session(board, seed, strokes, 1, percent)
    print(dict(tally))
    assert tally["tap"] and tally["hold"]


@pytest.mark.parametrize("gap_ms", [18, 39])
def test_the_end_of_a_hold_does_not_dig_when_a_stall_ends_in_a_gap_in_the_contact(gap_ms):
    with recording("pico-restouch") as recorder:
        player = Player(recorder).start()
        player.wait(2000)
        recorder.set("flash", "stall_ms", 400)
        player.press("Flag", "Dig")  # something to save
        assert recorder.run_until(lambda: recorder.flash.stalled, 2000)
        recorder.expect("intent", "hold", cell_at(4, 4))
        recorder.touch.tap(*player.point_of(cell_at(4, 4)), 500)
        recorder.touch.gap(gap_ms, recorder.now_us + 397_000)
        recorder.run(1000)
        assert not player.game.opened
