"""Whatever is played, replaying the log gives the same position."""

import pytest

from minesweeper.core.cells import CLOSED, FLAG, cell_at
from minesweeper.core.game import CLEAR, DIG, MARK, READY, RUNNING, SET_FLAG, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, movefile
from minesweeper.formats.movelog import MoveLog
from minesweeper.formats.timed import move_file_of
from minesweeper.play.recorded import session_of
from minesweeper.play.session import Session
from support import soak
from support.core_fuzz import random_move
from support.logs import rebuilding_log
from support.positions import laid, mines_of, picture

LAYOUT = "...*. ..... ...*. ..... *...."
DIGITS = "u1004080"


def logged(game):
    lines = []
    log = rebuilding_log(game, lines.append)
    game.on_move = log.moved
    return log, lines


def assert_replays(lines, game):
    text = "\n".join(lines)
    copy = Game(Pcg32())
    movefile.play(copy, movefile.parse(text)[-1])
    assert (picture(copy), copy.state) == (picture(game), game.state), text
    assert mines_of(copy) == mines_of(game)


def recorded(board, **options):
    session, lines = Session(Pcg32(), **options), []
    session.log = MoveLog(session.game, session.moves, lines.append)
    session.load(gameid.parse(board))
    return session, lines


def play(session, *moves):
    for move, x, y in moves:
        session.play(move, cell_at(x, y))


def test_a_game_is_its_id_and_a_line_for_each_click():
    session, lines = recorded(f"5x5:0,0,{DIGITS}")
    play(session, (DIG, 0, 0), (MARK, 0, 0), (MARK, 3, 2), (DIG, 2, 2), (MARK, 4, 4), (MARK, 4, 4))
    assert lines == [
        f"board 5x5:0,0,{DIGITS}",
        *("reveal 0 0", "flag 0 0", "flag 3 2", "chord 2 2", "flag 4 4", "question 4 4"),
    ]
    assert len(lines) == session.moves.clicks
    assert_replays(lines, session.game)


@pytest.mark.parametrize(("x", "y"), [(1, 1), (3, 0)], ids=["safe", "a mine"])
def test_marks_before_the_first_dig_need_the_id_without_a_start(x, y):
    session, lines = recorded(f"5x5:{DIGITS}")
    play(session, (MARK, 0, 2))
    assert lines == []
    play(session, (DIG, x, y))
    assert lines == [f"board 5x5:{DIGITS}", "flag 0 2", f"reveal {x} {y}"]


def test_a_take_back_writes_the_moves_that_were_made_and_each_start_is_written_once():
    session, lines = recorded(f"5x5:0,0,{DIGITS}")
    play(session, (MARK, 3, 2), (DIG, 2, 2), (DIG, 3, 0))
    session.take_back()
    play(session, (DIG, 3, 0))
    session.retry()
    session.new(9, 9, 10)
    game = [f"board 5x5:0,0,{DIGITS}", "flag 3 2", "chord 2 2", "reveal 3 0"]
    assert lines == [*game, *game, game[0]]


def test_moves_that_were_not_kept_are_rebuilt_after_those_that_were_and_marked():
    session, lines = recorded(f"5x5:0,0,{DIGITS}", most_moves=2)
    play(session, (MARK, 3, 2), (DIG, 2, 2), (DIG, 3, 0))
    lines.clear()
    session.take_back()
    play(session, (DIG, 4, 0))
    assert lines[:2] == [f"board 5x5:0,0,{DIGITS}", "flag 3 2"]
    assert movefile.parse("\n".join(lines))[0].rebuilt == [False, *[True] * (len(lines) - 3), False]
    assert_replays(lines, session.game)


@pytest.mark.soak
def test_a_move_file_leads_to_the_position_wherever_the_moves_are_cut():
    below = Pcg32(b"cuts").below
    for _ in range(soak.scale(100, 5000)):
        session = Session(Pcg32(bytes([below(256)])), None, below(25))
        game, moves = session.game, session.moves
        session.new(4 + below(7), 4 + below(7), 1 + below(7))
        for _ in range(40):
            move, x, y = random_move(game, below)
            session.play(move, cell_at(x % game.width, y % game.height))
            session.take_back()
        if game.has_mines:
            text = move_file_of(game, moves, moves.is_cut, moves.clicks)
            assert_replays([text], game)
            again = session_of(movefile.parse(text)[0]).moves
            assert again.clicks == moves.clicks
            assert not list(moves) or [move[1] for move in again] == [move[1] for move in moves]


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
