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
