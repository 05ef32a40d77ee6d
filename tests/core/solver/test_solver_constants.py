"""Viper folds only a module's own constants, so they are repeated. They must not drift apart."""

from minesweeper.core import cells
from minesweeper.core.solver import dealer, hints, knowledge, playout, prover, search


def test_a_name_has_one_value_everywhere():
    values = {f"_{name}": getattr(cells, name) for name in dir(cells) if name != "MINE"}
    repeats = 0
    for module in (knowledge, playout, search, prover, dealer, hints):
        for name, value in vars(module).items():
            if name.isupper() and type(value) is int and name != "_BUDGET":
                repeats += name in values
                assert values.setdefault(name, value) == value, (module.__name__, name)
    assert repeats > 20
