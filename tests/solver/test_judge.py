"""What the judge makes of a dig, and the verdict that tells it."""

from itertools import combinations

import pytest

from minesweeper.core import game as rules
from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at
from minesweeper.play import marks
from minesweeper.solver import advice, judge, odds
from support import solver_samples as samples
from support.pictured_games import by_place, from_id, position


def verdict_after(game, x, y):
    game.play(rules.DIG, x, y)
    judgement, steps = samples.verdict_on(game)
    return judgement.kind, by_place(steps)


def judged(game, cell):
    return samples.judged(game.faces, game.mines, cell)


def test_a_provable_mine_is_proven_whatever_was_safe():
    kind, steps = verdict_after(position("ooo. o*.. o... ...*"), 1, 1)
    assert kind == judge.PROVABLE_MINE
    assert steps[1][1] == {(0, 0): marks.CIRCLED, (1, 1): marks.CROSS}


@pytest.mark.parametrize(("mine", "safe"), [((3, 3), (2, 1)), ((6, 3), (7, 1))])
def test_a_needless_guess_shows_the_mine_and_the_nearest_safe_cell(mine, safe):
    kind, steps = verdict_after(position("oo......oo *........* .......... ...*..*..."), *mine)
    assert kind == judge.NEEDLESS_GUESS and steps[-1][1][safe] == marks.TICK
    assert steps[0] == (
        "A needless guess: the mine that you hit had a risk of 7%. The ticked cell was safe.",
        {mine: marks.CROSS, safe: marks.TICK},
    )


@pytest.mark.parametrize(
    ("picture", "move", "ending"),
    [
        ("o*.. .... .... ...*", (1, 0), "33%. The framed cell was safest, at 8%."),
        ("o*.. .... .... ...*", (3, 3), "8%. No cell was safer."),
        (".*.. .... .... ...*", (1, 0), "13%. No cell was safer."),
    ],
)
def test_a_forced_guess_gives_its_odds_and_the_best(picture, move, ending):
    kind, [(text, _)] = verdict_after(position(picture), *move)
    assert kind == judge.FORCED_GUESS
    assert text == "A forced guess: the mine that you hit had a risk of " + ending


def test_a_toss_up_is_forced_whatever_was_safe_elsewhere_and_shows_both_cells():
    game = from_id("8x4:4,3,ua2200000")
    chances = samples.odds_of(game).chances
    assert 0 in [chances[cell] for cell in samples.cells_of(game) if game.faces[cell] == CLOSED]
    kind, [(_, drawn)] = verdict_after(game, 0, 0)
    assert (kind, drawn) == (judge.FIFTY_FIFTY, {(0, 0): marks.FRAME, (1, 0): marks.FRAME})


def test_a_toss_up_of_four_cells():
    game = position("ooooooo. o*oo*oo* oo*.ooo. oo.*ooo. o*oo*oo. ooooooo.")
    kind, [(_, drawn)] = verdict_after(game, 2, 2)
    assert kind == judge.FIFTY_FIFTY and len(drawn) == 4


def test_a_50_50_that_a_safe_cell_could_settle_is_needless():
    assert verdict_after(position("oo.. *... .... ...*"), 0, 1)[0] == judge.NEEDLESS_GUESS


def test_a_chord_on_a_wrong_flag_blames_the_flag_and_risks_all_that_it_opens():
    kind, [cause, (text, _)] = verdict_after(position("o*.. f... .... ...*"), 0, 0)
    assert cause == (
        "The ticked flag was wrong. "
        "So the circled 1 looked finished, and opened the mine that you hit.",
        {(0, 0): marks.CIRCLED, (0, 1): marks.TICK, (1, 0): marks.CROSS},
    )
    assert kind == judge.FORCED_GUESS and "a risk of 67%" in text  # two cells of the 1's three


def test_a_chord_can_be_sure_to_hit_a_mine_though_no_one_cell_is():
    kind, steps = verdict_after(position("oof. *... .... ...*"), 1, 0)
    assert kind == judge.PROVABLE_MINE and "could not all be right" in steps[1][0]
    assert steps[-1][1][2, 0] == marks.TICK


@pytest.mark.parametrize("seed", range(12))
def test_a_chords_risk_is_the_share_of_layouts_in_which_it_loses(seed):
    game = samples.new_game(4, 5, 5, seed)
    game.play(rules.REVEAL, 0, 0)
    closed = [cell for cell in samples.cells_of(game) if game.faces[cell] == CLOSED]
    around = {
        cell: [cell + step for step in NEIGHBOURS if cell + step in closed]
        for cell in samples.cells_of(game)
        if cell not in closed
    }
    layouts = [
        set(mines)
        for mines in combinations(closed, game.mines)
        if all(len(set(mines) & set(cells)) == game.faces[at] for at, cells in around.items())
    ]
    for number, cells in around.items():
        for flags in combinations(cells, game.faces[number]) if cells[game.faces[number] :] else ():
            for cell in closed:
                samples.play(game, rules.CLEAR, cell)
            for cell in flags:
                samples.play(game, rules.SET_FLAG, cell)
            losing = sum(not set(flags) <= mines for mines in layouts) / len(layouts)
            judgement = judged(game, number)
            assert judgement.risk / advice.CERTAIN == pytest.approx(losing, abs=0.0005)
            assert (judgement.kind == judge.PROVABLE_MINE) == (losing == 1)
            assert (judgement.kind == judge.SAFE_DIG) == (losing == 0)


def test_an_estimate_neither_excuses_nor_blames_a_guess(monkeypatch):
    monkeypatch.setattr(odds, "_COUNTING_BUDGET", 0)
    for picture in ("o*.. .... .... ...*", "oo.. *... .... ...*"):
        judgement = judged(position(picture), cell_at(3, 3))
        assert (judgement.kind, judgement.is_mistake) == (judge.UNSURE_GUESS, False)
        (text, _), *_ = verdict_after(position(picture), 3, 3)[1]
        assert text.startswith("A guess: ") and "about" in text
