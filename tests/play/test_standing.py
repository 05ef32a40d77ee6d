import pytest

from minesweeper.play.standing import standing


@pytest.mark.parametrize(
    ("best_times", "words"),
    [
        ([5000], "New record"),
        ([5000, 6000, 7000], "New record"),
        ([5000, 5000], "2nd best"),  # equalling a record does not take it
        ([3000, 4000, 5000], "3rd best"),
        ([3800, 3900, 4000], "1.2 s off your best"),
        ([4990, 4991, 4992], "0.1 s off your best"),
        ([], ""),
    ],
)
def test_a_win_has_its_place_or_its_gap_to_the_best(best_times, words):
    assert standing(best_times, 5000) == words
