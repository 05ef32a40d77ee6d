"""Hints and verdicts against ms-toollib and brute force, over positions from played games."""

from collections import Counter

import pytest

from minesweeper.core import game as rules
from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, cell_at
from minesweeper.core.levels import LEVELS
from minesweeper.solver import advice
from support import solver_samples as samples
from support.soak import scale
from support.solver_oracles import certain_by_brute_force, certain_by_toollib, on_micropython

POSITIONS = {
    (9, 9, 10): scale(100, 1000),
    (16, 16, 40): scale(60, 1000),
    (30, 16, 99): scale(150, 2400),
    (16, 16, 64): scale(50, 300),
    (30, 16, 120): scale(40, 300),
}


def check_answers(sample, face_of, safe, mines):
    """Fail on anything untrue. NO_ANSWER is never that."""
    hint, verdict = sample["hint"], sample["verdict"]
    unflagged_mines = {cell for cell in mines if face_of[cell] != "F"}
    assert {
        advice.SAFE: hint["cell"] in safe and face_of[hint["cell"]] == ".",
        advice.WRONG_FLAG: hint["cell"] in safe and face_of[hint["cell"]] in "F?",
        advice.MINE: hint["cell"] in unflagged_mines,
        advice.NOTHING_CERTAIN: not safe and not unflagged_mines,
        advice.NO_ANSWER: True,
    }[hint["kind"]], sample
    assert {
        advice.SAFE: verdict["cell"] in safe,
        advice.NOTHING_CERTAIN: not safe,
        advice.NO_ANSWER: True,
    }[verdict["kind"]], sample
    if "provable mine." in verdict["text"]:
        assert sample["fatal"] in mines, sample
    for answer in (hint, verdict):
        assert 0 < len(answer["text"]) <= 64 and answer["text"].isascii()
        assert all(face_of[cell].isdigit() for cell in answer["proof"]), sample


def faces_by_cell(sample, width):
    return {cell_at(i % width, i // width): face for i, face in enumerate(sample["faces"])}


@pytest.mark.soak
def test_mid_game_positions_against_toollib():
    seen = Counter()
    for (width, height, total), count in POSITIONS.items():
        for sample in on_micropython("positions", width, height, total, count):
            safe, mines = certain_by_toollib(sample["faces"], width, total)
            face_of = faces_by_cell(sample, width)
            check_answers(sample, face_of, safe, mines)
            verdict, hint = sample["verdict"]["kind"], sample["hint"]["kind"]
            wrong_flag = any(face_of[cell] == "F" for cell in safe)
            seen["positions"] += 1
            seen["with a safe cell"] += bool(safe)
            seen["safe cell found"] += verdict == advice.SAFE
            seen["forced"] += verdict == advice.NOTHING_CERTAIN
            seen["no verdict"] += verdict == advice.NO_ANSWER
            seen["no hint"] += hint == advice.NO_ANSWER
            seen["with a wrong flag"] += wrong_flag
            seen["wrong flag found"] += wrong_flag and hint == advice.WRONG_FLAG
    print(dict(seen))
    assert seen["positions"] == sum(POSITIONS.values())
    assert min(seen["with a safe cell"], seen["forced"]) > seen["positions"] / 5
    assert seen["safe cell found"] >= 0.99 * seen["with a safe cell"]
    assert seen["wrong flag found"] >= 0.99 * seen["with a wrong flag"] > 0
    assert seen["no verdict"] <= 0.01 * seen["positions"]


def check_proof(game, hint, mines):
    """The highlighted numbers and the right flags suffice, with the count if the text cites it."""
    cells = samples.cells_of(game)
    given = frozenset(cell for cell in mines if game.faces[cell] == FLAG)
    counts = [game.mines]
    if "count" not in hint.text and "all mines" not in hint.text:
        cells = {number + step for number in hint.proof for step in NEIGHBOURS} & set(cells)
        given &= cells
        counts = range(len(given), len(cells) + 1)
    shown = certain_by_brute_force(game.faces, cells, counts, hint.proof, given)
    assert hint.cell in shown[hint.kind == advice.MINE], hint.text


@pytest.mark.soak
@pytest.mark.parametrize("size", [(4, 4, 4), (5, 4, 5), (5, 5, 5), (6, 4, 6), (4, 5, 8)], ids=str)
def test_small_boards_against_brute_force(size):
    width, _, total = size
    game = samples.new_game(*size, 0)
    cells = samples.cells_of(game)
    for sample in samples.positions(*size, scale(80, 2000)):
        face_of = faces_by_cell(sample, width)
        for cell in cells:
            game.faces[cell] = "012345678.F?".index(face_of[cell])
        safe, mines = certain_by_brute_force(game.faces, cells, [total])
        check_answers(sample, face_of, safe, mines)
        assert advice.NO_ANSWER not in (sample["hint"]["kind"], sample["verdict"]["kind"])
        if not safe:
            assert ("provable mine." in sample["verdict"]["text"]) == (sample["fatal"] in mines)
        if any(game.faces[cell] == FLAG for cell in safe):
            assert sample["hint"]["kind"] == advice.WRONG_FLAG
        hint = samples.hint_for(game)
        if hint.cell:
            check_proof(game, hint, mines)


@pytest.mark.soak
@pytest.mark.parametrize("size", [*LEVELS, (16, 16, 64), (30, 16, 120), (4, 4, 4)], ids=str)
def test_hints_alone_finish_no_guess_boards(size):
    count = scale(4, 100)
    assert [game["won"] for game in on_micropython("hinted_games", *size, count)] == [True] * count


def test_cpython_and_micropython_give_the_same_answers():
    arguments = (16, 16, 64, 20)
    assert list(samples.positions(*arguments)) == on_micropython("positions", *arguments)


def test_a_position_too_tangled_gets_no_answer_rather_than_a_false_one():
    game = samples.new_game(30, 16, 99, "scattered")
    game.play(rules.REVEAL, 0, 0)
    faces = bytearray([CLOSED]) * len(game.faces)
    for cell in (cell_at(x, y) for x in range(1, 29, 2) for y in range(1, 15, 2)):
        if not game.is_mine(cell) and any(game.is_mine(cell + step) for step in NEIGHBOURS):
            faces[cell] = 0
    game.resume(faces, 0, 0)
    assert samples.hint_for(game).kind == advice.NO_ANSWER
    samples.play(game, rules.REVEAL, next(filter(game.is_mine, samples.cells_of(game))))
    assert samples.verdict_on(game).kind == advice.NO_ANSWER
