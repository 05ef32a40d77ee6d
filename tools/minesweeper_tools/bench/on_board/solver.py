"""Runs on a board: time no-guess dealing and the hardest hints, and print one line of JSON."""

import gc
import json
from time import ticks_diff, ticks_us

from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at
from minesweeper.core.game import REVEAL, SET_FLAG, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.solver import dealer, hints

BOARDS = 100

# Width, height, mines, and how far apart the open cells are. Numbers scattered over a whole board
# tie every cell to every other, which is harder than what play leaves, and uses up the budget.
SCATTERED = ((30, 16, 99, 2), (30, 30, 225, 2), (30, 30, 225, 3), (30, 30, 400, 2))


def time_deals(game: Game, boards: int) -> "tuple[list[int], int]":
    """Each expert deal's microseconds, from starts all over the board, and the longest slice."""
    worker = dealer.NoGuessDealer(game)
    totals = []
    longest_slice = 0
    for seed in range(boards):
        game.generator.seed(str(seed).encode())
        game.new(30, 16, 99)
        worker.start(game.generator.below(30), game.generator.below(16))
        total = 0
        status = dealer.WORKING
        while status == dealer.WORKING:
            began = ticks_us()
            status = worker.step()
            took = ticks_diff(ticks_us(), began)
            total += took
            longest_slice = max(longest_slice, took)
        if status != dealer.DONE:
            raise RuntimeError("the dealer gave up")
        totals.append(total)
    return sorted(totals), longest_slice


def scatter(game: Game, width: int, height: int, mines: int, spacing: int) -> None:
    """Open a lattice of numbers that prove nothing alone, and flag a row of cells at random."""
    game.generator.seed(b"scattered")
    game.new(width, height, mines)
    game.play(REVEAL, 0, 0)
    faces = bytearray(bytes([CLOSED]) * len(game.faces))
    for y in range(1, height - 1, spacing):
        for x in range(1, width - 1, spacing):
            cell = cell_at(x, y)
            if not game.is_mine(cell) and any(game.is_mine(cell + step) for step in NEIGHBOURS):
                faces[cell] = 0
    game.resume(faces, 0, 0)
    for x in range(width):
        game.play(SET_FLAG, x, 2)


def time_hint(game: Game) -> int:
    gc.collect()
    began = ticks_us()
    hints.find_hint(game.faces, game.width, game.height, game.mines)
    return ticks_diff(ticks_us(), began)


def main(boards: int) -> None:
    game = Game(Pcg32())
    deals, longest_slice = time_deals(game, boards)
    worst_hint = 0
    for width, height, mines, spacing in SCATTERED:
        scatter(game, width, height, mines, spacing)
        worst_hint = max(worst_hint, time_hint(game))
    figures = {
        "boards": boards,
        "deal_median_ms": deals[boards // 2] / 1000,
        "deal_max_ms": deals[-1] / 1000,
        "deal_slice_max_ms": longest_slice / 1000,
        "hint_max_ms": worst_hint / 1000,
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(BOARDS)
