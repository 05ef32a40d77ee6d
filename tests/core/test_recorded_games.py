"""Recorded games, move by move.

Those in replays/ were played by a script. Games that people played in other programs are kept
elsewhere, and are replayed too if they are beside this checkout.
"""

import re
from pathlib import Path

import pytest

from minesweeper.core.cells import cell_at
from minesweeper.core.game import Game
from minesweeper.core.invariants import is_consistent
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, movefile
from minesweeper_tools.cli import main
from support.micropython import ROOT
from support.naive_game import NaiveGame

OURS = sorted(Path(__file__).with_name("replays").glob("*.moves"))
OTHERS = sorted((ROOT.parent / "shared" / "replays").glob("*.moves"))
ABSENT = pytest.mark.skip(reason="people's recorded games are not beside this checkout")


@pytest.mark.parametrize(
    "path",
    OURS + (OTHERS or [pytest.param(Path("others"), marks=ABSENT)]),
    ids=lambda path: path.stem,
)
def test_a_recorded_game(path, capsys):
    text = path.read_text(encoding="utf-8")
    (recording,) = movefile.parse(text)
    counts = re.findall(r"^(?!board)[a-z].*# opened=(\d+)", text, re.MULTILINE)
    game = Game(Pcg32())
    gameid.start(game, recording.board)
    for move, opened in zip(recording.moves, counts, strict=True):
        game.play(*move)
        assert game.opened == int(opened), move
    assert is_consistent(game)

    assert main(["replay", str(path)]) == 0
    assert capsys.readouterr().out.splitlines()[-1] == re.search("# expect: (.*)", text)[1]


def test_our_recordings_agree_with_the_naive_rules_and_end_in_every_way():
    endings = set()
    for path in OURS:
        text = path.read_text(encoding="utf-8")
        (recording,) = movefile.parse(text)
        board = recording.board
        naive = NaiveGame(board.width, board.height, len(board.mines))
        naive.mines = {spot for spot in naive.spots if cell_at(*spot) in board.mines}
        naive.play("reveal", board.start)
        for name, x, y, opened in re.findall(r"^(\w+) (\d+) (\d+) +# opened=(\d+)", text, re.M):
            naive.play(name, (int(x), int(y)))
            assert len(naive.opened - naive.mines) == int(opened)
        endings.add(naive.state)
    assert endings == {"won", "lost", "running"}
