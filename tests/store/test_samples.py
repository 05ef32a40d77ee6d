"""Files as released firmware wrote them. They must open for ever, so never regenerate one.

A new format version adds samples/NAME.vN and a test here.
"""

from pathlib import Path

from minesweeper.config import reader as config
from minesweeper.core.cells import cell_at
from minesweeper.core.game import CHORD, DIG, LOST, MARK, REVEAL, RUNNING, SET_FLAG
from minesweeper.play.moves import moves_in
from support.saves import NAMES, Device, read, write

SAMPLES = Path(__file__).resolve().with_name("samples")


def start_with(name, sample):
    Path("saves").mkdir()
    Path("saves/history").mkdir()
    write(name, (SAMPLES / sample).read_bytes())
    device = Device(
        config.complete(config.defaults() | {"PANEL": "ili9341", "written": ["INVERT"]})
    )
    assert device.notices == []
    return device


def picture(game):
    return [
        "".join("012345678.F?*!X"[game.faces[cell_at(x, y)]] for x in range(game.width))
        for y in range(game.height)
    ]


def test_every_version_so_far_has_a_sample():
    device = Device()
    device.fill_every_file()
    device.save()
    files = {name: name for name in NAMES} | {"history": "history/1-0-1500"}
    for name, path in files.items():
        for version in range(1, read(path)[2] + 1):
            assert (SAMPLES / f"{name}.v{version}").read_bytes()[2] == version


def test_game_v1():
    device = start_with("game", "game.v1")
    game, place = device.game, device.storage.place
    assert picture(game) == ["001F.", "002.F", "001..", "111..", "?.?.."]
    mines = [square for square in device.squares() if game.is_mine(cell_at(*square))]
    assert mines == [(3, 0), (3, 2), (0, 4), (4, 4)]
    assert (game.state, game.start, game.elapsed_ms) == (RUNNING, cell_at(0, 0), 83456)
    assert (game.no_guess, game.practice) == (True, False)
    assert (device.session.flag_mode, place.zoom, place.overview) == (True, 0, True)
    assert (place.scroll_x, place.scroll_y) == (300, -12)


def test_lost_game_v1():
    device = start_with("game", "game-lost.v1")
    game = device.game
    assert picture(game) == ["001F.", "002.X", "001!.", "111..", "*.?.*"]
    assert (game.state, game.fatal, game.practice) == (LOST, cell_at(3, 2), True)
    assert device.storage.place.zoom == 1


def test_a_v1_game_goes_into_the_history_without_moves_or_clicks():
    device = start_with("game", "game.v1")
    device.lose()
    device.save()
    kept = device.storage.history().read("1")
    assert (kept.is_cut, list(moves_in(kept.moves))) == (True, [])
    assert [value for _, value in kept.figures.lines()][3:] == ["-", "-", "-"]


MOVES = [
    (REVEAL, cell_at(0, 0), 0),
    (SET_FLAG, cell_at(2, 3), 1000),
    (CHORD, cell_at(2, 2), 1500),
    (REVEAL, cell_at(1, 5), 61_500),
]


def test_game_v2():
    device = start_with("game", "game.v2")
    moves = device.session.moves
    assert picture(device.game)[3:] == ["01F1..10", "12....21", ".1......"]
    assert (list(moves), moves.clicks, moves.is_cut) == (MOVES, 5, False)
    assert (device.game.elapsed_ms, device.storage.place.zoom) == (61_500, 3)


def test_history_v1():
    device = start_with("history/1", "history.v1")
    kept = device.storage.history().read("1")
    kept.restore(device.game)
    assert picture(device.game)[3:] == ["01F1.!10", "12....21", "*1.....*"]
    assert list(moves_in(kept.moves)) == [*MOVES, (REVEAL, cell_at(5, 3), 61_750)]
    assert (kept.figures.outcome(), kept.figures.badges()) == ("Lost", ["practice"])
    assert [value for _, value in kept.figures.lines()] == [
        "61.7 s",
        "2 of 4",
        "0.03",
        "6",
        "33%",
        "-",
    ]


WASTED = [(DIG, cell_at(0, 0), 1200), (MARK, cell_at(0, 0), 1500)]


def test_game_v3():
    device = start_with("game", "game.v3")
    assert list(device.session.moves) == [*MOVES[:2], *WASTED, (REVEAL, cell_at(5, 3), 1750)]
    device.save()  # it ended before a reset
    assert (device.game.state, device.storage.history().names()) == (LOST, [])


def test_history_v2():
    kept = start_with("history/1", "history.v2").storage.history().read("1")
    assert list(moves_in(kept.moves))[2:4] == WASTED
    assert (kept.figures.elapsed_ms, kept.figures.clicks, kept.figures.mistakes) == (1750, 5, 1)


def test_results_v1():
    games = start_with("history/results-0", "results.v1").storage.history().recent()
    assert [(game.outcome(), game.elapsed_ms) for game in games] == [
        ("Lost", 1505),
        ("Won", 1504),
        ("Won", 1503),
    ]


def test_settings_v1():
    first_values = Device().state()["settings"]  # for those that have come since
    assert start_with("settings", "settings.v1").state()["settings"] == first_values | dict(
        BOARD=[30, 16, 99], HOLD_MS=500, BRIGHTNESS=2, HELP_SEEN=7, QUESTION_MARKS=False,
        SOUND=False, DARK=True, COLOUR_BLIND=True, ROTATION=180, NO_GUESS=True, PANEL="st7789",
        SWAP_XY=False, MIRROR_X=True, MIRROR_Y=True, BGR=False, INVERT=True,
    )  # fmt: skip


def test_records_v1():
    records = start_with("records", "records.v1").storage.records
    assert records.row(0, False) == [4, 3, 0, 3, 8500, 9500, 10500]
    assert records.row(2, True) == [1, 1, 1, 1, 201500]
    assert records.row(2, False) == [0, 0, 0, 0]
    assert (records.last_serial, records.helped(0, False)) == (5, 0)


def test_records_v2():
    records = start_with("records", "records.v2").storage.records
    assert (records.row(0, False), records.helped(0, False)) == ([1, 1, 0, 1, 1500], 1)
    assert (records.helped(0, True), records.last_serial) == (0, 2)


def test_calibration_v1():
    calibration = start_with("calibration", "calibration.v1").storage.calibration
    assert calibration == (1, 12, 5990, -1_200_000, 4360, -9, -1_050_000)
