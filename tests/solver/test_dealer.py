import ms_toollib
import numpy as np
import pytest

from minesweeper.core import game as rules
from minesweeper.core.cells import cell_at
from minesweeper.core.levels import LEVELS
from minesweeper.solver import dealer
from support import solver_samples as samples
from support.soak import scale
from support.solver_oracles import on_micropython, toollib_board


def mines_of(game):
    return [cell for cell in samples.cells_of(game) if game.is_mine(cell)]


@pytest.mark.soak
@pytest.mark.parametrize(
    ("size", "count"),
    [(level, scale(100, 1000)) for level in LEVELS]
    + [(size, scale(30, 200)) for size in ((16, 16, 64), (30, 16, 120))]
    + [(size, scale(10, 200)) for size in ((30, 30, 225), (4, 30, 30), (30, 4, 30), (4, 4, 4))],
    ids=str,
)
def test_toollib_solves_every_board_from_any_start(size, count):
    width, _, mines = size
    dealt = on_micropython("boards", *size, count)
    assert len(dealt) == count
    for sample in dealt:
        x, y = sample["start"]
        board = toollib_board(sample, width)
        assert sample["done"]
        assert sample["mines"].count("*") == mines
        assert board[y][x] == 0
        assert ms_toollib.is_solvable(board, y, x), sample


def test_toollib_rejects_most_classic_boards():
    dealt = on_micropython("boards", 30, 16, 99, 20, [15, 8], False)
    assert sum(ms_toollib.is_solvable(toollib_board(sample, 30), 8, 15) for sample in dealt) < 8


def looks(size, count, start, no_guess):
    """Mine density by region as a share of the even one, mines around a mine, and 3BV."""
    width, height, mines = size
    dealt = on_micropython("boards", *size, count, start, no_guess)
    boards = np.array([toollib_board(sample, width) for sample in dealt])
    mined = boards < 0
    y, x = np.mgrid[:height, :width]
    from_edge = np.minimum.reduce([x, y, width - 1 - x, height - 1 - y])
    from_start = np.maximum(abs(x - start[0]), abs(y - start[1]))
    free = from_start > 1
    density = mined.mean(axis=0) * free.sum() / mines
    regions = {
        "corners": (x % (width - 1) == 0) & (y % (height - 1) == 0),
        "edge": from_edge == 0,
        "interior": from_edge > 0,
        "near": from_start <= 3,
        "far": from_start >= from_start.max() - 2,
    }
    padded = np.pad(mined, ((0, 0), (1, 1), (1, 1))).astype(int)
    block = sum(padded[:, i : i + height, j : j + width] for i in range(3) for j in range(3))
    figures = {name: density[region & free].mean() for name, region in regions.items()}
    figures["clumping"] = block[mined].mean() - 1
    figures["3bv"] = np.mean([ms_toollib.cal_bbbv(board.tolist()) for board in boards])
    print(size, start, no_guess, *(f"{name}={value:.2f}" for name, value in figures.items()))
    return figures


@pytest.mark.soak
@pytest.mark.parametrize(
    ("size", "start"),
    [
        ((30, 16, 99), (15, 8)),
        ((30, 16, 120), (0, 0)),
        *scale([], [((9, 9, 10), (4, 4)), ((16, 16, 40), (8, 8)), ((16, 16, 64), (8, 8))]),
    ],
    ids=str,
)
def test_boards_look_like_classic_ones(size, start):
    count = scale(200, 2000)
    ours, classic = looks(size, count, start, True), looks(size, count, start, False)
    # The small regions are noisy, and a start that needs no guess has to be a little thin.
    tolerances = {"corners": 0.25, "near": 0.2}
    for name, value in classic.items():
        assert ours[name] == pytest.approx(value, rel=tolerances.get(name, 0.06)), name


@pytest.mark.parametrize("size", [*LEVELS, (30, 16, 120), (30, 30, 225), (4, 4, 7)], ids=str)
def test_cpython_and_micropython_deal_the_same(size):
    assert list(samples.boards(*size, 5)) == on_micropython("boards", *size, 5)


@pytest.mark.parametrize(
    "size", [(4, 4, 1), (30, 30, 1), (4, 4, 7), (9, 9, 40), (9, 9, 72), (30, 30, 450)], ids=str
)
def test_extreme_boards_end_in_a_proven_board_or_none(size):
    for sample in on_micropython("boards", *size, 5):
        x, y = sample["start"]
        assert not sample["done"] or ms_toollib.is_solvable(toollib_board(sample, size[0]), y, x)


def test_done_lays_the_mines_and_leaves_the_dig_to_the_caller():
    game = samples.new_game(9, 9, 10, 1)
    assert samples.deal(game, 2, 3)[0] == dealer.DONE
    assert (game.state, game.no_guess, game.start) == (rules.READY, True, cell_at(2, 3))
    game.play(rules.DIG, 2, 3)
    assert game.no_guess and game.faces[cell_at(2, 3)] == 0


def test_giving_up_leaves_the_game_alone_and_allows_another_try(monkeypatch):
    game = samples.new_game(16, 16, 128, 1)
    faces = bytes(game.faces)
    monkeypatch.setattr(dealer, "_BUDGET", 6000)
    worker = dealer.NoGuessDealer(game, samples.WORKSPACE)
    worker.start(8, 8)
    progress = [worker.progress]
    while worker.step() == dealer.WORKING:
        progress.append(worker.progress)
    assert (worker.step(), worker.progress) == (dealer.GAVE_UP, 100)
    assert progress[0] == 0 and len(progress) > 5 and progress == sorted(progress)
    assert not game.has_mines and not game.no_guess and game.faces == faces

    game.new(9, 9, 10)
    worker.start(0, 0)
    while worker.step() == dealer.WORKING:
        pass
    assert game.no_guess


def test_neither_marks_nor_an_abandoned_deal_change_the_board():
    plain, marked = samples.new_game(16, 16, 40, 7), samples.new_game(16, 16, 40, 0)
    samples.deal(plain, 5, 5)
    worker = dealer.NoGuessDealer(marked, samples.WORKSPACE)
    worker.start(0, 0)
    assert [worker.step(), marked.has_mines] == [dealer.WORKING, False]
    marked.generator.seed(b"7")
    marked.play(rules.SET_FLAG, 5, 6)
    marked.play(rules.SET_QUESTION, 9, 9)
    worker.start(5, 5)
    while worker.step() == dealer.WORKING:
        pass
    assert mines_of(marked) == mines_of(plain) != []


def test_a_hint_for_another_game_cannot_spoil_a_deal():
    game, other = samples.new_game(30, 16, 99, 1), samples.new_game(9, 9, 10, 1)
    other.play(rules.DIG, 4, 4)
    worker = dealer.NoGuessDealer(game, samples.WORKSPACE)
    worker.start(3, 3)
    assert [worker.step(), worker.step()] == [dealer.WORKING] * 2
    samples.hint_for(other)
    while worker.step() == dealer.WORKING:
        pass
    sample = {"mines": "".join(".*"[game.is_mine(cell)] for cell in samples.cells_of(game))}
    assert len(mines_of(game)) == 99
    assert ms_toollib.is_solvable(toollib_board(sample, 30), 3, 3)


def test_start_refuses_a_cell_off_the_board_or_a_dealt_game():
    game = samples.new_game(9, 9, 10, 1)
    with pytest.raises(ValueError, match="nothing to deal"):
        dealer.NoGuessDealer(game, samples.WORKSPACE).start(9, 0)
    game.play(rules.DIG, 0, 0)
    with pytest.raises(ValueError, match="nothing to deal"):
        dealer.NoGuessDealer(game, samples.WORKSPACE).start(4, 4)
