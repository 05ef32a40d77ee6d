"""Game IDs travel both ways between this game and Simon Tatham's Mines (Debian's sgt-puzzles)."""

import shutil
import subprocess

import pytest
from PIL import Image

from minesweeper.core.game import DIG, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
from minesweeper.formats.gameid import game_id
from support.positions import picture

MINES = shutil.which("sgt-mines") or shutil.which("sgt-mines", path="/usr/games")
XVFB = shutil.which("xvfb-run")
TILE = 20  # pixels, in that program's screenshots

pytestmark = pytest.mark.skipif(not MINES, reason="sgt-mines is not installed")
needs_xvfb = pytest.mark.skipif(not XVFB, reason="xvfb-run is not installed")


def run(*command):
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True, timeout=60
    ).stdout.strip()


def dealt(width, height, mines, x, y):
    game = Game(Pcg32(b"travel"))
    game.new(width, height, mines)
    game.play(DIG, x, y)
    return game


def started(text):
    game = Game(Pcg32())
    gameid.start(game, gameid.parse(text))
    return game


def mines_shows(text, game, path):
    """Whether two of its tiles look alike exactly when our two cells have the same face."""
    run(XVFB, "-a", MINES, "--screenshot", path, text)
    with Image.open(path) as image:
        margin = (image.width - TILE * game.width) // 2
        pairs = set()
        for y, row in enumerate(picture(game).split()):
            for x, face in enumerate(row):
                left, top = margin + TILE * x, margin + TILE * y
                inside = (left + 3, top + 3, left + TILE - 3, top + TILE - 3)  # edges blend
                pairs.add((face, image.crop(inside).tobytes()))
    return len(pairs) == len({face for face, _ in pairs}) == len({tile for _, tile in pairs})


@pytest.mark.parametrize(
    "deal", [(4, 4, 7, 0, 0), (5, 7, 3, 4, 6), (9, 9, 10, 4, 4), (30, 30, 891, 29, 0)]
)
def test_it_accepts_our_ids(deal):
    for text in (game_id(dealt(*deal)), game_id(dealt(*deal), with_start=False)):
        assert run(MINES, "--generate", "1", text) == text
        with pytest.raises(subprocess.CalledProcessError):
            run(MINES, "--generate", "1", text + "0")


@pytest.mark.parametrize(
    "size", ["4x4n3", "5x5n4", "7x5n6", "9x9n35", "10x7n9", "30x16n99", "29x29n99", "30x30n200"]
)
def test_we_unmask_its_ids(size):
    for seed in range(3):
        game = started(run(MINES, "--generate", "1", f"{size}#{seed}"))
        assert f"{game.width}x{game.height}n{game.mines}" == size
        assert game.faces[game.start] == 0  # it keeps the same 3x3 block clear


@needs_xvfb
def test_it_shows_what_we_show(tmp_path):
    ours = game_id(dealt(13, 9, 14, 9, 2))
    theirs = run(MINES, "--generate", "1", "15x7n12#1")
    for text in (ours, theirs):
        assert 20 < started(text).opened < 93
        assert mines_shows(text, started(text), tmp_path / "shot.png")
    unopened = game_id(started(ours), with_start=False)
    assert mines_shows(unopened, started(unopened), tmp_path / "shot.png")
    assert not mines_shows(unopened, started(ours), tmp_path / "shot.png")
