"""The checks can fail: each fault goes into a copy of the core, and a check must catch it."""

import json
import shutil

import pytest

from minesweeper.formats import movefile
from support import micropython
from support.statistics import MOST_DEVIATIONS, chi_square_deviations


@pytest.fixture
def run_with_fault(tmp_path):
    def run(module, right, wrong, script):
        shutil.copytree(
            micropython.ROOT / "firmware" / "minesweeper",
            tmp_path / "minesweeper",
            ignore=shutil.ignore_patterns("__pycache__"),
        )
        path = tmp_path / "minesweeper" / "core" / f"{module}.py"
        source = path.read_text(encoding="utf-8")
        assert source.count(right) == 1, "the code has changed: plant this fault another way"
        path.write_text(source.replace(right, wrong), encoding="utf-8")
        return micropython.run(script, path=[tmp_path])

    return run


FUZZ = """
from support.core_fuzz import fuzz
try:
    fuzz(0, 1000)
except AssertionError as error:
    print(error)
"""


@pytest.mark.parametrize(
    "fault",
    [
        ("kernels", "0 < (cell & 31) <= width", "0 < (cell & 31) <= width + 1"),
        ("kernels", "while side < 8:\n            cell =", "while side < 7:\n            cell ="),
        ("kernels", "-1 <= (cell & 31) - (start & 31)", "0 < (cell & 31) - (start & 31)"),
        ("game", "return self.flags < self.mines and", "return self.flags <= self.mines and"),
        ("game", "self.state < WON and", "self.state != WON and"),
    ],
    ids=["edge", "neighbour", "first dig", "flag limit", "move after a loss"],
)
def test_the_fuzzer_catches_it_and_prints_a_move_file(run_with_fault, fault):
    reason, _, moves = run_with_fault(*fault, FUZZ).partition("\n")
    assert reason.startswith("AssertionError")
    assert len(movefile.parse(moves)) == 1


@pytest.mark.parametrize(
    ("fault", "sample"),
    [
        (
            ("pcg32", "(high % bound << 16 | mixed) % bound", "(mixed & 255) % bound"),
            "draws(72, 100_000)[0]",
        ),
        (
            (
                "kernels",
                "placed + int(draw(generator, count - placed))",
                "int(draw(generator, count))",
            ),
            "layout_counts(3, 10_000)",
        ),
    ],
    ids=["draw from one byte", "naive shuffle"],
)
def test_chi_square_catches_it(run_with_fault, fault, sample):
    counts = run_with_fault(*fault, f"from support.fairness import *; print({sample})")
    assert chi_square_deviations(json.loads(counts)) > MOST_DEVIATIONS


@pytest.mark.parametrize(
    ("fault", "tests"),
    [
        (("pcg32", "mixed >= unfair", "mixed >= 0"), "test_pcg32"),
        (("game", "self.view.show_cells(self._cells, 1)", "pass"), "test_rules"),
        (
            ("kernels", "if faces[cell] | 2 == _QUESTION:", "if faces[cell] == _CLOSED:"),
            "test_rules",
        ),
    ],
    ids=["modulo bias", "skipped redraw", "flood stops at a question mark"],
)
def test_the_plain_tests_catch_it(run_with_fault, fault, tests):
    with pytest.raises(pytest.fail.Exception, match=r"(?s)MicroPython exited.*AssertionError"):
        run_with_fault(*fault, f"from support.plain_tests import run; run('core.{tests}')")
