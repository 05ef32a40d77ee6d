"""Which hint is chosen, and what it says."""

import pytest

from minesweeper.core import game as rules
from minesweeper.core.cells import cell_at, column_of
from minesweeper.play import marks
from minesweeper.solver import advice, hints, odds
from minesweeper.solver.pace import finish
from support import solver_samples as samples
from support.pictured_games import by_place, from_id, place, position


def told(game):
    return by_place(samples.steps_of(samples.hint_for(game), game))


def hint_at(picture, in_view=None):
    """The hint's kind, its cell, its numbers and its text."""
    game = position(picture)
    hint = samples.hint_for(game, in_view)
    text = samples.text_of(samples.steps_of(hint, game))
    return hint.kind, place(hint.cell), [place(cell) for cell in hint.proof], text


def test_the_first_step_only_says_where_to_look_and_the_last_ticks_all_that_is_proven():
    assert told(position("ooo. oF.. o... ...*")) == [
        ("Look at the circled 1.", {(1, 0): marks.CIRCLED}),
        (
            "The circled 1 already has its mine: the flag. So the ticked cell is safe. Dig it.",
            {(1, 0): marks.CIRCLED, (2, 1): marks.TICK},
        ),
    ]
    text, drawn = told(position("oo.. oF.. o... ...*"))[-1]
    assert text.endswith("So the 2 ticked cells are safe. Dig them.")
    assert drawn == {(1, 0): marks.CIRCLED, (2, 0): marks.TICK, (2, 1): marks.TICK}


def test_a_player_who_flags_gets_the_mine_before_the_safe_cell_that_rests_on_it():
    assert hint_at("ooo. o*.. o... ...F") == (
        advice.MINE,
        (1, 1),
        [(0, 0)],
        "Look at the circled 1. The circled 1 touches only 1 unopened cell. "
        "So the crossed cell is a mine. Flag it.",
    )


def test_a_player_without_flags_gets_the_safe_cell_with_its_mine_proven():
    _, (text, grounds), (last, drawn) = told(position("ooo. o*.. o... ...*"))
    assert text == "First, the underlined 1 touches only 1 unopened cell. So the star is a mine."
    assert grounds == {(0, 0): marks.UNDERLINED, (1, 1): marks.STAR}
    assert "its mine: the star" in last and drawn[2, 1] == marks.TICK


@pytest.mark.parametrize("seed", range(3))
def test_a_player_without_flags_is_never_told_to_flag(seed):
    game = samples.new_game(16, 16, 50, seed)
    game.play(rules.REVEAL, 3, 3)
    while game.state == rules.RUNNING:
        hint = samples.hint_for(game)
        assert hint.kind in (advice.SAFE, advice.GUESS)
        for cell in hint.cells:
            samples.play(game, rules.REVEAL, cell)


@pytest.mark.parametrize("picture", ["ooo. o*.. of.. ...*", "ooo. oF.. of.. *..*"])
def test_a_wrong_flag_comes_first_and_the_mine_that_shows_it_up_is_proven(picture):
    (look, _), (_, grounds), (_, proof), (action, _) = told(position(picture))
    assert hint_at(picture)[0] == advice.WRONG_FLAG and "One of your flags is wrong" in look
    assert grounds == {(0, 0): marks.UNDERLINED, (1, 1): marks.STAR}
    assert proof == {(0, 1): marks.CIRCLED, (1, 1): marks.STAR, (1, 2): marks.TICK}
    assert action.startswith("Take the flag off the ticked cell")


def test_a_wrong_flag_beside_a_blank():
    assert "The circled blank touches no mine at all." in hint_at("fo.. oo.. .... ...*")[3]


def test_a_question_mark_is_cleared_only_if_no_plain_cell_will_do():
    assert hint_at("oo?. oF?. ?.?. ...*")[:2] == (advice.SAFE, (1, 2))
    kind, _, _, text = hint_at("oo?. oF?. ???. ...*")
    assert kind == advice.WRONG_FLAG and "Take the question marks off" in text


def test_with_no_flag_left_the_hint_is_a_safe_cell():
    assert hint_at("ooo. o*.. o... ..fF")[0] == advice.SAFE


def test_a_pair_of_equal_numbers_is_told_apart_by_shapes():
    pair = {(0, 1): marks.CIRCLED, (1, 1): marks.BOXED}
    dots = {(0, 0): marks.DOT, (1, 0): marks.DOT}
    assert told(from_id("5x4:2,3,u50000")) == [
        ("Look at the circled 1 and the boxed 1.", pair),
        (
            "The circled 1 needs 1 mine among the 2 cells with a dot.",
            {(0, 1): marks.CIRCLED} | dots,
        ),
        (
            "The boxed 1 touches every dot, and gets its mine there. "
            "So the ticked cell is safe. Dig it.",
            pair | dots | {(2, 0): marks.TICK},
        ),
    ]


def test_a_proof_by_the_count_gives_the_count_and_ticks_every_cell_that_it_clears():
    steps = told(position("o*.. .... .... ...."))
    assert "The board has 1 mine" in steps[1][0] and "leaves 0 mines" in steps[2][0]
    assert steps[3][1][0, 0] == marks.UNDERLINED and "at least 1 more" in steps[3][0]
    assert list(steps[-1][1].values()) == [marks.TICK] * 12
    assert "That leaves 0 to find" in hint_at("oF.. FF.. .... ....")[3]


def test_a_cell_in_view_is_preferred():
    picture = "oo....oo oF....Fo ........ ...*...."
    assert hint_at(picture, lambda cell: column_of(cell) < 4)[1][0] < 4
    assert hint_at(picture, lambda cell: column_of(cell) >= 4)[1][0] >= 4
    assert hint_at(picture, lambda _: False)[:2] == hint_at(picture)[:2]


@pytest.mark.parametrize("picture", ["o*.. .... .... ...*", "oF.. .... .... ...*"])
def test_a_flag_is_not_evidence_and_a_guess_says_its_risk(picture):
    kind, _, _, text = hint_at(picture)
    assert kind == advice.GUESS and text.endswith("a risk of 8%. Dig it.")  # 1 in 12


def test_a_mine_is_offered_when_nothing_is_safe_but_only_until_it_is_flagged():
    assert hint_at("oF.. F*.. .... ...*")[:2] == (advice.MINE, (1, 1))
    assert hint_at("oF.. FF.. .... ...*")[0] == advice.GUESS


def test_someone_who_plays_without_flags_gets_the_guess():
    assert hint_at("o*.. **.. .... ...*")[0] == advice.GUESS
    assert hint_at("oFo*o*o*o* ********** .......... *.........")[0] == advice.GUESS


def test_before_the_first_dig_and_after_the_end():
    fresh = samples.new_game(9, 9, 10, 0)
    fresh.play(rules.MARK, 1, 1)
    won, lost = position("*.oo oooo oooo oooo"), position("*.oo oooo oooo oo.*")
    won.play(rules.DIG, 1, 0)
    lost.play(rules.DIG, 0, 0)
    for game, word in ((fresh, "anywhere"), (won, "over"), (lost, "over")):
        hint = samples.hint_for(game)
        assert (hint.kind, hint.cell) == (advice.NOTHING_CERTAIN, 0)
        assert word in samples.text_of(samples.steps_of(hint, game))


def test_a_percent_is_0_or_100_only_for_a_certainty():
    chances = (0, 1, 149, 150, odds.CERTAIN - 1, odds.CERTAIN)
    assert [advice.percent(chance) for chance in chances] == [0, 1, 1, 2, 99, 100]


def test_odds_outlast_later_work():
    game = position("o*.. .... .... ...*")
    weighed = samples.odds_of(game)
    samples.hint_for(position("oo.. *... .... ...*"))
    game.play(rules.DIG, 2, 2)
    assert [weighed.percent(cell_at(x, x)) for x in range(4)] == [0, 33, 8, 8]


def test_a_long_job_comes_in_slices():
    game = position("o*o*o*o*o* .......... *o*o*o*o*o ..........")
    assert len(list(hints.find_hint(samples.WORKSPACE, game.faces, 10))) > 5


def test_a_toss_up_is_the_first_guess_to_take_and_both_its_cells_are_marked():
    for text, drawn in (steps := told(position("*.FooF.. ooFooF.. oooooF.. oooooF.*"))):
        assert drawn == {(0, 0): marks.FRAME, (1, 0): marks.FRAME}, text
    assert "50/50" in steps[-1][0]


def test_a_job_begins_again_if_another_has_used_the_workspace():
    game = position("o*o*o*o*o* .......... *o*o*o*o*o ..........")
    expected = samples.odds_of(game).chances
    slices = len(list(odds.find_odds(samples.WORKSPACE, game.faces, game.mines)))
    for done in range(1, slices + 1):
        job = odds.find_odds(samples.WORKSPACE, game.faces, game.mines)
        for _ in range(done):
            next(job)
        samples.hint_for(position("oo.. *... .... ...*"))
        assert finish(job).chances == expected
