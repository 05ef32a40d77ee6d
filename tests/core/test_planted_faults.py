"""The checks can fail: each fault is wrapped around a part of the core, and must be caught."""

import json

import pytest

from minesweeper.formats import movefile
from support import micropython
from support.statistics import MOST_DEVIATIONS, chi_square_deviations

PRELUDE = """
from minesweeper.core import cells, game, kernels, pcg32
def wrap(owner, name):
    def replace(fault):
        real = getattr(owner, name)
        setattr(owner, name, lambda *arguments: fault(real, *arguments))
    return replace
"""
FAULTS = {
    "edge": """
@wrap(kernels, "close_all")
def _(real, faces, width, height):
    real(faces, min(width + 1, 30), height)
""",
    "neighbour": """
@wrap(kernels, "lay_mines")
def _(real, truth, listed, mines):
    real(truth, listed, mines)
    truth[listed[0] + cells.DIAGONAL] -= 1
""",
    "first dig": """
@wrap(kernels, "shuffle_mines")
def _(real, free, faces, start, *rest):
    return real(free, faces, start + 2, *rest)
""",
    "flag limit": """
@wrap(game.Game, "play_at")
def _(real, self, move, cell):
    self.mines += move == game.SET_FLAG
    changed = real(self, move, cell)
    self.mines -= move == game.SET_FLAG
    return changed
""",
    "move after a loss": """
@wrap(game.Game, "play_at")
def _(real, self, move, cell):
    if self.state == game.LOST:
        self.state = game.RUNNING
    return real(self, move, cell)
""",
    "draw from one byte": """
@wrap(pcg32, "draw_below")
def _(real, limbs, bound):
    return real(limbs, 256) % bound
""",
    "naive shuffle": """
@wrap(kernels, "shuffle_mines")
def _(real, free, faces, start, mines, limbs):
    count = real(free, faces, start, 0, limbs)
    for placed in range(mines):
        pick = pcg32.draw_below(limbs, count)
        free[pick], free[placed] = free[placed], free[pick]
    return count
""",
    "modulo bias": """
@wrap(pcg32.Pcg32, "below")
def _(real, self, bound):
    return self.next_word() % bound
""",
    "skipped redraw": """
@wrap(game.Game, "play_at")
def _(real, self, move, cell):
    view = self.view
    if move == game.MARK:
        self.view = game.View()
    changed = real(self, move, cell)
    self.view = view
    return changed
""",
    "flood stops at a question mark": """
@wrap(kernels, "flood")
def _(real, faces, *rest):
    marked = [cell for cell in range(cells.GRID_SIZE) if faces[cell] == cells.QUESTION]
    for cell in marked:
        faces[cell] = cells.FLAG
    count = real(faces, *rest)
    for cell in marked:
        faces[cell] = cells.QUESTION
    return count
""",
}
FUZZ = """
from support.core_fuzz import fuzz
try:
    fuzz(0, 1000)
except AssertionError as error:
    print(error)
"""


def run_with_fault(fault, script):
    return micropython.run(PRELUDE + FAULTS[fault] + script)


@pytest.mark.parametrize(
    "fault", ["edge", "neighbour", "first dig", "flag limit", "move after a loss"]
)
def test_the_fuzzer_catches_it_and_prints_a_move_file(fault):
    reason, _, moves = run_with_fault(fault, FUZZ).partition("\n")
    assert reason.startswith("AssertionError")
    assert len(movefile.parse(moves)) == 1


@pytest.mark.parametrize(
    ("fault", "sample"),
    [
        ("draw from one byte", "draws(72, 100_000)[0]"),
        ("naive shuffle", "layout_counts(3, 10_000)"),
    ],
)
def test_chi_square_catches_it(fault, sample):
    counts = run_with_fault(fault, f"from support.fairness import *; print({sample})")
    assert chi_square_deviations(json.loads(counts)) > MOST_DEVIATIONS


@pytest.mark.parametrize(
    ("fault", "tests"),
    [
        ("modulo bias", "test_pcg32"),
        ("skipped redraw", "test_rules"),
        ("flood stops at a question mark", "test_rules"),
    ],
)
def test_the_plain_tests_catch_it(fault, tests):
    with pytest.raises(pytest.fail.Exception, match=r"(?s)MicroPython exited.*AssertionError"):
        run_with_fault(fault, f"from support.plain_tests import run; run('core.{tests}')")
