"""Every value, cell and layout is equally likely, and boards are as hard as other programs'."""

import json
import math

import pytest

from support import micropython, soak
from support.statistics import MOST_DEVIATIONS, chi_square_deviations

pytestmark = pytest.mark.soak


def sample(function, *arguments):
    script = f"from support.fairness import {function}; print({function}{arguments})"
    return json.loads(micropython.run(script, timeout=None))


@pytest.mark.parametrize("bound", [2, 7, 72, 471, 891])
def test_the_bounded_draw(bound):
    for counts in sample("draws", bound, soak.scale(100_000, 5_000_000)):
        assert abs(chi_square_deviations(counts)) < MOST_DEVIATIONS


@pytest.mark.parametrize(
    "deal", [(9, 9, 10, 4, 4), (9, 9, 10, 0, 0), (30, 16, 99, 29, 7), (4, 30, 100, 2, 29)]
)
def test_mine_positions(deal):
    width, _, mines, x, y = deal
    counts = sample("mine_counts", *deal, soak.scale(3000, 100_000))
    in_block = [max(abs(n % width - x), abs(n // width - y)) <= 1 for n in range(len(counts))]
    assert [count == 0 for count in counts] == in_block
    free = [count for count in counts if count]
    assert abs(chi_square_deviations(free, mines / len(free))) < MOST_DEVIATIONS


def test_whole_layouts():
    counts = sample("layout_counts", 3, soak.scale(10_000, 500_000))
    assert len(counts) == math.comb(7, 3)
    assert abs(chi_square_deviations(counts)) < MOST_DEVIATIONS


# The mean and standard deviation over 20,000 uniformly dealt boards, as ms-toollib scores them.
@pytest.mark.parametrize(
    ("level", "mean", "deviation"),
    [((9, 9, 10), 14.23, 4.42), ((16, 16, 40), 63.22, 11.26), ((30, 16, 99), 170.46, 19.02)],
)
def test_mean_3bv(level, mean, deviation):
    count = soak.scale(3000, 100_000)
    ours = sample("mean_three_bv", *level, count)
    print(f"{level}: mean 3BV {ours:.2f}")
    assert abs(ours - mean) < MOST_DEVIATIONS * deviation * math.sqrt(1 / count + 1 / 20_000)
