"""Each invariant can fail."""

import pytest

from minesweeper.core.cells import CLOSED, FLAG, MINE, cell_at
from minesweeper.core.game import DIG, LOST, READY, RUNNING, WON
from minesweeper.core.invariants import broken_invariant, is_consistent
from support.positions import laid

LAYOUT = "...*. ..... ...*. ..... *...."
FOUR_FLAGS = dict.fromkeys([(4, 0), (4, 1), (4, 2), (4, 3)], FLAG)


@pytest.mark.parametrize(
    ("dug", "faces", "attributes", "expected"),
    [
        (True, {(2, 1): 1}, {}, "cell 2,1 cannot show face 1"),
        (True, {(3, 0): 0}, {}, "cell 3,0 cannot show face 0"),
        (True, {(3, 0): MINE}, {}, "cell 3,0 cannot show face 12"),
        (True, {}, {"state": WON}, "cell 3,0 cannot show face 9"),
        (True, {}, {"state": LOST}, "cell 3,0 cannot show face 9"),
        (True, {(5, 0): CLOSED}, {}, "the border is whole"),
        (True, {}, {"mines": 4}, "the mine count is exact"),
        (True, {(0, 0): CLOSED}, {}, "the open cells are counted"),
        (True, {(4, 4): FLAG}, {}, "the flags are counted"),
        (True, FOUR_FLAGS, {"flags": 4}, "flags never outnumber mines"),
        (
            True,
            dict.fromkeys([(3, 0), (3, 2), (0, 4)], MINE),
            {"state": LOST},
            "a loss has an exploded mine",
        ),
        (True, {}, {"state": READY}, "ready means none open"),
        (False, {}, {"state": RUNNING}, "ready means none open"),
        (
            False,
            {(0, 0): 0},
            {"state": RUNNING, "opened": 1, "has_mines": False},
            "a started game has mines",
        ),
        (False, {}, {"elapsed_ms": 1}, "the timer waits for the first dig"),
    ],
)
def test_damage_is_named(dug, faces, attributes, expected):
    game = laid(LAYOUT)
    if dug:
        game.play(DIG, 0, 0)
    assert is_consistent(game)
    for spot, face in faces.items():
        game.faces[cell_at(*spot)] = face
    vars(game).update(attributes)
    assert not is_consistent(game)
    assert broken_invariant(game) == expected


def test_a_missed_win_is_named():
    game = laid("*... .... .... ....")
    game.play(DIG, 3, 3)
    game.state = RUNNING
    assert broken_invariant(game) == "won means every safe cell is open"
