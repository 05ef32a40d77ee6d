import io

import ms_toollib
import pytest

from minesweeper.core.cells import NEIGHBOURS, cell_at
from minesweeper.formats import gameid
from minesweeper.solver import dealer
from minesweeper_tools.cli import main


@pytest.fixture
def deal(capsys):
    def run(*flags):
        assert main(["deal", *map(str, flags)]) == 0
        return capsys.readouterr().out.splitlines()

    return run


def shape(text):
    board = gameid.parse(text)
    return board.width, board.height, len(board.mines), board.start


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("", (9, 9, 10, (4, 4))),
        ("--level Intermediate", (16, 16, 40, (8, 8))),
        ("--level expert --start 29,0", (30, 16, 99, (29, 0))),
        ("--size 12X5 --mines 51", (12, 5, 51, (6, 2))),
        ("--size 30x16", (30, 16, 99, (15, 8))),
        ("--mines 20", (9, 9, 20, (4, 4))),
    ],
)
def test_deal_prints_one_id_of_that_shape(deal, flags, expected):
    assert [shape(line) for line in deal(*flags.split())] == [expected]


def test_a_seed_gives_one_run_of_boards(deal):
    first, second = "9x9:4,4,u041008204003084010000", "9x9:4,4,u021049204005000000400"
    assert deal("--seed", 1, "--count", 2) == [first, second]
    assert deal("--seed", 1) == [first] != deal("--seed", "01")
    assert deal("--level", "expert") != deal("--level", "expert")


def test_flags_beat_the_config_file(deal, tmp_path):
    config = tmp_path / "config.txt"
    config.write_text("ROW=5\nCOL=12\nMINE_COUNT=7\nSEED=abc\nNO_GUESS=1\n")
    same = ("--size", "12x5", "--mines", 7, "--no-guess", "--count", 20)
    assert deal("--config", config, "--count", 20) == deal(*same, "--seed", "abc")
    assert deal("--config", config, "--count", 20, "--seed", 0) == deal(*same, "--seed", 0)
    assert shape(*deal("--config", config, "--mines", 9))[:3] == (12, 5, 9)
    assert shape(*deal("--config", config, "--level", "beginner"))[:3] == (9, 9, 10)
    assert shape(*deal("--config", config, "--size", "16x16"))[:3] == (16, 16, 40)


def needs_no_guess(text):
    board = gameid.parse(text)
    mines = set(board.mines)
    cells = [[cell_at(x, y) for x in range(board.width)] for y in range(board.height)]
    rows = [
        [-1 if cell in mines else sum(cell + step in mines for step in NEIGHBOURS) for cell in row]
        for row in cells
    ]
    return ms_toollib.is_solvable(rows, board.start[1], board.start[0])


def test_no_guess_boards_satisfy_another_solver(deal):
    flags = ("--level", "intermediate", "--start", "2,9", "--seed", 1, "--count", 10)
    assert all(map(needs_no_guess, deal(*flags, "--no-guess")))
    assert not all(map(needs_no_guess, deal(*flags)))


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--size 31x9", "width must be 4 to 30, not 31"),
        ("--size 9x0 --mines 3", "height must be 4 to 30, not 0"),
        ("--size 4x4 --mines 8", "mines must be 1 to 7, not 8"),
        ("--mines 0", "mines must be 1 to 72, not 0"),
        ("--level expert --mines 5", "use --size WxH with --mines"),
        ("--start 9,0", "start must be 0,0 to 8,8, not 9,0"),
        ("--count -1", "count must be 0 or more"),
        ("--config missing.txt", "cannot read missing.txt"),
    ],
)
def test_deal_refuses(flags, message, capsys):
    assert main(["deal", *flags.split()]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert message in printed.err


def test_no_board_is_printed_when_the_dealer_gives_up(monkeypatch, capsys):
    monkeypatch.setattr(dealer.NoGuessDealer, "step", lambda self: dealer.GAVE_UP)
    assert main(["deal", "--no-guess"]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "ask for fewer mines" in printed.err


@pytest.mark.parametrize("flags", ["--size 9", "--start 4", "--level expert --size 9x9"])
def test_malformed_flags_get_the_usage(flags, capsys):
    with pytest.raises(SystemExit):
        main(["deal", *flags.split()])
    assert "usage:" in capsys.readouterr().err


GAMES = b"""\
board 4x4:3,3,u8000
board 5x5:0,0,u1004080
flag 4 4
flag 0 4
question 4 0
reveal 3 2
board 4x4:0,0,u4c00
"""
PRINTED = """\
F 1 . .
1 1 . .
. . . .
. . . .
won opened=15 3bv=1

. . 1 * ?
. . 2 # #
. . 1 @ #
1 1 1 # #
F # # # X
lost opened=12 3bv=6

3 # # #
# # # #
# # # #
# # # #
playing opened=1 3bv=2
"""


def test_replay_prints_each_game(tmp_path, capsys):
    (tmp_path / "log").write_bytes(GAMES)
    assert main(["replay", str(tmp_path / "log")]) == 0
    assert capsys.readouterr().out == PRINTED


def test_replay_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(GAMES.decode().encode("utf-16"))))
    assert main(["replay", "-"]) == 0
    assert capsys.readouterr().out == PRINTED


def test_replay_names_the_file_and_the_line(tmp_path, capsys):
    path = tmp_path / "log"
    assert main(["replay", str(path)]) == 1
    assert f"cannot read {path}" in capsys.readouterr().err
    path.write_bytes(GAMES + b"reveal 1\n")
    assert main(["replay", str(path)]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert f"{path}: line 8: `reveal` takes a column and a row" in printed.err


def test_a_console_log_that_was_captured_in_colour_replays(tmp_path, capsys):
    (tmp_path / "log").write_text("\x1b[32m# screen board\x1b[0m\nboard 5x5:0,0,u1004080\x1b[0m\n")
    assert main(["replay", str(tmp_path / "log")]) == 0
    assert capsys.readouterr().out.endswith("3bv=6\n")
