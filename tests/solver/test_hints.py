"""Which hint is chosen, and what it says."""

from array import array

import pytest

from minesweeper.core import game as rules
from minesweeper.core.cells import CLOSED, FLAG, QUESTION, cell_at, column_of, row_of
from minesweeper.solver import advice
from support import solver_samples as samples

FACES = {"o": 0, ".": CLOSED, "*": CLOSED, "F": FLAG, "f": FLAG, "?": QUESTION}


def position(picture):
    """o open, . closed, * mine, F flagged mine, f wrong flag, ? question on a safe cell."""
    rows = picture.split()
    signs = {cell_at(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    mines = array("H", [cell for cell, sign in signs.items() if sign in "*F"])
    game = samples.new_game(len(rows[0]), len(rows), len(mines), 0)
    game.lay(mines)
    faces = bytearray(game.faces)
    for cell, sign in signs.items():
        faces[cell] = FACES[sign]
    game.resume(faces, 0, 0)
    return game


def told(hint):
    def place(cell):
        return column_of(cell), row_of(cell)

    return hint.kind, place(hint.cell), [place(cell) for cell in hint.proof], hint.text


def hint_at(picture):
    return told(samples.hint_for(position(picture)))


def test_the_mine_comes_before_the_safe_cell_that_rests_on_it():
    mine = (advice.MINE, (1, 1), [(0, 0)], "Mine: the 1 has no other choice.")
    assert hint_at("ooo. o*.. o... ...*") == mine
    assert hint_at("ooo. oF.. o... ...*") == (
        advice.SAFE,
        (2, 1),
        [(1, 0)],
        "Safe: the 1 has its mine.",
    )


def test_a_wrong_flag_comes_first_with_every_number_that_proves_it():
    expected = (advice.WRONG_FLAG, (1, 2), [(0, 1), (0, 0)], "Unflag: the 1 has its mine.")
    assert hint_at("ooo. o*.. of.. ...*") == expected


def test_a_question_mark_is_cleared_only_if_no_plain_cell_will_do():
    assert hint_at("oo?. oF?. ?.?. ...*")[:2] == (advice.SAFE, (1, 2))
    kind, _, _, text = hint_at("oo?. oF?. ???. ...*")
    assert (kind, text) == (advice.WRONG_FLAG, "Unmark: the 1 has its mine.")


def test_with_no_flag_left_the_hint_is_a_safe_cell():
    assert hint_at("ooo. o*.. o... ..fF")[0] == advice.SAFE


def test_a_pair():
    expected = (advice.SAFE, (2, 0), [(0, 0), (1, 0)], "Safe: the 1's mine fills the 1.")
    assert hint_at("oo.. *... .... ...*") == expected


def test_the_count_of_mines():
    assert hint_at("o*.. .... .... ....")[::3] == (advice.SAFE, "Safe: the mine count proves it.")
    assert hint_at("oF.. FF.. .... ....")[2:] == ([], "Safe: all mines are found.")


@pytest.mark.parametrize("picture", ["o*.. .... .... ...*", "oF.. .... .... ...*"])
def test_a_flag_is_not_evidence(picture):
    hint = samples.hint_for(position(picture))
    assert (hint.kind, hint.cell) == (advice.NOTHING_CERTAIN, 0)


def test_a_mine_is_offered_when_nothing_is_safe_but_only_until_it_is_flagged():
    assert hint_at("oF.. F*.. .... ...*")[:2] == (advice.MINE, (1, 1))
    assert hint_at("oF.. FF.. .... ...*")[0] == advice.NOTHING_CERTAIN


def test_before_the_first_dig_and_after_the_end():
    fresh = samples.new_game(9, 9, 10, 0)
    fresh.play(rules.MARK, 1, 1)
    won, lost = position("*.oo oooo oooo oooo"), position("*.oo oooo oooo oo.*")
    won.play(rules.DIG, 1, 0)
    lost.play(rules.DIG, 0, 0)
    for game, word in ((fresh, "anywhere"), (won, "over"), (lost, "over")):
        hint = samples.hint_for(game)
        assert (hint.kind, hint.cell) == (advice.NOTHING_CERTAIN, 0) and word in hint.text


@pytest.mark.parametrize(
    ("picture", "move", "kind", "text"),
    [
        (
            "oo.. *... .... ...*",
            (3, 3),
            advice.SAFE,
            "You hit a mine. This cell was provably safe.",
        ),
        (
            "o*.. .... .... ...*",
            (1, 0),
            advice.NOTHING_CERTAIN,
            "You hit a mine. No safe move: you had to guess.",
        ),
        (
            "o*.. f... .... ...*",
            (0, 0),
            advice.NOTHING_CERTAIN,
            "You hit a mine. No safe move: you had to guess.",
        ),
        ("o*.. **.. .... ...*", (1, 0), advice.NOTHING_CERTAIN, "You dug a provable mine."),
        (
            ".*.. .... .... ...*",
            (1, 0),
            advice.NOTHING_CERTAIN,
            "You hit a mine. No safe move: you had to guess.",
        ),
    ],
)
def test_the_verdict_on_a_loss(picture, move, kind, text):
    game = position(picture)
    game.play(rules.DIG, *move)
    verdict = samples.verdict_on(game)
    assert (verdict.kind, verdict.text) == (kind, text)


def test_there_is_no_verdict_without_a_loss():
    with pytest.raises(ValueError, match="not lost"):
        samples.verdict_on(position("oo.. *... .... ...*"))
