"""Runs on a board: time no-guess dealing and the hardest hints, and print one line of JSON."""

import gc
import json
from time import ticks_diff, ticks_us

from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at
from minesweeper.core.game import REVEAL, SET_FLAG, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.solver import dealer, hints

# Width, height, mines, and how far apart the open cells are. Numbers scattered over a whole board
# tie every cell to every other, which is harder than what play leaves, and uses up the budget.
SCATTERED = ((30, 16, 99, 2), (30, 30, 225, 2), (30, 30, 225, 3), (30, 30, 400, 2))

# The slowest of 3,000 expert positions from seeded play: a long proof by the count of mines.
ENDGAME = """
01111221000001F.F.F2..FF.2FFF.
01F11FF211000123....3.F4F2134F
02332222F211001.3..3212F3201F2
01FF111223F1001....F1023F10111
134322F22F210013.5FF433F221100
2FF12F4F2221001...FFFFF332F100
F3212F3123F2124.FF5F544F3F4311
221011212FF21FFFFFF22F324FF2F1
2F10113F433113F54532112F333333
F3312F3F4F210112F2F101222F11FF
2F2F2123F4F10112121212F1111122
12333223F31102F20001F322000011
01F2FF2F210002F4211222F100012F
012332222100013FF22F11111112F3
002F2001F100002F32F210001F12F3
002F2001110000111111000011112F
"""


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


def main(boards: int = 100) -> None:
    game = Game(Pcg32())
    deals, longest_slice = time_deals(game, boards)
    game.new(30, 16, 99)
    for y, row in enumerate(ENDGAME.split()):
        for x, face in enumerate(row):
            game.faces[cell_at(x, y)] = "012345678.F".index(face)
    worst_hint = time_hint(game)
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
