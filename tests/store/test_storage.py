"""What survives a restart, and what a bad file costs."""

import json
import struct
from itertools import product
from pathlib import Path

import pytest

from minesweeper.core.cells import cell_at
from minesweeper.core.game import DIG, LOST, MARK, RUNNING
from support import micropython, save_fuzz
from support.saves import NAMES, Device, read, sealed, write
from support.soak import scale


@pytest.fixture
def saved():
    device = Device()
    device.fill_every_file()
    device.save()
    return device


def beginner_row():
    return Device().storage.records.row(0, False)


def test_a_first_start_is_quiet_and_writes_nothing():
    device = Device()
    device.save()
    assert (device.notices, list(Path().iterdir())) == ([], [])


def test_everything_survives_a_restart(saved):
    again = Device()
    assert (again.state(), again.notices) == (saved.state(), [])
    assert not again.storage.save_one()


def test_a_game_lost_by_a_chord_can_be_taken_back_after_a_restart():
    device = Device()
    device.start(16, 16, 40)
    game = device.game
    wrong, number = next(
        ((x, y), (x + dx, y + dy))
        for x, y in device.closed(False)
        for dx, dy in product((-1, 0, 1), repeat=2)
        if game.faces[cell_at(x + dx, y + dy)] == 1
    )
    device.play(MARK, *wrong)
    before = bytes(game.faces)
    device.play(DIG, *number)
    device.save()
    again = Device()
    assert (again.game.state, again.state()) == (LOST, device.state())
    again.game.take_back()
    assert (again.game.state, again.game.faces) == (RUNNING, before)


def assert_costs_only(name, data, saved):
    write(name, data)
    device = Device()
    assert device.notices == [f"The {name} file was damaged"], data
    assert device.state() == saved.state() | {name: blank_state()[name]}, data
    assert Device().notices == []
    assert read(name + ".bad") == data


def blank_state():
    with pytest.MonkeyPatch.context() as patch:
        Path("elsewhere").mkdir(exist_ok=True)
        patch.chdir("elsewhere")
        return Device().state()


@pytest.mark.parametrize("name", NAMES)
def test_an_empty_cut_or_flipped_file_costs_only_itself(saved, name):
    sound = read(name)
    for at, byte in enumerate(sound):
        assert_costs_only(name, sound[:at], saved)
        assert_costs_only(name, sound[:at] + bytes([byte ^ 1 << at % 8]) + sound[at + 1 :], saved)
    for data in (sound + b"\0", b"\xff" * 5000, sealed(sound[3:-4], version=0)):
        assert_costs_only(name, data, saved)


def game_payload(cells="0000 0011 0015 0015", mines=2, start=33, fatal=0, elapsed=0, width=4):
    digits = cells.replace(" ", "")
    board = bytes(int(digits[at + 1] + digits[at], 16) for at in range(0, len(digits), 2))
    return (
        struct.pack("<HBhhBBHBHHI", 9, 0, 0, 0, width, 4, mines, 0, start, fatal, elapsed) + board
    )


def records_payload(row, serial=1):
    return json.dumps([serial, [row] + [[0, 0, 0, 0]] * 5]).encode()


def test_the_payloads_that_the_next_test_spoils_are_sound(saved):
    write("game", sealed(game_payload()))
    write("records", sealed(records_payload([3, 2, 1, 2, 800, 900])))
    write("settings", sealed(b'{"HOLD_MS": [500, 350, false]}'))
    device = Device()
    assert (device.notices, device.game.opened) == ([], 10)


NONSENSE = [
    *((name, payload) for name in NAMES for payload in (b"", b"null", b"\xff" * 30, b"[" * 1010)),
    ("game", game_payload() + b"\0"),
    ("game", game_payload(width=31)),
    ("game", game_payload(mines=3)),
    ("game", game_payload("0000 0011 0014 0015")),  # an open mine
    ("game", game_payload("0000 0022 0025 0015")),  # more flags than mines
    ("game", game_payload("0000 0019 0015 0015")),
    ("game", game_payload(start=0)),
    ("game", game_payload(start=60000)),
    ("game", game_payload(fatal=cell_at(2, 2))),  # a safe cell
    ("game", game_payload(elapsed=2**31)),
    ("game", game_payload("1111 1111 1111 1111", start=0, elapsed=5)),
    ("records", records_payload([1, 2, 0, 0])),
    ("records", records_payload([3, 2, 1, 2, 900, 800])),
    ("records", records_payload([3, 2, 1, 2, 0.5])),
    ("records", records_payload([3, 2])),
    ("records", records_payload([0, 0, 0, 0], serial=-1)),
    ("calibration", bytes(25)),
    ("calibration", struct.pack("<B6i", 1, 2**20, 0, 0, 0, 4000, 0)),
]


@pytest.mark.parametrize(("name", "payload"), NONSENSE, ids=lambda value: str(value)[:30])
def test_nonsense_under_a_correct_checksum_costs_only_its_file(saved, name, payload):
    assert_costs_only(name, sealed(payload), saved)


@pytest.mark.parametrize(
    "entry",
    [
        {"SHINY": [True, False, False]},
        {"SHINY": "very"},
        {"HOLD_MS": [5, 350, False]},
        {"BOARD": [[9, 9, 99], [9, 9, 10], False]},
        {"BOARD": [[9, 9], [9, 9, 10], False]},
        {"PANEL": ["ili9488", "ili9341", False]},
        {"SOUND": ["yes", True, False]},
    ],
    ids=str,
)
def test_a_setting_that_is_not_understood_costs_no_other_and_is_passed_on(saved, entry):
    write("settings", sealed(json.dumps(entry | {"DARK": [True, False, False]}).encode()))
    device = Device()
    assert device.notices == []
    assert device.state()["settings"] == blank_state()["settings"] | {"DARK": True}
    device.storage.settings.rotation = 180
    device.save()
    assert json.loads(read("settings")[3:-4]).items() >= entry.items()


@pytest.mark.parametrize("size", [0, 1017, 1019, 9000])
@pytest.mark.parametrize("name", NAMES)
def test_a_newer_file_outlives_saves_and_a_reset(saved, name, size):
    newer = sealed(b"?" * size, version=9)
    write(name, newer)
    device = Device()
    device.fill_every_file()
    device.save()
    device.storage.reset()
    device.save()
    assert device.notices == [f"Newer {name} file left as is"]
    assert read(name) == newer
    assert Device().state() | {name: None} == device.state() | {name: None}


def test_the_very_first_game_is_counted_once():
    device = Device()
    device.play(DIG, 4, 4)
    device.game.advance(7000)
    device.win()
    device.save()
    Device().save()
    assert beginner_row() == [1, 1, 1, 1, 7000]


def test_a_win_survives_a_cut_while_the_next_game_is_saved():
    device = Device()
    device.start()
    device.win()
    device.storage.save_one()
    device.new()
    device.storage.save_one()
    assert beginner_row() == [1, 1, 1, 1, 1500]


def test_an_old_game_that_could_not_be_replaced_is_not_counted_again():
    device = Device()
    device.start()
    device.win()
    device.save()
    device.start()
    device.lose()
    device.new()
    device.storage.save_one()  # the records, after which the game does not fit
    assert beginner_row() == [2, 1, 0, 1, 1500]


def test_games_are_counted_across_the_wrap_of_the_serial(saved):
    write("records", sealed(records_payload([0, 0, 0, 0], serial=0xFFFE)))
    Path("saves/game").unlink()
    for _ in range(3):
        device = Device()
        device.start()
        device.lose()
        device.save()
    assert beginner_row() == [3, 0, 0, 0]


def test_records_keep_three_times_and_the_best_streak():
    device = Device()
    for extra_ms in (300, 100, 400, 200):
        device.start()
        device.game.advance(extra_ms)
        device.win()
    device.start()  # abandoned
    device.start(10, 10, 12)  # custom
    device.win()
    device.start()
    device.game.practice = True
    device.win()
    device.save()
    assert Device().state()["records"] == [[5, 4, 0, 4, 1600, 1700, 1800, 0]] + [[0] * 5] * 5


@pytest.mark.soak
def test_whatever_loads_is_consistent_and_can_be_saved_again():
    assert min(save_fuzz.run(scale(60, 2000))) > 50


@pytest.mark.soak
def test_the_same_holds_on_micropython():
    script = f"from support import save_fuzz; print(min(save_fuzz.run({scale(150, 4000)})))"
    assert int(micropython.run(script, timeout=3000).split()[-1]) > 50
