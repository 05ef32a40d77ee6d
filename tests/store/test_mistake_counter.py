"""Kept games get their mistakes counted, and the statistics show the trend."""

import pytest

from minesweeper.core.game import DIG, LOST
from minesweeper.formats import gameid
from minesweeper.play import statistics
from minesweeper.play.figures import Figures
from minesweeper.play.mistakes import Survey
from minesweeper.play.moves import UNCOUNTED
from minesweeper.store.history import game_in_play
from minesweeper.store.mistake_counter import MistakeCounter
from support.kept_games import careless_game, settle
from support.saves import Device, read, sealed, write
from support.small_board import ID


def counter_of(device, changes=None):
    on_change = (lambda: None) if changes is None else (lambda: changes.append(1))
    return MistakeCounter(device.storage.history, device.session.adviser, on_change)


def stored(device):
    history = device.storage.history()
    return [history.read(name).figures.mistakes for name in history.names()]


def lose_with_two_mistakes(device):
    """A safe dig, a wasted click, a needless guess and a provable mine."""
    device.session.load(gameid.parse(ID))
    for x, y in ((3, 3), (0, 0), (1, 5), (5, 3)):
        device.play(DIG, x, y)
    device.save()


def run_out_of_memory(survey):
    yield
    raise MemoryError


def test_the_count_of_the_game_that_has_just_ended_is_stored_and_the_game_is_still_kept_once():
    device, changes = Device(), []
    lose_with_two_mistakes(device)
    kept, counter = game_in_play(device.session), counter_of(device, changes)
    assert stored(device) == [UNCOUNTED]
    counter.count_game(kept)
    settle(counter)
    assert (dict(kept.figures.lines())["Mistakes"], changes) == ("2", [1])
    Device().save()
    assert stored(device) == [2]
    assert device.storage.history().read("1").moves == (b"".join(kept.moves),)


def test_the_history_is_counted_once_but_for_games_whose_moves_are_missing():
    device, changes = Device(), []
    for seed in range(3):
        careless_game(seed, (9, 9, 10), device.session)
        device.session.moves.is_cut = seed == 1
    device.save()
    for _ in range(2):
        counter = counter_of(device, changes)
        counter.count_history()
        settle(counter)
    last, cut, first = stored(device)
    assert cut == UNCOUNTED and 0 < first + last < 50 and changes == [1]
    assert statistics.by_row(device.storage.history().recent())[0].mistakes == [first, last]


def test_games_too_hard_for_the_memory_stay_uncounted_and_the_others_are_counted(monkeypatch):
    device, notices = Device(), []
    for seed in range(3):
        careless_game(seed, (9, 9, 10), device.session)
    device.save()
    jobs = [run_out_of_memory, run_out_of_memory, Survey.job]
    monkeypatch.setattr(Survey, "job", lambda survey: jobs.pop(0)(survey))
    counter = MistakeCounter(device.storage.history, device.session.adviser, list, notices.append)
    counter.count_history()
    settle(counter)
    assert [count == UNCOUNTED for count in stored(device)] == [True, True, False]
    assert notices == ["Not enough memory to count mistakes"]


def test_nonsense_under_a_correct_checksum_does_not_stop_the_count():
    device = Device()
    lose_with_two_mistakes(device)
    payload = read("history/1")[3:-4]
    counts = set()
    for at in range(len(payload) - 20, len(payload)):
        for byte in (0, 0x24, 0xFE):
            write("history/1", sealed(payload[:at] + bytes([byte]) + payload[at + 1 :], 2))
            if kept := device.storage.history().read("1"):
                counter = counter_of(device)
                counter.count_game(kept, "1")
                settle(counter)
                counts.add(kept.figures.mistakes)
    assert len(counts) > 1


@pytest.mark.parametrize(
    ("oldest_first", "mean", "trend"),
    [
        ([], "-", ""),
        ([3, UNCOUNTED, 2, 2, 1, 1], "1.8", ""),
        ([3, 2, 2, 9, 1, 1, 0], "2.6", "Fewer mistakes lately: 0.7 a game, down from 2.3."),
        ([0, 0, 0, 1, 2, 3], "1.0", "More mistakes lately: 2.0 a game, up from 0.0."),
        ([1] * 6, "1.0", "Mistakes are steady, at 1.0 a game."),
    ],
)
def test_the_statistics_say_whether_mistakes_are_getting_fewer(oldest_first, mean, trend):
    row = statistics.Statistics()
    for mistakes in reversed(oldest_first):
        game = Figures(LOST, 0, 0, 9, 9, 10, 1000, 10, 5, 5)
        game.mistakes = mistakes
        row.add_earlier(game)
    assert (dict(row.lines())["Mistakes a game"], row.trend()) == (mean, trend)
