"""No chain of calls is too deep for a Pico's stack. The referee watches every run for that."""

import pytest

from minesweeper_sim.player import Player
from support import referee
from support.play import a_mine
from support.touch_script import recording


def lose_with_the_odds_on():
    with recording("pico-restouch", "COL=30 ROW=16 MINE_COUNT=99 SEED=1") as recorder:
        player = Player(recorder).start()
        player.dig_centre()
        player.press("Odds")
        player.wait(5000)
        player.dig(a_mine(player))
        player.wait(2000)
        assert player.screen == "result"


def test_a_loss_with_the_odds_on():
    lose_with_the_odds_on()


def test_a_stack_that_is_too_small_is_caught(monkeypatch):
    monkeypatch.setattr(referee, "MOST_CALLS", 15)
    with pytest.raises(AssertionError, match="too deep"):
        lose_with_the_odds_on()


def test_a_move_that_follows_a_hint_leaves_the_view_alone():
    with recording("pico-restouch", "COL=30 ROW=16 MINE_COUNT=99 SEED=1") as recorder:
        player = Player(recorder).start()
        player.settings.help_seen = 255
        player.dig_centre()
        player.hint()
        adviser = player.session.adviser
        while len(adviser.advice.cells) < 2:
            player.dig(adviser.advice.cell)
            player.hint()
        banner = player.shell.screen.pane.banner
        for _ in adviser.steps:
            player.tap(100, banner.top + banner.height // 2)
            player.wait(500)
        player.press("Zoom", "Zoom")
        player.reach(adviser.advice.cell)
        viewport = player.viewport
        view = viewport.x, viewport.y, viewport.size
        player.dig(adviser.advice.cell)
        assert len(adviser.steps) == 1 and player.reads(adviser.steps[0][0])
        assert (viewport.x, viewport.y, viewport.size) == view


def test_a_hint_that_leaves_the_overview():
    with recording("pico-restouch", "COL=30 ROW=16 MINE_COUNT=99 SEED=1") as recorder:
        player = Player(recorder).start()
        player.dig_centre()
        player.press("Map")
        player.hint()
        player.wait(500)
        assert player.reads(player.session.adviser.steps[0][0])
        assert not player.viewport.is_small()
