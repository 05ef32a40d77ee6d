"""The games that are kept, their figures, and what the history does when room runs out."""

import os
from pathlib import Path

import pytest

from minesweeper.core.game import DIG, LOST, MARK, RUNNING, WON
from minesweeper.formats import gameid
from minesweeper.play import statistics
from minesweeper.store.history import game_in_play, record_games
from support.kept_games import careless_game
from support.saves import Device, read, sealed, write
from support.small_board import ID


def finish(device, won=True, extra_ms=0, size=(9, 9, 10)):
    device.start(*size)
    device.game.advance(extra_ms)
    device.win() if won else device.lose()
    device.save()


def kept(device=None):
    history = (device or Device()).storage.history()
    return [history.read(name).figures for name in history.names()]


def test_wins_losses_and_games_given_up_are_kept_but_not_an_untouched_board():
    device = Device()
    finish(device)
    finish(device, won=False)
    device.start(16, 16, 40)
    device.new()
    device.play(MARK, 0, 0)
    device.new()
    assert [(game.title(), game.outcome()) for game in kept()] == [
        ("Intermediate", "Given up"),
        ("Beginner", "Lost"),
        ("Beginner", "Won"),
    ]


@pytest.mark.parametrize("then", ["restart", "retry", "take_back"])
def test_a_game_is_kept_even_if_the_next_begins_before_any_save(then):
    device = Device()
    device.start()
    device.lose()
    getattr(device.session, then)()
    assert [(game.state, game.practice) for game in kept()] == [(LOST, False)]


@pytest.mark.parametrize("saves", range(1, 4))
def test_an_ended_game_is_kept_once_wherever_the_power_is_cut(saves):
    device = Device()
    device.start()
    device.win()
    for _ in range(saves):
        device.storage.save_one()
    for _ in range(2):
        Device().save()
    assert [game.state for game in kept()] == [WON]


def test_a_resumed_game_keeps_its_earlier_moves_and_clicks():
    device = Device()
    careless_game(1, (30, 30, 190), device.session)
    moves = list(device.session.moves)
    device.save()
    assert len(read("game")) > 2048  # so it comes in pieces
    assert list(Device().session.moves) == moves

    device.start()
    device.flag()
    device.play(DIG, 1, 1)  # which changes nothing
    device.save()
    again = Device()
    again.game.advance(7 * 3600_000)
    again.lose()
    again.save()
    assert [ms for _, _, ms in again.session.moves] == [0, 1500, 1500, 1500 + 7 * 3600_000]
    assert kept()[0].clicks == 4


def test_it_holds_the_last_fifty_and_the_three_fastest_wins_of_each_level():
    device = Device()
    for extra_ms in (400, 100, 300, 200, 300):
        finish(device, extra_ms=extra_ms)
    finish(device, extra_ms=9000, size=(16, 16, 40))
    device.session.retry()  # practice, and the fastest of all
    device.win()
    for turn in range(50):
        finish(device, won=False, extra_ms=turn)
    games = kept()
    assert [game.elapsed_ms - 1500 for game in games] == [*range(49, -1, -1), 9000, 200, 300, 100]
    assert device.storage.records.row(0, False)[4:] == [1600, 1700, 1800]
    assert len(record_games(device.storage.history().names())) == 4

    finish(device, extra_ms=150)
    assert [game.elapsed_ms - 1500 for game in kept()[50:]] == [9000, 200, 100]
    assert len(os.listdir("saves/history")) == 53 + 1  # and the results of beginner games


def test_a_damaged_game_costs_no_other_and_a_newer_one_is_left_alone():
    device = Device()
    for _ in range(3):
        finish(device, won=False)
    write("history/2", read("history/2")[:-1])
    write("history/3", newer := sealed(b"?", version=9))
    write("history/notes.txt", b"mine")
    history = device.storage.history()
    assert [history.read(name) is not None for name in history.names()] == [False, False, True]
    finish(device)
    assert (history.names(), read("history/3")) == (["4-0-1500", "3", "1"], newer)
    history.erase()
    assert os.listdir("saves/history") == ["notes.txt"]


def test_nonsense_under_a_correct_checksum_is_refused_or_harmless():
    device = Device()
    finish(device, won=False)
    payload = read("history/1")[3:-4]
    history = device.storage.history()
    refused = 0
    for at in range(len(payload)):
        for spoilt in (payload[:at], payload[:at] + b"\xfe" + payload[at + 1 :]):
            write("history/1", sealed(spoilt))
            game = history.read("1")
            refused += game is None
            assert game is None or (game.figures.lines() and statistics.by_row([game.figures]))
    assert refused > len(payload) // 2


@pytest.mark.parametrize(
    ("error", "notices"),
    [
        (28, ["Flash is full: saving has stopped", "No room to keep that game"]),
        (5, ["Write error: saving has stopped", "Could not keep that game"]),
    ],
)
def test_writes_that_fail_cost_no_kept_game_and_are_reported_at_once(monkeypatch, error, notices):
    def fail(old, new):
        raise OSError(error, "")

    device = Device()
    for turn in range(5):
        finish(device, won=False, extra_ms=turn)
    before = {path: path.read_bytes() for path in Path("saves").rglob("*") if path.is_file()}
    with monkeypatch.context() as patch:
        patch.setattr(os, "rename", fail)
        device.start()
        device.save()
        assert device.notices == notices[:1]
        device.lose()
        device.save()
        device.new()
    assert device.notices == notices
    assert {
        path: path.read_bytes() for path in Path("saves").rglob("*") if path.is_file()
    } == before
    finish(device)
    assert (len(kept()), Device().state()) == (6, device.state())


@pytest.mark.parametrize("is_kept_first", [False, True])
def test_a_reset_is_not_undone_by_the_next_power_on(is_kept_first):
    device = Device()
    device.start()
    device.win()
    if is_kept_first:
        device.save()
    device.storage.reset()
    for _ in range(3):
        device.storage.place.unsaved = True  # the player scrolls about
        device.save()
        device = Device()
    assert (kept(), device.storage.records.row(0, False), device.game.state) == ([], [0] * 4, WON)
    device.session.retry()
    device.win()
    device.storage.save_one()
    Device().save()
    assert len(kept()) == 1


def test_only_the_fastest_win_of_a_level_is_called_its_record():
    device = Device()
    for won, extra_ms in ((True, 300), (True, 100), (True, 200), (False, 0)):
        finish(device, won, extra_ms)
    history, records = device.storage.history(), device.storage.records
    summaries = [row.summary for row in history.rows(history.names(), records)]
    assert summaries[1:] == ["Won, 1.7 s", "Record, 1.6 s", "Won, 1.8 s"]
    assert summaries[0].startswith("Lost at ")
    assert history.best_times(0) == records.times(0) == [1600, 1700, 1800]
    os.remove("saves/history/2-0-1600")
    assert not any(row.is_record for row in history.rows(history.names(), records))


def test_the_figures_of_a_game():
    device = Device()
    device.session.load(gameid.parse(ID))
    device.game.advance(4000)
    for move, x, y in ((MARK, 2, 3), (DIG, 2, 2), (DIG, 0, 0), (DIG, 3, 5)):
        device.play(move, x, y)
    figures = game_in_play(device.session).figures
    assert (figures.state, figures.badges()) == (RUNNING, ["practice"])
    assert dict(figures.lines()) == {
        "Time": "4.0 s",
        "3BV solved": "3 of 4",
        "3BV/s": "0.75",
        "Clicks": "5",
        "Efficiency": "60%",
        "Mistakes": "-",
    }


def test_a_levels_averages_leave_out_practice_and_other_levels():
    device = Device()
    for won, extra_ms in ((True, 500), (False, 0), (True, 2500)):
        finish(device, won, extra_ms)
    device.session.retry()
    device.win()
    finish(device, size=(16, 16, 40))
    finish(device, size=(10, 10, 10))
    wins = [game for game in kept() if game.row() == 0 and game.state == WON]
    rows = statistics.by_row(device.storage.history().recent())
    assert [row.times for row in rows] == [[2000, 4000], [1500], [], [], [], []]
    speeds = [1000 * game.three_bv / game.elapsed_ms for game in wins]
    shown = dict(rows[0].lines())
    assert (shown["Recent wins"], shown["Average time"]) == ("2 of 3", "3.0 s")
    assert float(shown["Average 3BV/s"]) == pytest.approx(sum(speeds) / 2, abs=0.01)
    assert shown["Efficiency"] == f"{sum(game.three_bv / game.clicks for game in wins) / 2:.0%}"
    assert [value for _, value in rows[2].lines()] == ["0 of 0", "-", "-", "-", "-"]


def test_each_level_keeps_its_own_last_fifty_results_until_a_reset():
    device = Device()
    for turn in range(6):
        finish(device, turn < 4, turn, (16, 16, 40))
    for turn in range(54):
        finish(device, turn < 5, turn)
    history = device.storage.history()
    beginner, intermediate, *_ = statistics.by_row(history.recent())
    assert (intermediate.games, intermediate.times) == (6, [1500, 1501, 1502, 1503])
    assert (beginner.games, beginner.times) == (50, [1504])
    device.storage.reset()
    assert list(history.recent()) == os.listdir("saves/history") == []
