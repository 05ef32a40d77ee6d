"""Power cuts and a full flash, on real MicroPython with real littlefs."""

from pathlib import Path

import pytest

from support import micropython
from support.soak import scale

SCRIPT = Path(__file__).resolve().with_name("on_littlefs.py")
FULL = "Flash is full: saving has stopped"


@pytest.mark.soak
@pytest.mark.parametrize(("board", "rounds"), [("pico", 2), ("esp32", 4)])
def test_a_power_cut_leaves_the_old_state_or_the_new(board, rounds):
    words = micropython.run(SCRIPT, "power_cuts", board, scale(rounds, 40), timeout=3000).split()
    cuts, erases_of_used_blocks = int(words[0]), int(words[2])
    assert cuts > 300
    assert erases_of_used_blocks  # so littlefs was also cut while compacting its directory


@pytest.mark.soak
@pytest.mark.parametrize("board", ["pico", "esp32"])
def test_a_power_cut_loses_no_kept_game(board):
    printed = micropython.run(SCRIPT, "history_cuts", board, scale(1, 20), timeout=3000)
    assert int(printed.split()[0]) > 100


def test_those_checks_fail_for_files_written_in_place():
    printed = micropython.run(SCRIPT, "power_cuts_without_rename", "pico", 1)
    assert "neither old nor new\n" in printed and printed.endswith("games differ\n")


@pytest.mark.parametrize("board", ["pico", "esp32"])
def test_a_full_flash_costs_no_kept_game_and_says_so_at_once(board):
    assert f"\n['{FULL}']\n" in micropython.run(SCRIPT, "history_full", board, 26)


@pytest.mark.parametrize("board", ["pico", "esp32"])
def test_a_full_flash_gives_one_notice_keeps_the_old_save_and_recovers(board):
    assert micropython.run(SCRIPT, "full", board, 3).endswith(f"\n['{FULL}']\n")
