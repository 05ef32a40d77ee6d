"""Random games, legal moves or not, with the invariants checked after every move."""

import json

import pytest

from minesweeper.core import cells
from minesweeper.core.game import LOST, RUNNING, WON, Game
from minesweeper.core.invariants import is_consistent
from minesweeper.core.pcg32 import Pcg32
from support import core_fuzz, micropython, soak


def fuzz_on_micropython(games):
    script = f"from support.core_fuzz import fuzz; print(list(fuzz(0, {games})))"
    return json.loads(micropython.run(script, heap="1M", timeout=None))


@pytest.mark.soak
def test_random_games_on_micropython():
    games = soak.scale(3000, 1_000_000)
    moves, endings = fuzz_on_micropython(games)
    print(f"{games} games, {moves} moves: {endings[WON]} won, {endings[LOST]} lost")
    assert moves > 50 * games
    assert min(endings[RUNNING], endings[WON], endings[LOST]) > games // 100


def test_cpython_plays_the_same_games():
    """CPython also raises on the overruns that viper lets through."""
    assert list(core_fuzz.fuzz(0, 150)) == fuzz_on_micropython(150)


def damage(game, below):
    cell = cells.cell_at(below(game.width + 2) - 1, below(game.height + 2) - 1)
    kind = below(8)
    if kind < 3:
        game.faces[cell] = below(18)
    elif kind == 3:
        game._truth[cell] ^= 16
    elif kind == 4:
        game.state = below(4)
    elif kind == 5:
        game.has_mines = not game.has_mines
    else:
        name = ("opened", "flags", "mines", "elapsed_ms")[below(4)]
        setattr(game, name, getattr(game, name) + (1, -1)[below(2)])


def test_the_fast_checker_agrees_with_is_consistent():
    game = Game(Pcg32(b"checker"))
    below = game.generator.below
    verdicts = []
    for _ in range(1500):
        game.new(4 + below(4), 4 + below(4), 1 + below(7))
        checker = core_fuzz.Checker(game)
        for _ in range(below(60)):
            game.play(*core_fuzz.random_move(game, below))
        assert checker.is_consistent()
        assert is_consistent(game)
        damage(game, below)
        verdicts.append(is_consistent(game))
        assert checker.is_consistent() == verdicts[-1]
    assert 100 < verdicts.count(True) < verdicts.count(False)
