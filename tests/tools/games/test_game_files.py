"""Other programs' recordings and boards, in and out."""

import csv
import random

import ms_toollib
import pytest

from minesweeper.core.game import RUNNING, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, movefile
from minesweeper.play.figures import numbers_of
from minesweeper.play.recorded import open_text
from minesweeper.store.files import Files
from minesweeper.store.history import History, KeptGame
from minesweeper_host.envelope import seal, unseal
from minesweeper_tools import cli
from minesweeper_tools.games import game_files
from support.kept_games import careless_game
from support.micropython import ROOT

REAL = ROOT.parent / "shared/recordings"
OURS = ROOT / "tests/core/replays"
REFUSED = {
    "expert-e.mvf": "version of MVF",
    "expert-f.mvf": "version of MVF",
    "custom-b.evf": "too large",
}
HEADER_TIMES = {"expert-d.mvf": 37.82}  # the table has the time of its last event
needs_real = pytest.mark.skipif(not REAL.is_dir(), reason="no recordings beside this checkout")


@pytest.fixture
def run(capsys):
    def command(*words):
        status = cli.main(list(map(str, words)))
        out, error = capsys.readouterr()
        return error if status else out

    return command


def table(name):
    with (REAL / name).open() as file:
        return {row["file"]: row for row in csv.DictReader(file, delimiter="\t")}


@needs_real
def test_each_real_game_replays_to_its_result_or_is_refused_truly(run):
    boards = table("boards.tsv")
    for name, row in table("expected.tsv").items():
        last = run("replay", REAL / name).splitlines()[-1]
        if name in REFUSED:
            assert REFUSED[name] in last
            continue
        assert last.startswith(row["result"]) and last.endswith(f"3bv={row['3bv']}"), name
        (recording,) = game_files.read_games(str(REAL / name))
        seconds = HEADER_TIMES.get(name, float(row["seconds"]))
        assert recording.times[-1] == round(1000 * seconds), name
        assert gameid.id_of(recording.board).endswith(boards[name]["board"].partition(":")[2])


@needs_real
@pytest.mark.parametrize(
    "name", ["custom-a.avf", "beginner-b.rmv", "expert-d.mvf", "beginner-d.rawvf"]
)
def test_a_signature_outweighs_the_name(run, tmp_path, name):
    (tmp_path / "game.evf").write_bytes((REAL / name).read_bytes())
    assert run("replay", tmp_path / "game.evf") == run("replay", REAL / name)


@needs_real
@pytest.mark.parametrize(
    "name", ["custom-a.avf", "beginner-b.rmv", "expert-d.mvf", "beginner-c.evf", "beginner-d.rawvf"]
)
def test_a_cut_file_gets_one_clear_line(run, tmp_path, name):
    data = (REAL / name).read_bytes()
    for size in (30, len(data) // 2):
        (tmp_path / name).write_bytes(data[:size])
        (line,) = run("replay", tmp_path / name).splitlines()
        assert "cut short" in line, size


@pytest.mark.parametrize("suffix", ["avf", "rmv", "mvf", "evf", "rawvf", "mbf", "png"])
@pytest.mark.parametrize(
    "data", [b"", b"\x89PNG\r\n\x1a\n" + random.Random(1).randbytes(500)], ids=len
)
def test_an_empty_or_foreign_file_gets_one_clear_line(run, tmp_path, suffix, data):
    file = tmp_path / f"game.{suffix}"
    file.write_bytes(data)
    (line,) = run("replay", file).splitlines()
    assert line.isascii() and "\\x" not in line
    assert any(words in line for words in ("empty", "damaged", "is not", "no board"))


def test_a_damaged_recording_leaves_nothing_in_the_current_folder(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "game.evf"
    run("export", OURS / "beginner-won.moves", "--out", file)
    file.write_bytes(file.read_bytes()[:30])
    assert "cut short" in run("replay", file)
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize("suffix", [".evf", ".rawvf", ".moves"])
@pytest.mark.parametrize("name", ["beginner-won", "expert-won", "intermediate-wrong-flag"])
def test_an_exported_game_comes_back_with_its_result(run, tmp_path, name, suffix):
    source, out = OURS / f"{name}.moves", tmp_path / f"game{suffix}"
    assert "Wrote" in run("export", source, "--out", out)
    assert run("replay", out).splitlines()[-1] == run("replay", source).splitlines()[-1]


def test_ms_toollib_agrees_with_an_exported_evf(run, tmp_path):
    moves = "board 5x4:2,3,u50000\nflag 1 0 @1\nquestion 3 0 @1.5\nchord 1 1 @2\nreveal 4 0 @3.25\n"
    (tmp_path / "in").write_text(moves)
    run("export", tmp_path / "in", "--out", tmp_path / "out.evf")
    video = ms_toollib.EvfVideo(raw_data=(tmp_path / "out.evf").read_bytes())
    video.parse()
    video.analyse()
    assert (video.is_completed, video.rtime, video.bbbv, video.mine_num) == (True, 3.25, 4, 2)


def test_export_refuses_what_it_cannot_do_and_replaces_nothing(run, tmp_path):
    unfinished, out = OURS / "narrow-unfinished.moves", tmp_path / "game.evf"
    assert "not finished" in run("export", unfinished, "--out", out) and not out.exists()
    assert "must end in" in run("export", unfinished, "--out", tmp_path / "game.avf")
    out.write_text("mine")
    assert "exists" in run("export", OURS / "beginner-won.moves", "--out", out)
    assert out.read_text() == "mine"


SAVE = """SAVEFILE:41:Simon Tatham's Portable Puzzle Collection
GAME    :5:Mines
PARAMS  :5:5x4n2
DESC    :10:2,3,u50000
"""


@pytest.mark.parametrize(
    ("name", "data", "board"),
    [
        ("a.mbf", bytes([5, 4, 0, 2, 1, 0, 3, 0]), "5x4:u50000"),
        ("no-suffix", bytes([5, 4, 0, 2, 1, 0, 3, 0]), "5x4:u50000"),
        ("Mines.sgtp", SAVE.encode(), "5x4:2,3,u50000"),
        ("opened-by-id.sgtp", SAVE.replace("5x4n2", "5x4n7").encode(), "5x4:2,3,u50000"),
        ("windows.sgtp", SAVE.replace("\n", "\r\n").encode("utf-16"), "5x4:2,3,u50000"),
        ("a.moves", b"board 5x4:u50000\nflag 1 0\nreveal 9 9\nreveal 0 3", "5x4:0,3,u50000"),
    ],
)
def test_a_file_gives_a_board_to_play(tmp_path, name, data, board):
    (tmp_path / name).write_bytes(data)
    assert gameid.id_of(game_files.read_board(str(tmp_path / name))) == board


def test_play_opens_a_file_and_names_one_that_is_missing(run, tmp_path):
    run("play", "--game", OURS / "expert-won.moves", "--screenshot", tmp_path / "file.png")
    board = gameid.id_of(game_files.read_board(str(OURS / "expert-won.moves")))
    run("play", "--game", f"sgtpuzzles:mines:{board}", "--screenshot", tmp_path / "link.png")
    assert (tmp_path / "file.png").read_bytes() == (tmp_path / "link.png").read_bytes()
    assert "cannot read" in run("play", "--game", tmp_path / "missing.avf")


RELEASE = ROOT / "tests/compatibility/6e399b2"
SAVES = RELEASE / "flash/pico-restouch/saves"


@pytest.mark.parametrize("file", sorted((SAVES / "history").iterdir()), ids=lambda path: path.name)
def test_an_old_kept_game_opens_with_its_position_and_figures(run, file):
    stored = KeptGame(unseal(file.read_bytes(), 1))
    session = open_text(movefile.text_of(game_files.read_games(str(file))[-1]))
    game = Game(Pcg32())
    stored.restore(game)
    assert session.game.faces == game.faces
    assert session.moves.clicks == stored.figures.clicks
    assert game.state == RUNNING or session.game.elapsed_ms == stored.figures.elapsed_ms
    assert f"opened={game.opened} " in run("replay", file)


def test_a_game_that_is_kept_today_is_reviewed_and_exported(run, tmp_path):
    session = careless_game(1, (9, 9, 10))
    History(Files(str(tmp_path))).add(session)
    (file,) = tmp_path.iterdir()
    assert "\nwon " in run("review", file)
    run("export", file, "--out", tmp_path / "game.rawvf")
    assert numbers_of(open_text((tmp_path / "game.rawvf").read_text())) == numbers_of(session)


def test_another_save_gets_its_cause(run, tmp_path):
    for name in ("game", "settings", "records", "calibration"):
        assert "not a past game" in run("replay", SAVES / name)
    data = (SAVES / "history/4").read_bytes()
    for changed, cause in ((data[:-9], "cut short"), (seal(8, data[3:-4]), "newer version")):
        (tmp_path / "4").write_bytes(changed)
        assert cause in run("replay", tmp_path / "4")


def test_moves_that_nobody_made_are_not_given_to_other_programs(run, tmp_path):
    source = tmp_path / "in.moves"
    source.write_text("board 5x4:2,3,u50000\nreveal 1 0 # rebuilt\n")
    assert "not all of this game's moves" in run("export", source, "--out", tmp_path / "a.evf")
    run("export", source, "--out", tmp_path / "a.moves")
    assert (tmp_path / "a.moves").read_text() == source.read_text()


def test_a_file_past_the_limit_is_refused_and_one_of_blank_lines_is_read(run, tmp_path):
    file = tmp_path / "game"
    file.write_bytes(b"\n" * 400_000 + b"oops")
    assert "line 400001" in run("replay", file)
    with file.open("wb") as stream:
        stream.truncate(movefile.LARGEST + 1)
    assert "at most 4 MB" in run("replay", file)
