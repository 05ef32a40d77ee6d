"""`minesweeper hint`."""

import json

import pytest

from minesweeper_tools import cli

PAIR = "board 5x4:2,3,u50000\n"
TOSS_UP = "board 8x4:4,3,ua2200000\n"


@pytest.fixture
def hint(tmp_path, capsys):
    def run(moves, *options):
        (tmp_path / "moves").write_text(moves)
        assert cli.main(["hint", str(tmp_path / "moves"), *options]) == 0
        printed = capsys.readouterr().out
        return [json.loads(line) for line in printed.splitlines()] if options else printed

    return run


def test_json_has_one_line_for_each_game(hint):
    pair, toss_up = hint(PAIR + TOSS_UP, "--json")
    assert list(pair) == ["kind", "cell", "text", "exact", "odds"]
    assert pair["odds"] == [[0, 1, 0, 1, 0]] + [[None] * 5] * 3
    x, y = pair["cell"]
    assert pair["odds"][y][x] == {"safe": 0, "mine": 1}[pair["kind"]] and pair["exact"]
    assert toss_up["odds"][0][:4] == [0.5, 0.5, 1, None]


@pytest.mark.parametrize(
    ("moves", "kind", "cell"),
    [
        (PAIR + "flag 1 0\n", "safe", [2, 0]),
        (PAIR + "flag 2 0\n", "wrong-flag", [2, 0]),
        ("board 4x4:3,3,u8400\nflag 0 0\n", "mine", [1, 1]),
        ("board 4x4:u8001\n", "guess", [0, 0]),
        (PAIR + "reveal 1 0\n", "over", None),
        (PAIR + "reveal 0 0\nreveal 2 0\nreveal 4 0\n", "over", None),
    ],
)
def test_each_kind(hint, moves, kind, cell):
    (answer,) = hint(moves, "--json")
    assert (answer["kind"], answer["cell"]) == (kind, cell) and answer["text"]


def test_a_lost_game_gets_its_verdict(hint):
    (answer,) = hint(TOSS_UP + "reveal 0 0\n", "--json")
    assert (answer["kind"], answer["cell"]) == ("over", None)
    assert answer["text"].startswith("A forced guess")


def test_text_draws_the_shapes_that_the_sentence_names(hint):
    printed = hint(PAIR)
    for part in (
        "(1)",
        "[1]",
        "#o",
        "v#",
        "circled 1",
        "boxed 1",
        "v# ticked",
        "  0 100   0 100   0",
    ):
        assert part in printed


def test_a_bad_file_is_explained(tmp_path, capsys):
    (tmp_path / "moves").write_text("reveal 0 0\n")
    assert cli.main(["hint", str(tmp_path / "moves")]) == 1
    assert cli.main(["hint", str(tmp_path / "missing")]) == 1
    errors = capsys.readouterr().err
    assert "line 1" in errors and "cannot read" in errors
