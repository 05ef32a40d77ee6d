"""What a session says around a player's moves: hints that last, wrong flags, and the odds."""

from minesweeper.core.cells import CLOSED, FLAG, QUESTION, cell_at, cells_of
from minesweeper.core.game import DIG, LOST, MARK, RUNNING
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play import marks
from minesweeper.play.messages import sentence
from minesweeper.play.session import Session
from minesweeper.solver import sweep
from minesweeper.solver.knowledge import Knowledge
from support.kept_games import settle
from support.pictured_games import by_place, position


def playing(picture, *calls):
    session = Session(Pcg32())
    session.resume(lambda game, _: position(picture, game))
    for call in calls:
        call(session)
    return settle(session)


def told(session):
    return by_place(settle(session).adviser.steps)


def test_a_hint_stays_until_all_its_cells_are_dug():
    session = playing("oo.* oF.. o... .*.*", Session.hint)
    first, second = session.adviser.advice.cells
    session.play(DIG, first)
    assert session.adviser.steps == [("Dig the ticked cell.", {second: marks.TICK})]
    session.play(DIG, second)
    assert told(session) == []


def test_any_other_move_ends_a_hint():
    session = playing("oo.* oF.. o... .*.*", Session.hint)
    session.play(MARK, cell_at(3, 3))
    assert told(session) == []


def test_a_wrong_flag_comes_straight_off_and_the_hint_goes_on():
    session = playing("ooo. oF.. of.. *..*", Session.hint)
    cell = cell_at(1, 2)
    session.play(MARK, cell)
    assert session.game.faces[cell] == CLOSED
    assert told(session) == [("Dig the ticked cell.", {(1, 2): marks.TICK})]
    session.undo_mark()
    assert session.game.faces[cell] == FLAG
    session.play(MARK, cell_at(1, 1))
    assert session.game.faces[cell_at(1, 1)] == QUESTION


def test_take_back_points_again_at_the_flag_that_spoilt_a_chord():
    session = playing("o*.. f... .... ...*")
    session.play(DIG, cell_at(0, 0))
    assert session.phase == LOST and "flag was wrong" in told(session)[0][0]
    session.take_back()
    [(text, drawn)] = told(session)
    assert "flag is wrong: take it off" in text and drawn == {(0, 1): marks.TICK}
    session.play(MARK, cell_at(0, 1))
    assert session.game.faces[cell_at(0, 1)] == CLOSED
    session.play(DIG, cell_at(1, 0))
    session.take_back()
    assert told(session) == [] and session.phase == RUNNING


def test_the_cursor_is_never_sent_to_a_mine():
    session = playing("ooo. o*.. o... ...F", Session.hint)
    for _ in session.adviser.steps:
        assert session.adviser.cursor() == cell_at(0, 0)
        session.next_step()


def test_nor_to_a_number_whose_wrong_flag_would_make_a_dig_there_lose():
    picture = "ooo. o*.. oof. ...*"
    numbers = set()
    for step in range(len(told(playing(picture, Session.hint)))):
        session = playing(picture, Session.hint)
        for _ in range(step):
            session.next_step()
        numbers |= {cell for cell, bits in session.adviser.drawn().items() if bits & marks.CIRCLED}
        session.play(DIG, session.adviser.cursor())
        assert session.phase == RUNNING
    session.play(DIG, numbers.pop())
    assert session.phase == LOST


def test_the_odds_have_figures_on_the_frontier_and_say_the_rest_once():
    session = playing("o*.. .... .... ...*", Session.switch_odds)
    adviser = session.adviser
    figures = {cell: adviser.figure(cell) for cell in cells_of(4, 4) if adviser.figure(cell) >= 0}
    assert figures == {cell_at(1, 0): 33, cell_at(0, 1): 33, cell_at(1, 1): 33}
    assert adviser.percent(cell_at(3, 3)) == adviser.odds.rest == 8
    assert "Other cells: 8%. The framed cell" in sentence(adviser.message, session)
    best = adviser.odds.best
    assert adviser.drawn() == {best: marks.FRAME}
    session.hint()
    assert settle(session).adviser.advice.cell == best


def test_a_proven_flag_has_no_figure_and_a_safe_cell_leaves_no_best_guess():
    session = playing("ooo. oF.. o... ...*", Session.switch_odds)
    adviser = session.adviser
    assert [adviser.figure(cell_at(x, 1)) for x in range(3)] == [-1, -1, 0]
    assert adviser.drawn() == {}
    for _ in range(2):
        session.play(MARK, cell_at(1, 1))
    assert adviser.figure(cell_at(1, 1)) == 100


def test_running_out_of_memory_anywhere_in_a_hint_leaves_the_solver_usable(monkeypatch):
    picture = "o*o*o. ...... *o*o*o ......"
    expected = told(playing(picture, Session.hint))
    calls_left = 0

    def failing(method):
        def call(*arguments):
            nonlocal calls_left
            calls_left -= 1
            if calls_left == 0:
                raise MemoryError
            return method(*arguments)

        return call

    monkeypatch.setattr(Knowledge, "around", failing(Knowledge.around))
    monkeypatch.setattr(sweep.Layer, "advance", failing(sweep.Layer.advance))
    session = playing(picture, Session.hint)
    calls = -calls_left
    assert calls > 20
    for fails_at in range(1, calls, calls // 20):
        calls_left = fails_at
        session.hint()
        try:
            settle(session)
        except MemoryError:
            session.recover()
        session.hint()
        assert told(session) == expected
