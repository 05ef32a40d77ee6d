"""`minesweeper hint` on a position whose mines are unknown."""

import json
import random
from itertools import combinations, product

import pytest

from minesweeper.formats import minefile
from minesweeper.play.study import Study
from minesweeper_tools import cli


@pytest.fixture
def hint(tmp_path, capsys):
    def run(text, name="position.mine"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        status = cli.main(["hint", str(tmp_path / name), "--json"])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return run


@pytest.mark.parametrize(
    "text",
    [
        "4x2x2\nHHHH\n1121\n",
        "\ufeff4 X 2 X 2 \r\n\r\n?.#h  \r\n1121",
        "4x2x2\rHFHH\r1121\r".encode("utf-16"),
    ],
)
@pytest.mark.parametrize("name", ["position.mine", "pasted.txt"])
def test_a_position_gets_its_odds_and_a_hint_however_it_was_saved(hint, text, name):
    answer = hint(text, name)
    assert answer["exact"] and answer["odds"] == [[0, 1, 0, 1], [None] * 4]
    x, y = answer["cell"]
    assert answer["odds"][y][x] == {"safe": 0, "mine": 1}[answer["kind"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2x2x1\n3H\n11\n", "the 3 at 0,0 cannot be met, since it touches 1 closed cell"),
        ("3x1x1\n0H1\n", "the 1 at 2,0 cannot be met"),
        ("3x1x2\nH1H\n", "cannot be met with 2 mines. The nearest that could fit is 1"),
        ("3x2x1\nHHH\n", "cut short: it has 1 of its 2 rows"),
        ("3x1x1\nH1\n", "line 2: a row needs 3 cells, not 2"),
        ("99x1x1\n", "width must be 1 to 30"),
        ("H1H\n", "starts with WIDTHxHEIGHTxMINES"),
        pytest.param("3x1x1\n" + "\n" * 70_000, "the limit is 65536 characters", id="long"),
    ],
)
def test_an_impossible_or_malformed_one_gets_its_cause(hint, text, cause):
    assert cause in hint(text)


def test_a_position_is_called_impossible_exactly_when_no_layout_fits():
    chance, places = random.Random(1), list(product(range(4), range(3)))
    outcomes = set()

    def count(mines, x, y):
        return sum(max(abs(x - at_x), abs(y - at_y)) == 1 for at_x, at_y in mines)

    for _ in range(300):
        chance.shuffle(places)
        numbers = {place: count(places[:3], *place) for place in places[8:]}
        numbers[places[8]] = chance.randrange(4)
        mines = chance.randrange(1, 6)
        fits = any(
            all(count(layout, *place) == number for place, number in numbers.items())
            for layout in combinations(places[:8], mines)
        )
        rows = ["".join(str(numbers.get((x, y), "H")) for x in range(4)) for y in range(3)]
        position = minefile.read("\n".join([f"4x3x{mines}", *rows]))
        if fits:
            Study(position)
        else:
            with pytest.raises(ValueError, match=r"impossible.*cannot be met"):
                Study(position)
        outcomes.add(fits)
    assert outcomes == {False, True}
