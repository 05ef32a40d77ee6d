"""Samples of the generator and the dealer, which real MicroPython takes quickly."""

from minesweeper.core.cells import cell_at
from minesweeper.core.game import DIG, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.scoring import three_bv


def draws(bound, count):
    """How often each value came, and how often each pair of low bits followed another."""
    generator = Pcg32(b"draws")
    values, pairs = [0] * bound, [0] * 16
    for _ in range(count):
        values[generator.below(bound)] += 1
        pairs[generator.below(4) * 4 + generator.below(4)] += 1
    return [values, pairs]


def _deals(width, height, mines, x, y, count):
    game = Game(Pcg32(b"deals"))
    for _ in range(count):
        game.new(width, height, mines)
        game.play(DIG, x, y)
        yield game


def mine_counts(width, height, mines, x, y, count):
    """How often each cell held a mine, row by row."""
    cells = [cell_at(column, row) for row in range(height) for column in range(width)]
    counts = [0] * len(cells)
    for game in _deals(width, height, mines, x, y, count):
        for index, cell in enumerate(cells):
            counts[index] += game.is_mine(cell)
    return counts


def layout_counts(mines, count):
    """How often each whole layout came, on a 4x4 board with seven free cells."""
    cells = [cell_at(column, row) for row in range(4) for column in range(4)]
    counts = {}
    for game in _deals(4, 4, mines, 1, 1, count):
        layout = bytes([game.is_mine(cell) for cell in cells])
        counts[layout] = counts.get(layout, 0) + 1
    return list(counts.values())


def mean_three_bv(width, height, mines, count):
    games = _deals(width, height, mines, width // 2, height // 2, count)
    return sum(three_bv(game) for game in games) / count
