"""`minesweeper review`."""

import pytest

from minesweeper_tools import cli

PAIR = "board 5x4:2,3,u50000\n"
TOSS_UP = "board 8x4:4,3,ua2200000\n"


@pytest.fixture
def review(tmp_path, capsys):
    def run(moves, *options):
        (tmp_path / "moves").write_text(moves)
        assert cli.main(["review", str(tmp_path / "moves"), *options]) == 0
        return [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]

    return run


def test_only_digs_that_did_something_are_judged(review):
    assert review(PAIR + "flag 1 0\nreveal 1 0\nchord 1 1 @2\nreveal 3 0") == [
        PAIR.strip(),
        "chord 1 1 @2.000 safe",
        "reveal 3 0 provable mine. It hit a mine",
        "lost safe=1 forced-guess=0 needless-guess=0 provable-mine=1 "
        "time=2.0 3bv=3/4 3bv/s=1.50 clicks=5 efficiency=60%",
    ]


@pytest.mark.parametrize(
    ("moves", "judgement"),
    [
        (
            TOSS_UP + "reveal 0 0",
            "forced guess: risk 50%; nothing could ever resolve it. It hit a mine",
        ),
        (TOSS_UP + "reveal 1 0", "forced guess: risk 50%; nothing could ever resolve it"),
        (
            PAIR + "flag 0 0\nchord 0 1",
            "provable mine. It hit a mine: the flag at 0,0 was wrong, so the chord opened 1,0",
        ),
        ("board 4x4:u8001\nreveal 1 1", "first dig"),
        # One mine among the 1's eight neighbours, and one among the seven other cells.
        ("board 4x4:1,1,u8001\nreveal 1 0", "forced guess: risk 13%; no cell was safer"),
        ("board 4x4:1,1,u8001\nreveal 3 0", "forced guess: risk 14%; 2,0 was safest, at 13%"),
        ("board 4x4:1,1,u8000\nreveal 1 0", "needless guess: risk 13%; 3,0 was safe"),
    ],
)
def test_each_judgement(review, moves, judgement):
    assert review(moves)[1].split(maxsplit=3)[3] == judgement


def test_explain_draws_the_proof_of_each_mistake_and_of_nothing_else(review):
    moves = PAIR + "reveal 2 0\nreveal 3 0"
    plain, explained = review(moves), review(moves, "--explain")
    assert explained[:3] == plain[:3] and explained[-1] == plain[-1]
    assert "(n) circled" in explained[-3] and "@ the mine that you hit" in explained[-3]
    assert explained[-2].endswith("So the cell you hit had to be a mine.")
