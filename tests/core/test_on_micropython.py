"""The core on the interpreter that it ships for."""

import re
from pathlib import Path

import pytest

from support import micropython


@pytest.mark.parametrize("name", ["test_rules", "test_pcg32"])
def test_the_same_tests_pass(name):
    source = Path(__file__).with_name(f"{name}.py").read_text(encoding="utf-8")
    ran = micropython.run(f"from support.plain_tests import run; run('core.{name}')").split()
    assert ran == sorted(re.findall(r"^def (test_\w+)", source, re.MULTILINE))


LOCKED = """
import micropython
from minesweeper.core.cells import cell_at
from minesweeper.core.game import DIG, LOST, REVEAL, WON, Game
from minesweeper.core.pcg32 import Pcg32

def play(game, generator):
    game.play(DIG, 3, 3)
    for turn in range(400):
        move, x, y = generator.below(7), generator.below(game.width), generator.below(game.height)
        if not (game.is_mine(cell_at(x, y)) and (move == DIG or move == REVEAL)):
            game.play(move, x, y)
        game.advance(300)

game = Game(Pcg32(b"heap"))
game.on_move = lambda move, cell: None
game.on_state = lambda state: None
endings = set()
for size in ((6, 6, 5), (9, 9, 10), (30, 16, 99), (30, 30, 1), (30, 30, 891)) * 20:
    game.new(*size)
    micropython.heap_lock()
    play(game, game.generator)
    ending = game.state
    game.take_back()
    game.retry()
    micropython.heap_unlock()
    endings.add(ending)
print(WON in endings, LOST in endings)
"""


def test_draws_deals_and_moves_allocate_nothing():
    assert micropython.run(LOCKED).split() == ["True", "True"]


def test_the_heap_lock_notices_an_allocation():
    with pytest.raises(pytest.fail.Exception, match="MemoryError"):
        micropython.run(LOCKED.replace("move, cell: None", "move, cell: (move, cell)"))
