"""Power cuts and a full flash, on real MicroPython with real littlefs."""

from pathlib import Path

import pytest

from support import micropython
from support.soak import scale

SCRIPT = Path(__file__).resolve().with_name("on_littlefs.py")


@pytest.mark.soak
@pytest.mark.parametrize(("board", "rounds"), [("pico", 2), ("esp32", 4)])
def test_a_power_cut_leaves_the_old_state_or_the_new(board, rounds):
    words = micropython.run(SCRIPT, "power_cuts", board, scale(rounds, 40), timeout=3000).split()
    cuts, erases_of_used_blocks = int(words[0]), int(words[2])
    assert cuts > 300
    assert erases_of_used_blocks  # so littlefs was also cut while compacting its directory


def test_that_check_fails_for_files_written_in_place():
    assert micropython.run(SCRIPT, "power_cuts_without_rename", "pico", 1).endswith(
        "neither old nor new\n"
    )


@pytest.mark.parametrize("board", ["pico", "esp32"])
def test_a_full_flash_gives_one_notice_keeps_the_old_save_and_recovers(board):
    assert micropython.run(SCRIPT, "full", board, 3).endswith("\n['Flash is full: not saved']\n")
