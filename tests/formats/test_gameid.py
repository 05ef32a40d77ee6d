import hashlib
import re

import pytest

from minesweeper.core.game import DIG, READY, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, mask
from minesweeper.formats.gameid import game_id
from support import micropython
from support.positions import mines_of, picture

PAIRS = micropython.ROOT.parent / "shared" / "replays" / "tatham-ids.tsv"


def started(text):
    game = Game(Pcg32())
    gameid.start(game, gameid.parse(text))
    return game


@pytest.mark.parametrize(
    "text",
    [
        "5x5:0,0,u1004080",
        " 5X5:0,0,U1004080\r\n",
        "5x5n3:0,0,u1004080",
        "5x5n3a:0,0,u1004080",
        "5x5:0,0,1004080",
    ],
)
def test_an_id_lays_its_mines_and_opens_its_start(text):
    game = started(text)
    assert mines_of(game) == {(3, 0), (3, 2), (0, 4)}
    assert picture(game) == "001## 002## 001## 111## #####"
    assert game_id(game) == "5x5:0,0,u1004080"


def test_an_id_without_a_start_opens_nothing():
    game = started("5x5:u1004080")
    assert (game.state, game.opened, game_id(game)) == (READY, 0, "5x5:u1004080")
    game.play(DIG, 4, 4)
    assert game_id(game) == "5x5:4,4,u1004080"


def test_mines_may_lie_beside_the_start():
    assert picture(started("4x4:0,0,u4c00")) == "3### #### #### ####"


def test_ids_of_every_shape_survive_a_round_trip():
    game = Game(Pcg32(b"shapes"))
    for width, height in [(side, 5) for side in range(4, 12)] + [(30, 30), (4, 30), (29, 29)]:
        game.new(width, height, width * height // 3)
        game.play(DIG, width - 1, height - 1)
        copy = started(game_id(game))
        assert (mines_of(copy), picture(copy)) == (mines_of(game), picture(game))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a game ID"),
        ("5x5", "not a game ID"),
        ("0,0,u1004080", "not a game ID"),
        ("31x5:u0", "width must be 4 to 30, not 31"),
        ("5x3:u0", "height must be 4 to 30, not 3"),
        ("50x50:1,1,u" + "0" * 625, "width must be 4 to 30, not 50"),
        ("999x999:1,1,u" + "0" * 250_000, "too long: a board is at most 30x30"),
        ("5x5:u0000000", "mines must be 1 to 16, not 0"),
        ("5x5:uffff800", "mines must be 1 to 16, not 17"),
        ("5x5:0,0,u100408", "7 hexadecimal digits, not 6"),
        ("5x5:0,0,u10040800", "7 hexadecimal digits, not 8"),
        ("5x5:", "7 hexadecimal digits, not 0"),
        ("5x5:0,0,u1oo4080", "'o' among"),
        ("5x5:0,u1004080", "start cell should be written X,Y,"),
        ("5x5:-1,0,u1004080", "start cell should be written X,Y,"),
        ("5x5:0,0,u1004084", "last digit is damaged"),
        ("5x5n4:0,0,u1004080", "says 4 mines but holds 3"),
        ("5x5:5,0,u1004080", "start cell 5,0 is off the 5x5 board"),
        ("5x5:0,5,u1004080", "start cell 0,5 is off the 5x5 board"),
        ("5x5:3,0,u1004080", "start cell 3,0 holds a mine"),
        ("9x9:r10,u,c0ffee", "no mines yet"),
        ("9x9n10#12345", "no mines yet"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_id_gets_its_cause(text, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        gameid.parse(text)


def test_sha1_across_the_padding_boundaries():
    for length in range(130):
        message = bytes(range(255, 255 - length, -1))
        assert mask.sha1(message) == hashlib.sha1(message).digest()


UNMASK = """
import sys
from minesweeper.core.game import Game
from minesweeper.formats.gameid import game_id
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
game = Game(Pcg32())
for text in sys.stdin.read().split():
    gameid.start(game, gameid.parse(text))
    print(game_id(game))
"""


@pytest.mark.skipif(not PAIRS.exists(), reason="the masked IDs are not beside this checkout")
def test_masked_ids_on_both_interpreters():
    rows = [line.split("\t") for line in PAIRS.read_text().splitlines()[1:]]
    masked, unmasked = [row[0] for row in rows], [row[1] for row in rows]
    assert [game_id(started(text)) for text in masked] == unmasked
    assert micropython.run(UNMASK, stdin="\n".join(masked)).split() == unmasked
