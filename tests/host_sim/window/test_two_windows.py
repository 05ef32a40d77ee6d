"""Windows that are open at once on one folder of saves."""

from pathlib import Path

import pytest
from filelock import FileLock

from minesweeper_sim.fakes import folder_flash
from minesweeper_sim.fakes.folder_flash import FolderFlash
from minesweeper_sim.player import Player
from minesweeper_sim.simulator import Simulator
from support.play import a_mine, change_settings

SAMPLES = Path(__file__).resolve().parents[2] / "store" / "samples"


@pytest.fixture
def open_window(tmp_path):
    players = []

    def open_window():
        flash = FolderFlash(tmp_path)
        players.append(Player(Simulator("pico-restouch", flash=flash, seed=len(players) + 1)))
        return players[-1].start()

    yield open_window
    close(*players)


def close(*players):
    for player in players:
        player.simulator.run(2000)
        player.simulator.power_cut()
        player.simulator.flash.close()


def finish(player, win=True):
    """Play a beginner game, and return its time."""
    if player.screen == "result":
        player.press("New game")
    player.dig_centre()
    player.dig_safe_cells() if win else player.dig(a_mine(player))
    player.wait(2000)
    return player.game.elapsed_ms


def beginner_row(player):
    return player.shell.storage.records.row(0, False)


def test_every_game_of_both_is_counted_once(open_window):
    first, second = open_window(), open_window()
    times = [finish(first), finish(second), finish(second), finish(first)]
    finish(second, win=False)
    close(first, second)
    for _ in range(2):  # each finds its own finished game again
        first, second = open_window(), open_window()
        assert beginner_row(first) == beginner_row(second) == [5, 4, 0, 4, *sorted(times)[:3]]
        close(first, second)


def test_each_finds_its_own_history_again(open_window):
    windows = open_window(), open_window()
    times = [[finish(window), finish(window, win=False)] for window in windows]
    close(*windows)
    for window, played in zip((open_window(), open_window()), times, strict=True):
        kept = window.shell.storage.history().recent()
        assert [game.elapsed_ms for game in kept] == played[::-1]


def test_each_keeps_its_own_game_and_both_change_the_settings(open_window):
    players = open_window(), open_window()
    for player, setting in zip(players, ("Theme", "Question marks"), strict=True):
        player.dig_centre()
        change_settings(player, setting)
    boards = [bytes(player.game.faces) for player in players]
    close(*players)
    players = open_window(), open_window()
    assert [player.game.faces for player in players] == boards and boards[0] != boards[1]
    assert all(player.settings.dark and not player.settings.question_marks for player in players)


def test_records_erased_in_one_are_not_brought_back_by_the_other(open_window, tmp_path):
    (tmp_path / "records").write_bytes((SAMPLES / "records.v1").read_bytes())
    first, second = open_window(), open_window()
    assert beginner_row(second)[:2] == [4, 3]
    first.press("Pause", "Settings", "Reset", "Erase")
    close(first)
    finish(second)
    close(second)
    assert beginner_row(open_window())[:4] == [1, 1, 1, 1]


def test_records_damaged_meanwhile_are_set_aside(open_window, tmp_path):
    player = open_window()
    (tmp_path / "records").write_bytes(b"damaged")
    time = finish(player)
    close(player)
    assert (tmp_path / "records.bad").read_bytes() == b"damaged"
    assert beginner_row(open_window()) == [1, 1, 1, 1, time]


def test_a_stuck_window_only_delays_the_others_save(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(folder_flash, "_LONGEST_WAIT_SECONDS", 0)
    player = open_window()
    with FileLock(tmp_path / ".locks" / "writing"):
        time = finish(player)
    assert "Write error: saving has stopped" in player.simulator.serial
    player.press("Menu")
    close(player)
    assert beginner_row(open_window()) == [1, 1, 1, 1, time]
