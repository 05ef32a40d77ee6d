"""Games that people played in other programs, move by move. The recordings are kept elsewhere."""

import re

import pytest

from minesweeper.core.game import Game
from minesweeper.core.invariants import is_consistent
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, movefile
from minesweeper_tools.cli import main
from support.micropython import ROOT

FILES = sorted((ROOT.parent / "shared" / "replays").glob("*.moves"))


@pytest.mark.skipif(not FILES, reason="the recorded games are not beside this checkout")
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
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
