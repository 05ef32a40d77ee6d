"""Odds, hints and verdicts against ms-toollib and brute force, in positions from played games."""

import re
from collections import Counter

import pytest

from minesweeper.core import game as rules
from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, cell_at
from minesweeper.core.levels import LEVELS
from minesweeper.play import marks
from minesweeper.solver import advice, judge
from support import solver_samples as samples
from support.positions import picture
from support.soak import scale
from support.solver_oracles import (
    certain,
    chances_by_brute_force,
    chances_by_toollib,
    on_micropython,
)

POSITIONS = {
    (9, 9, 10): scale(100, 700),
    (16, 16, 40): scale(60, 700),
    (30, 16, 99): scale(150, 3000),
    (16, 16, 64): scale(50, 300),
    (30, 16, 120): scale(40, 300),
}

# A step names only what it draws, and draws only what it or an earlier step names.
SHAPES = {
    "circled": marks.CIRCLED,
    "dot": marks.DOT,
    "square": marks.SQUARE,
    "boxed": marks.BOXED,
    "ticked": marks.TICK,
    "crossed": marks.CROSS,
    "you hit": marks.CROSS,
    "framed": marks.FRAME,
    "underlined": marks.UNDERLINED,
    "star": marks.STAR,
    "M": marks.IF_MINE,
    "S": marks.IF_SAFE,
}


def by_cell(values, width):
    return {cell_at(i % width, i // width): value for i, value in enumerate(values)}


def check_odds(sample, width, truth):
    """Returns the largest error."""
    ours = by_cell(sample["chances"], width)
    safe, mines = certain(truth)
    our_safe, our_mines = certain({cell: ours[cell] / advice.CERTAIN for cell in truth})
    assert our_safe <= safe and our_mines <= mines, sample
    if not sample["exact"]:
        return 0
    assert (our_safe, our_mines) == (safe, mines), sample
    error = max(abs(ours[cell] / advice.CERTAIN - truth[cell]) for cell in truth)
    assert error < 0.001, sample
    return error


def check_advice(sample, width, truth):
    face_of = by_cell(sample["faces"], width)
    safe, mines = certain(truth)
    hint, verdict, fatal = sample["hint"], sample["verdict"], sample["fatal"]
    no_safe_cell = not safe or not sample["exact"]
    assert {
        advice.SAFE: hint["cell"] in safe and face_of[hint["cell"]] == ".",
        advice.WRONG_FLAG: hint["cell"] in safe and face_of[hint["cell"]] in "F?",
        advice.MINE: hint["cell"] in mines and face_of[hint["cell"]] != "F",
        advice.GUESS: no_safe_cell and hint["cell"] in truth.keys() - mines,
    }[hint["kind"]], sample
    safest = truth.get(verdict["safest"], 1) < min(truth.values()) + 0.001
    assert (
        verdict["cell"] == fatal
        and {
            judge.PROVABLE_MINE: fatal in mines and fatal in verdict["cells"],
            judge.NEEDLESS_GUESS: verdict["safest"] in safe and fatal not in mines,
            judge.FORCED_GUESS: not safe and fatal not in mines and safest,
            judge.FIFTY_FIFTY: truth[fatal] == pytest.approx(0.5, abs=0.001),
            judge.UNSURE_GUESS: not sample["exact"],
        }[verdict["kind"]]
    ), sample
    assert not {bits for _, bits in hint["steps"][0][1] if bits & (marks.TICK | marks.CROSS)}
    assert re.search(r"(Dig|Flag|Take) [^.]*\.$", hint["steps"][-1][0]), sample
    for steps in (hint["steps"], verdict["steps"]):
        check_steps(steps, face_of, safe, mines | {fatal})


def check_steps(steps, face_of, safe, mines):
    named = 0
    for text, marked in steps:
        assert 0 < len(text) <= 108 and text.isascii(), text
        for word, bit in SHAPES.items():
            if re.search(rf"\b{word}s?\b", text.replace("Star", "star")):
                assert any(bits & bit for _, bits in marked), (text, marked)
                named |= bit
        for cell, bits in marked:
            on_a_number = bits & (marks.CIRCLED | marks.BOXED | marks.UNDERLINED)
            assert face_of[cell].isdigit() == bool(on_a_number), (text, marked)
            assert not bits & ~named, (text, marked)
            assert not bits & (marks.STAR | marks.CROSS) or cell in mines, (text, marked)
            assert not bits & marks.TICK or cell in safe, (text, marked)
    check_walk(steps, face_of)


def check_walk(steps, face_of):
    """What a walk says of its circled number can be seen from the marks alone."""
    for text, marked in steps:
        bits = dict(marked)
        for number in (cell for cell in bits if bits[cell] & marks.CIRCLED):
            closed = [number + to for to in NEIGHBOURS if face_of.get(number + to, "0") in ".F?"]
            safe = sum(bool(bits.get(cell, 0) & marks.IF_SAFE) for cell in closed)
            mines = sum(
                bool(bits[cell] & (marks.IF_MINE | marks.STAR))
                if cell in bits
                else face_of[cell] == "F"
                for cell in closed
            )
            needs = int(face_of[number])
            assert "too many mines" not in text or mines > needs, steps
            assert "too few cells" not in text or len(closed) - safe < needs, steps
            assert "has all its mines" not in text or mines >= needs, steps
            assert "needs every cell" not in text or len(closed) - safe == needs, steps


@pytest.mark.soak
def test_positions_from_play_against_toollib():
    seen = Counter()
    error = 0
    for (width, height, total), count in POSITIONS.items():
        for sample in on_micropython("positions", width, height, total, count):
            truth = chances_by_toollib(sample["faces"], width, total)
            error = max(error, check_odds(sample, width, truth))
            check_advice(sample, width, truth)
            seen[f"estimates at {width}x{height}, {total}"] += not sample["exact"]
            seen["estimates"] += not sample["exact"]
            seen["guesses"] += sample["hint"]["kind"] == advice.GUESS
            seen["long proofs"] += sample["hint"]["reason"] == advice.NO_LAYOUT_FITS
            seen["counts"] += sample["hint"]["reason"] == advice.COUNT_OF_MINES
    print(dict(seen), "largest error", error)
    assert min(seen["guesses"], seen["long proofs"], seen["counts"]) > 0
    assert seen["estimates"] <= sum(POSITIONS.values()) / 200
    assert seen["estimates at 30x16, 99"] < POSITIONS[30, 16, 99] / 1000


def check_proof(game, hint, mines):
    """The marked numbers and the proven mines suffice, with the count only if that is cited."""
    cells = samples.cells_of(game)
    given = frozenset(cell for cell in mines if game.faces[cell] == FLAG or cell in hint.rests_on)
    counts = [game.mines]
    if hint.reason != advice.COUNT_OF_MINES:
        cells = {number + step for number in hint.proof for step in NEIGHBOURS} & set(cells)
        given &= cells
        counts = range(len(given), len(cells) + 1)
    shown = certain(chances_by_brute_force(game.faces, cells, counts, hint.proof, given))
    assert set(hint.cells) <= shown[hint.kind == advice.MINE], (picture(game), vars(hint))


@pytest.mark.soak
@pytest.mark.parametrize("size", [(4, 4, 4), (5, 4, 5), (5, 5, 5), (6, 4, 6), (4, 5, 8)], ids=str)
def test_small_boards_against_brute_force(size):
    width, _, total = size
    game = samples.new_game(*size, 0)
    cells = samples.cells_of(game)
    for sample in samples.positions(*size, scale(60, 2000)):
        for cell, face in by_cell(sample["faces"], width).items():
            game.faces[cell] = "012345678.F?".index(face)
        truth = chances_by_brute_force(game.faces, cells, [total])
        assert sample["exact"]
        check_odds(sample, width, truth)
        check_advice(sample, width, truth)
        hint = samples.hint_for(game)
        if hint.kind != advice.GUESS:
            check_proof(game, hint, certain(truth)[1])


@pytest.mark.soak
@pytest.mark.parametrize("size", [*LEVELS, (16, 16, 64), (30, 16, 120), (4, 4, 4)], ids=str)
def test_hints_alone_finish_no_guess_boards(size):
    count = scale(4, 100)
    assert [game["won"] for game in on_micropython("hinted_games", *size, count)] == [True] * count


@pytest.mark.soak
def test_hints_alone_win_most_expert_games():
    count = scale(30, 10_000)
    games = on_micropython("guessed_games", 0, count)
    won, guesses, estimates = (
        sum(game[key] for game in games) for key in ("won", "guesses", "estimates")
    )
    print(f"won {won} of {count}, with {guesses} guesses, of which {estimates} from estimates")
    assert won >= count * scale(0.35, 0.52)
    assert estimates <= guesses / 1000


@pytest.mark.soak
@pytest.mark.parametrize("mines", [150, 225, 400])
def test_the_largest_board_always_gets_odds_a_hint_and_a_verdict(mines):
    found = on_micropython("positions", 30, 30, mines, scale(8, 300))
    print(f"{sum(not sample['exact'] for sample in found)} estimates in {len(found)}")
    for sample in found:
        faces = by_cell(sample["faces"], 30)
        assert faces[sample["hint"]["cell"]] in ".F?" and sample["verdict"]["steps"]
        assert by_cell(sample["chances"], 30)[sample["fatal"]] > 0


def test_cpython_and_micropython_give_the_same_answers():
    arguments = (16, 16, 64, 20)
    assert list(samples.positions(*arguments)) == on_micropython("positions", *arguments)


@pytest.mark.parametrize("size", [(30, 16, 99), (30, 30, 400)], ids=str)
def test_a_position_past_the_budget_gets_an_estimate_and_says_so(size):
    width, height, _ = size
    game = samples.new_game(*size, "scattered")
    game.play(rules.REVEAL, 0, 0)
    faces = bytearray([CLOSED]) * len(game.faces)
    for cell in (cell_at(x, y) for x in range(1, width - 1, 2) for y in range(1, height - 1, 2)):
        if not game.is_mine(cell) and 0 < sum(game.is_mine(cell + to) for to in NEIGHBOURS) < 6:
            faces[cell] = 0
    game.resume(faces, 0, 0)
    weighed = samples.odds_of(game)
    closed = [cell for cell in samples.cells_of(game) if game.faces[cell] == CLOSED]
    assert not weighed.exact and all(0 < weighed.percent(cell) < 100 for cell in closed)
    for cell in set(samples.cells_of(game)) - set(closed):
        around = [cell + step for step in NEIGHBOURS]
        expected = sum(weighed.chances[near] for near in around) / advice.CERTAIN
        assert expected == pytest.approx(game.faces[cell], abs=0.75)
    hint = samples.hint_for(game)
    assert (hint.kind, hint.exact) == (advice.GUESS, False)
    assert "about" in samples.text_of(samples.steps_of(hint, game))
    samples.play(game, rules.REVEAL, next(filter(game.is_mine, closed)))
    assert "forced" not in samples.text_of(samples.verdict_on(game)[1])


def test_a_full_heap_gives_an_estimate_too_but_never_a_verdict(monkeypatch):
    def no_room(*_):
        raise MemoryError

    game = samples.new_game(30, 16, 99, 0)
    game.play(rules.REVEAL, 3, 3)
    assert samples.odds_of(game).exact
    monkeypatch.setattr("minesweeper.solver.odds.Frontier", no_room)
    assert not samples.odds_of(game).exact and samples.hint_for(game).cell
    inland = cell_at(29, 15)
    with pytest.raises(MemoryError):  # the judge would otherwise miss a mistake
        samples.judged(game.faces, game.mines, inland)
