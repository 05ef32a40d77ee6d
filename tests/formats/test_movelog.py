"""Whatever is played, replaying the log gives the same position."""

import pytest

from minesweeper.core.cells import CLOSED, FLAG, cell_at
from minesweeper.core.game import CLEAR, DIG, MARK, READY, RUNNING, SET_FLAG, SET_QUESTION, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, movefile
from minesweeper.formats.movelog import MoveLog
from support import soak
from support.core_fuzz import random_move
from support.positions import laid, mines_of, picture

LAYOUT = "...*. ..... ...*. ..... *...."
DIGITS = "u1004080"


def logged(game):
    lines = []
    log = MoveLog(game, lines.append)
    game.on_move = log.moved
    return log, lines


def assert_replays(lines, game):
    text = "\n".join(lines)
    copy = Game(Pcg32())
    movefile.play(copy, movefile.parse(text)[-1])
    assert (picture(copy), copy.state) == (picture(game), game.state), text
    assert mines_of(copy) == mines_of(game)


def test_a_plain_game_is_its_id_and_the_moves_that_changed_something():
    game = laid(LAYOUT)
    _, lines = logged(game)
    game.play(MARK, 4, 4)
    assert lines == []
    for move in ((DIG, 0, 0), (DIG, 0, 0), (MARK, 3, 2), (DIG, 2, 2), (MARK, 4, 4), (MARK, 4, 4)):
        game.play(*move)
    assert lines == [
        f"board 5x5:0,0,{DIGITS}",
        *("flag 4 4", "flag 3 2", "chord 2 2", "question 4 4", "clear 4 4"),
    ]


def test_a_flag_in_the_way_of_the_first_flood_needs_the_id_without_a_start():
    game = laid(LAYOUT)
    _, lines = logged(game)
    game.play(SET_FLAG, 0, 2)
    game.play(DIG, 1, 1)
    assert lines == [f"board 5x5:{DIGITS}", "flag 0 2", "reveal 1 1", "clear 0 2", "flag 0 2"]


def test_a_first_dig_on_a_mine():
    game = laid(LAYOUT)
    _, lines = logged(game)
    game.play(SET_QUESTION, 0, 0)
    game.play(DIG, 3, 0)
    assert lines == [f"board 5x5:{DIGITS}", "question 0 0", "reveal 3 0"]


def test_each_start_is_written_once():
    game = Game(Pcg32())
    log, lines = logged(game)
    gameid.start(game, gameid.parse(f"5x5:0,0,{DIGITS}"))
    log.restart()
    game.play(DIG, 3, 1)
    game.play(DIG, 3, 0)
    game.take_back()
    log.restart()
    game.retry()
    log.restart()
    game.new(9, 9, 10)
    log.restart()
    board = f"board 5x5:0,0,{DIGITS}"
    assert lines == [board, "reveal 3 1", "reveal 3 0", board, "reveal 3 1", board]


@pytest.mark.soak
def test_random_sessions_replay_exactly():
    game = Game(Pcg32(b"sessions"))
    below = game.generator.below
    log, lines = logged(game)
    with_start = []
    for _ in range(soak.scale(400, 20_000)):
        game.new(4 + below(7), 4 + below(7), 1 + below(7))
        log.restart()
        for _ in range(below(5)):
            game.play(MARK, below(game.width), below(game.height))
        for _ in range(40):
            game.play(*random_move(game, below))
            if below(12) == 0 and game.state != READY:
                assert_replays(lines, game)
                (game.take_back, game.take_back, game.retry)[below(3)]()
                log.restart()
        if game.state != READY:
            assert_replays(lines, game)
        with_start += ["," in line for line in lines if line.startswith("board")]
        lines.clear()
    assert 50 < with_start.count(False) < with_start.count(True)


def dig_behind_a_wall(game, below):
    """Move the flags, to cut across a narrow board or just anywhere, and dig a safe cell."""
    spots = [(x, y) for y in range(game.height) for x in range(game.width)]
    for spot in spots:
        if game.faces[cell_at(*spot)] == FLAG:
            game.play(CLEAR, *spot)
    row = below(game.height)
    for x in range(game.width):
        game.play(SET_FLAG, x, row)
    for _ in range(game.mines):
        game.play(SET_FLAG, below(game.width), below(row + 1))
    safe = [s for s in spots if game.faces[cell_at(*s)] == CLOSED and not game.is_mine(cell_at(*s))]
    if safe:
        game.play(DIG, *safe[below(1 + below(len(safe)))])


@pytest.mark.soak
def test_floods_that_flags_once_stopped_are_rebuilt_within_the_flag_limit():
    """The hard case: more closed cells beside open zeros than there are flags to hold them."""
    game = Game(Pcg32(b"walls"))
    below = game.generator.below
    for _ in range(soak.scale(200, 20_000)):
        game.on_move = None
        game.new(4 + below(3), 6 + below(20), 1 + below(9))
        for _ in range(8):
            dig_behind_a_wall(game, below)
            if game.state == RUNNING:
                assert_replays(logged(game)[1], game)


def test_two_floods_that_met_in_a_corridor():
    game = laid(" ".join(["...."] * 5 + [".*.."] * 2 + ["...."] * 5))
    for flags, dig in ((((1, 1), (3, 5)), (0, 0)), (((1, 9), (2, 10)), (0, 11))):
        for spot in flags:
            game.play(SET_FLAG, *spot)
        game.play(DIG, *dig)
        for spot in flags:
            game.play(CLEAR, *spot)
    assert picture(game).count("#") == 2 + 2 + 3  # mines, the cells behind them, and holes
    assert_replays(logged(game)[1], game)
