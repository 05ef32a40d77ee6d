"""Which hint is chosen, and what it says."""

from array import array

import pytest

from minesweeper.core import game as rules
from minesweeper.core.cells import CLOSED, FLAG, QUESTION, cell_at, column_of, row_of
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
from minesweeper.play import advice_words, marks
from minesweeper.solver import advice, hints, odds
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


def from_id(game_id):
    game = rules.Game(Pcg32())
    gameid.start(game, gameid.parse(game_id))
    return game


def place(cell):
    return column_of(cell), row_of(cell)


def steps_of(given, game):
    return [
        (text, {place(cell): bits for cell, bits in marked.items()})
        for text, marked in advice_words.steps(given, game.faces)
    ]


def hint_at(picture, in_view=None):
    """The hint's kind, its cell, its numbers and its text."""
    game = position(picture)
    hint = samples.hint_for(game, in_view)
    text = samples.text_of(hint, game)
    return hint.kind, place(hint.cell), [place(cell) for cell in hint.proof], text


def verdict_after(game, x, y):
    game.play(rules.DIG, x, y)
    verdict = samples.verdict_on(game)
    return verdict.reason, steps_of(verdict, game)


def test_the_mine_comes_before_the_safe_cell_that_rests_on_it():
    assert hint_at("ooo. o*.. o... ...*") == (
        advice.MINE,
        (1, 1),
        [(0, 0)],
        "The circled 1 needs 1 mine, and touches only 1 unopened cell. "
        "So the crossed cell is a mine.",
    )
    assert hint_at("ooo. oF.. o... ...*") == (
        advice.SAFE,
        (2, 1),
        [(1, 0)],
        "The circled 1 already has 1 flagged mine, leaving none for any cell with a dot. "
        "So the ticked cell is safe.",
    )


@pytest.mark.parametrize("picture", ["ooo. o*.. of.. ...*", "ooo. oF.. of.. *..*"])
def test_a_wrong_flag_comes_first_and_the_mine_that_shows_it_up_is_proven(picture):
    game = position(picture)
    hint = samples.hint_for(game)
    (text, _), (_, grounds), (_, proof) = steps_of(hint, game)
    assert hint.kind == advice.WRONG_FLAG and "its flag is wrong" in text
    assert grounds == {(0, 0): marks.UNDERLINED, (1, 1): marks.STAR, (1, 2): marks.TICK}
    assert proof == {
        (0, 1): marks.CIRCLED,
        (1, 1): marks.STAR,
        (1, 2): marks.TICK | marks.DOT,
    }


def test_a_wrong_flag_beside_a_blank():
    assert hint_at("fo.. oo.. .... ...*")[3] == (
        "The ticked cell is safe, so its flag is wrong: take it off. "
        "The circled cell is blank, which means that no mine touches it. "
        "So the ticked cell is safe."
    )


def test_a_question_mark_is_cleared_only_if_no_plain_cell_will_do():
    assert hint_at("oo?. oF?. ?.?. ...*")[:2] == (advice.SAFE, (1, 2))
    kind, _, _, text = hint_at("oo?. oF?. ???. ...*")
    assert kind == advice.WRONG_FLAG and "its ? is in the way" in text


def test_with_no_flag_left_the_hint_is_a_safe_cell():
    assert hint_at("ooo. o*.. o... ..fF")[0] == advice.SAFE


def test_a_pair_of_equal_numbers_is_told_apart_by_shapes():
    game = from_id("5x4:2,3,u50000")
    (first, circled), (second, both) = steps_of(samples.hint_for(game), game)
    assert first == "The circled 1 needs 1 mine among the cells with a dot."
    assert second == (
        "The boxed 1 touches every dot, which gives it the 1 mine it needs. "
        "So the ticked cell is safe."
    )
    assert circled == {
        (0, 1): marks.CIRCLED,
        (0, 0): marks.DOT,
        (1, 0): marks.DOT,
        (2, 0): marks.TICK,
    }
    assert both == {
        (0, 1): marks.CIRCLED,
        (1, 1): marks.BOXED,
        (0, 0): marks.DOT | marks.SQUARE,
        (1, 0): marks.DOT | marks.SQUARE,
        (2, 0): marks.SQUARE | marks.TICK,
    }


def test_a_proof_by_the_count_gives_the_count():
    kind, _, _, text = hint_at("o*.. .... .... ....")
    assert kind == advice.SAFE and "would take 2 mines" in text and "has 1 mine left" in text
    assert hint_at("oF.. FF.. .... ....")[3].startswith("Every mine is accounted for")


def test_a_cell_in_view_is_preferred():
    picture = "oo....oo oF....Fo ........ ...*...."
    assert hint_at(picture, lambda cell: column_of(cell) < 4)[1][0] < 4
    assert hint_at(picture, lambda cell: column_of(cell) >= 4)[1][0] >= 4
    assert hint_at(picture, lambda _: False)[:2] == hint_at(picture)[:2]


@pytest.mark.parametrize("picture", ["o*.. .... .... ...*", "oF.. .... .... ...*"])
def test_a_flag_is_not_evidence_and_a_guess_says_its_risk(picture):
    kind, _, _, text = hint_at(picture)
    assert kind == advice.GUESS and text.endswith("with a risk of 8%.")  # 1 mine in 12 cells


def test_a_mine_is_offered_when_nothing_is_safe_but_only_until_it_is_flagged():
    assert hint_at("oF.. F*.. .... ...*")[:2] == (advice.MINE, (1, 1))
    assert hint_at("oF.. FF.. .... ...*")[0] == advice.GUESS


def test_someone_who_plays_without_flags_gets_the_guess():
    assert hint_at("o*o*o*o*o* ********** .......... *.........")[0] == advice.GUESS


def test_before_the_first_dig_and_after_the_end():
    fresh = samples.new_game(9, 9, 10, 0)
    fresh.play(rules.MARK, 1, 1)
    won, lost = position("*.oo oooo oooo oooo"), position("*.oo oooo oooo oo.*")
    won.play(rules.DIG, 1, 0)
    lost.play(rules.DIG, 0, 0)
    for game, word in ((fresh, "anywhere"), (won, "over"), (lost, "over")):
        hint = samples.hint_for(game)
        assert (hint.kind, hint.cell) == (advice.NOTHING_CERTAIN, 0)
        assert word in samples.text_of(hint, game)


def test_a_percent_is_0_or_100_only_for_a_certainty():
    chances = (0, 1, 149, 150, odds.CERTAIN - 1, odds.CERTAIN)
    assert [odds.percent(chance) for chance in chances] == [0, 1, 1, 2, 99, 100]


def test_odds_outlast_later_work():
    game = position("o*.. .... .... ...*")
    weighed = samples.odds_of(game)
    samples.hint_for(position("oo.. *... .... ...*"))
    game.play(rules.DIG, 2, 2)
    assert [weighed.percent(cell_at(x, x)) for x in range(4)] == [0, 33, 8, 8]


def test_a_long_job_comes_in_slices():
    game = position("o*o*o*o*o* .......... *o*o*o*o*o ..........")
    assert len(list(hints.find_hint(game.faces, 10, 4, 10))) > 5


def test_a_provable_mine_is_proven_whatever_was_safe():
    reason, steps = verdict_after(position("ooo. o*.. o... ...*"), 1, 1)
    assert reason == advice.DUG_A_PROVEN_MINE
    assert steps[1][1] == {(0, 0): marks.CIRCLED, (1, 1): marks.CROSS | marks.DOT}


@pytest.mark.parametrize(("mine", "safe"), [((3, 3), (2, 1)), ((6, 3), (7, 1))])
def test_a_needless_guess_shows_the_mine_and_the_nearest_safe_cell(mine, safe):
    reason, steps = verdict_after(position("oo......oo *........* .......... ...*..*..."), *mine)
    assert reason == advice.MISSED_A_SAFE_CELL
    assert steps[0] == (
        "A needless guess: the crossed mine that you hit had a risk of 7%. "
        "The ticked cell was safe.",
        {mine: marks.CROSS, safe: marks.TICK},
    )


@pytest.mark.parametrize(
    ("picture", "move", "ending"),
    [
        ("o*.. .... .... ...*", (1, 0), "33%. The framed cell was safest, at 8%."),
        ("o*.. f... .... ...*", (0, 0), "33%. The framed cell was safest, at 8%."),  # a chord
        ("o*.. .... .... ...*", (3, 3), "8%. No cell was safer."),
        (".*.. .... .... ...*", (1, 0), "13%. No cell was safer."),
    ],
)
def test_a_forced_guess_gives_its_odds_and_the_best(picture, move, ending):
    reason, [(text, _)] = verdict_after(position(picture), *move)
    assert reason == advice.HAD_TO_GUESS
    assert text == "A forced guess: the crossed mine that you hit had a risk of " + ending


def test_a_toss_up_is_forced_whatever_was_safe_elsewhere():
    game = from_id("8x4:4,3,ua2200000")
    assert 0 in [
        samples.odds_of(game).chances[c] for c in samples.cells_of(game) if game.faces[c] == CLOSED
    ]
    assert verdict_after(game, 0, 0)[0] == advice.TOSS_UP


def test_a_toss_up_of_four_cells():
    game = position("ooooooo. o*oo*oo* oo*.ooo. oo.*ooo. o*oo*oo. ooooooo.")
    assert verdict_after(game, 2, 2)[0] == advice.TOSS_UP


def test_a_toss_up_is_the_first_guess_to_take():
    kind, cell, _, text = hint_at("*.FooF.. ooFooF.. oooooF.. oooooF.*")
    assert (kind, cell) == (advice.GUESS, (0, 0)) and "50%" in text and "ever resolve" in text


def test_a_50_50_that_a_safe_cell_could_settle_is_needless():
    assert verdict_after(position("oo.. *... .... ...*"), 0, 1)[0] == advice.MISSED_A_SAFE_CELL


def test_there_is_no_verdict_without_a_loss():
    with pytest.raises(ValueError, match="not lost"):
        samples.verdict_on(position("oo.. *... .... ...*"))
