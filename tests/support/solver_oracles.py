"""Independent answers to check the solver against: ms-toollib, and brute force."""

import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import ms_toollib

from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at
from support import micropython

_TOOLLIB_CLOSED = 10


def on_micropython(function, *arguments):
    """The samples of a function in solver_samples.py, made with real viper, which is quick."""
    script = Path(__file__).with_name("solver_samples.py")
    output = micropython.run(script, function, json.dumps(arguments), timeout=3600)
    return [json.loads(line) for line in output.splitlines()]


def rows(text, width):
    return [text[start : start + width] for start in range(0, len(text), width)]


def toollib_board(sample, width):
    mines = [[-1 if sign == "*" else 0 for sign in row] for row in rows(sample["mines"], width)]
    return ms_toollib.cal_board_numbers(mines)


def chances_by_toollib(faces, width, mines):
    """The probability of a mine under each closed cell."""
    board = [
        [int(f) if f.isdigit() else _TOOLLIB_CLOSED for f in row] for row in rows(faces, width)
    ]
    chances, _ = ms_toollib.cal_probability_onboard(board, mines)
    return {
        cell_at(x, y): chances[y][x]
        for y, row in enumerate(board)
        for x, face in enumerate(row)
        if face == _TOOLLIB_CLOSED
    }


def certain(closed):
    """The cells that are certainly safe, and those that are certainly mines."""
    return (
        {cell for cell, chance in closed.items() if chance < 1e-12},
        {cell for cell, chance in closed.items() if chance > 1 - 1e-12},
    )


def chances_by_brute_force(faces, cells, counts, numbers=None, given=frozenset()):
    """The probabilities, from every layout with one of these `counts` of mines.

    Only `numbers` are evidence, if they are named, and the `given` cells are taken to be mines.
    """
    closed = {cell for cell in cells if faces[cell] >= CLOSED}
    numbers = set(cells) - closed if numbers is None else numbers
    clues = [({cell + step for step in NEIGHBOURS}, faces[cell]) for cell in numbers]
    mined = Counter()
    layouts = 0
    for count in counts:
        for chosen in combinations(closed - given, count - len(given)):
            layout = given.union(chosen)
            if all(len(around & layout) == number for around, number in clues):
                mined.update(layout)
                layouts += 1
    assert layouts, "no layout fits"
    return {cell: mined[cell] / layouts for cell in closed}
