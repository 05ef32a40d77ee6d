"""Small files that a release once misread. They are kept outside the project."""

import json

import pytest

from minesweeper.formats.gameid import id_of
from minesweeper_tools import cli
from minesweeper_tools.games.game_files import read_board
from support.micropython import ROOT

CASES = ROOT.parent / "shared" / "cases"

pytestmark = pytest.mark.skipif(not CASES.is_dir(), reason="../shared/cases is not here")


@pytest.fixture
def run(capsys):
    def printed(command, name, *options):
        cli.main([command, str(CASES / name), *map(str, options)])
        return "".join(capsys.readouterr())

    return printed


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("tabs.rawvf", "won opened=14 3bv=4"),
        ("question-marks-header.rawvf", "won opened=14 3bv=4"),
        ("no-board-line.rawvf", "won opened=14 3bv=4"),
        ("lost-and-cut.rawvf", "damaged: it states a loss that its clicks do not reach"),
    ],
)
def test_a_recording_replays_to_its_result_or_says_why_not(run, name, ending):
    assert run("replay", name).strip().endswith(ending)


@pytest.mark.parametrize("name", ["chord.moves", "wrong-flag-chord.moves", "estimated-odds.moves"])
def test_the_review_and_the_verdict_agree(run, name):
    assert "provable mine. It hit a mine" in run("review", name).splitlines()[-2]
    assert "provable mine" in json.loads(run("hint", name, "--json"))["text"]


def test_a_wrong_flag_is_named_as_the_cause(run):
    for command in ("review", "hint"):
        said = run(command, "wrong-flag-chord.moves")
        assert "the flag at 0,1 was wrong, so the chord opened 1,0" in said


def test_wasted_clicks_outlast_an_export(run, tmp_path):
    run("export", "wasted-clicks.rawvf", "--out", tmp_path / "again.rawvf")
    assert run("review", tmp_path / "again.rawvf").endswith("clicks=8 efficiency=50%\n")


def test_the_made_up_count_of_a_game_opened_by_its_id_is_ignored():
    board = read_board(str(CASES / "mines-opened-by-id.sgtp"))
    assert id_of(board) == "9x9:4,4,u000008001002051062100"


def test_a_position(run):
    answer = json.loads(run("hint", "position.mine", "--json"))
    assert (answer["kind"], answer["cell"]) == ("safe", [0, 0])
    assert answer["odds"][0][1] == answer["odds"][3][0] == 1
