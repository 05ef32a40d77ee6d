"""Games off a board and onto it, over the emulated Pico's serial port."""

import csv

import pytest

from minesweeper.core.game import WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import movefile
from minesweeper_tools import cli
from minesweeper_tools.device import pulled_files
from minesweeper_tools.device.board_saves import ONLY_IN_2FE4227
from support.flashing import board_with, version
from support.kept_games import careless_game
from support.micropython import ROOT
from support.pico import needs_pico
from support.play import a_mine, started
from support.small_board import ID

OLD_SAVES = ROOT / "tests/compatibility/2fe4227/flash/pico-restouch/saves"


def rows(text):
    return list(csv.DictReader(text.splitlines()))


@pytest.fixture(scope="module")
def evening():
    """The saves after two wins, a game given up and a loss, and each game's last position."""
    player = started()
    ends = []
    for seed in range(2):
        careless_game(seed, (9, 9, 10), player.session)
        player.wait(1000)
        ends.append((bytes(player.game.faces), player.game.elapsed_ms))
    for level in ("Expert", "Intermediate"):
        player.new_game(level)
        player.dig_centre()
    player.dig(a_mine(player))
    player.wait(3000)
    flash = player.simulator.flash
    return {path[1:]: bytes(flash.files[path]) for path in flash.files if "saves/" in path}, ends


def test_each_game_becomes_a_timed_move_file_and_a_row(evening):
    saves, ends = evening
    files, warnings = pulled_files.convert(saves)
    games = rows(files["games.csv"])
    assert not warnings and [game["file"] for game in games] == [
        *("0001-beginner-won.moves", "0002-beginner-won.moves"),
        *("0003-expert-given-up.moves", "0004-intermediate-lost.moves"),
    ]
    for row, (faces, elapsed_ms) in zip(games, ends, strict=False):
        game = Game(Pcg32())
        (recording,) = movefile.parse(files[row["file"]])
        movefile.play(game, recording)
        assert (game.state, game.faces, recording.times[-1]) == (WON, faces, elapsed_ms)
        assert float(row["seconds"]) == elapsed_ms / 1000 and row["3bv"] == row["3bv_solved"]
    assert [game["record"] for game in games] == ["1", "1", "0", "0"]
    beginner = rows(files["records.csv"])[0]
    assert (beginner["games"], beginner["wins"], beginner["third_best_seconds"]) == ("2", "2", "")
    assert float(beginner["best_seconds"]) == min(time for _, time in ends) / 1000


def test_what_cannot_be_read_is_named_and_the_rest_is_copied(evening):
    saves = evening[0] | {"saves/history/3": b"MS\1cut", "saves/records": b""}
    files, warnings = pulled_files.convert(saves | {"saves/history/notes/1": b"not ours"})
    assert [row["number"] for row in rows(files["games.csv"])] == ["1", "2", "4"]
    assert [warning.split(" is ")[0] for warning in warnings] == ["game 3", "the records file"]


def test_the_records_of_2fe4227_are_copied():
    files, warnings = pulled_files.convert({"saves/records": (OLD_SAVES / "records").read_bytes()})
    assert not warnings and sum(int(row["wins"]) for row in rows(files["records.csv"])) > 0


@needs_pico
def test_a_pull_changes_nothing_on_the_board(evening, command, tmp_path):
    on_board = version(1) | evening[0] | {"saves/history/9": b"damaged"}
    pico = board_with(on_board)
    status, said = command("pull", "--out", tmp_path, pico=pico)
    assert status == 0 and "Copied 4 games and the records" in said and "game 9 is" in said
    copied = {path.name: path.read_bytes().decode() for path in tmp_path.glob("*.*")}
    assert copied == pulled_files.convert(evening[0])[0]
    assert pico.read_files() == on_board


def test_a_folder_with_files_and_a_bad_id_are_refused_before_the_board_is_stopped(capsys, tmp_path):
    (tmp_path / "games.csv").write_text("mine")
    assert cli.main(["pull", "--out", str(tmp_path), "--port", "none"]) == 1
    assert cli.main(["send", "9x9:u1", "--port", "none"]) == 1
    said = capsys.readouterr()
    assert "not an empty folder" in said.err and "21 hexadecimal digits" in said.err
    assert not said.out and (tmp_path / "games.csv").read_text() == "mine"


@needs_pico
def test_a_link_that_is_sent_is_offered_by_the_game(command):
    pico = board_with(version(1))
    status, said = command("send", "sgtpuzzles:mines:" + ID, pico=pico)
    assert status == 0 and "Custom 8x6" in said
    player = started()
    player.simulator.flash.put("/saves/sent", pico.read_files()["saves/sent"])
    player.start().press("Play it")
    assert (player.game.width, player.game.height) == (8, 6) and player.game.opened


@needs_pico
@pytest.mark.parametrize(
    ("files", "cause"), [({}, "not on this board"), ({ONLY_IN_2FE4227: b""}, "too old")]
)
def test_a_board_that_cannot_take_a_game_says_why(command, files, cause):
    pico = board_with(files)
    status, said = command("send", ID, pico=pico)
    assert status == 1 and cause in said and pico.read_files() == files
