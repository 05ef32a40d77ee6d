import ms_toollib

from minesweeper.core.game import DIG, MARK, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.scoring import three_bv
from support.core_fuzz import new_random_game
from support.positions import laid, mines_of, picture


def test_3bv_counts_regions_and_lone_numbers():
    assert three_bv(laid("*... .... .... ....")) == 1
    assert three_bv(laid("..*.. ..*.. ..*.. ..*..")) == 2
    assert three_bv(laid(".... .*.. .... ....")) == 1 + 3
    assert three_bv(Game(Pcg32())) == 0


def test_what_is_left_of_it_falls_only_with_a_dig_that_was_needed():
    game = laid(".... .*.. .... ....")
    left = []
    for x, y in ((2, 2), (0, 0), (3, 3), (1, 0), (0, 1)):
        game.play(DIG, x, y)
        left.append(three_bv(game, True))
    assert left == [4, 3, 2, 1, 0]


def test_3bv_matches_ms_toollib_whatever_has_been_played():
    game = Game(Pcg32(b"3bv"))
    for _ in range(150):
        new_random_game(game, game.generator.below)
        game.play(MARK, 1, 1)
        game.play(DIG, 2, 2)
        mines, before = mines_of(game), picture(game)

        def value(x, y, mines=mines):
            around = sum((x + a, y + b) in mines for a in (-1, 0, 1) for b in (-1, 0, 1))
            return -1 if (x, y) in mines else around

        rows = [[value(x, y) for x in range(game.width)] for y in range(game.height)]
        assert three_bv(game) == ms_toollib.cal_bbbv(rows)
        assert picture(game) == before
