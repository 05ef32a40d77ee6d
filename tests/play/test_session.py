"""The flow of a game, which every front end shares, and so is tested here alone."""

import pytest

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, QUESTION, cell_at, cells_of, column_of
from minesweeper.core.game import (
    CHORD,
    DIG,
    LOST,
    MARK,
    READY,
    REVEAL,
    RUNNING,
    SET_FLAG,
    SET_QUESTION,
    WON,
)
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, movefile
from minesweeper.formats.movelog import MoveLog
from minesweeper.play import questions, words
from minesweeper.play.messages import sentence
from minesweeper.play.records import Records
from minesweeper.play.session import DEALING, NO_BOARD, Session
from minesweeper.play.view import SessionView
from minesweeper.solver import advice, hints, odds
from minesweeper.store import restore, savegame
from support import small_board
from support.small_board import ID, OPENING, rows_of

NO_START = ID.replace("0,0,", "")
TOO_DENSE = (16, 16, 170)


class Table(SessionView):
    """A front end that only listens."""

    def __init__(self, records=None, **options):
        self.session = Session(Pcg32(b"1"), records, **options)
        self.game = self.session.game
        self.adviser = self.session.adviser
        self.records = records
        self.text = ""
        self.redraws = 0
        self.session.watch(self)

    def show_game(self):
        self.redraws += 1

    def show_odds(self):
        self.figures = [self.adviser.percent(cell_at(x, 0)) for x in range(self.game.width)]

    def switch_odds(self):
        self.session.switch_odds()
        return self.settle()

    def show_message(self, message):
        self.text = sentence(message, self.session)

    def settle(self):
        while self.session.job:
            self.session.work()
        return self

    def play(self, move, x, y):
        self.session.play(move, cell_at(x, y))
        return self.settle()

    def load(self, text=ID):
        self.session.load(gameid.parse(text))
        return self.settle()

    def hint(self):
        self.session.hint()
        return self.settle()

    def begin(self):
        self.session.new(9, 9, 10)
        return self.play(DIG, 4, 4)

    def closed(self, mine):
        game = self.game
        cells = cells_of(game.width, game.height)
        return [cell for cell in cells if game.faces[cell] == CLOSED and game.is_mine(cell) == mine]

    def end(self, won):
        for cell in self.closed(mine=not won):
            self.session.play(DIG, cell)
        return self.settle()


@pytest.fixture
def table():
    return Table()


@pytest.fixture
def ranked():
    """A beginner game under way, after one win."""
    return Table(Records()).begin().end(won=True).begin()


def test_a_hint_makes_a_practice_game_and_lasts_until_something_changes(table):
    table.load().hint()
    assert words.badges(table.session) == ["practice"]
    table.play(DIG, 0, 0)
    assert table.adviser.advice.cell and table.text
    table.play(MARK, 7, 5)
    assert (table.adviser.advice, table.text) == (None, "")


def test_a_move_drops_a_hint_that_is_still_being_worked_out(table):
    table.load().session.hint()
    table.play(MARK, 7, 5)
    assert (table.adviser.advice, table.text, table.game.practice) == (None, "", False)


def test_a_hint_prefers_a_cell_that_the_view_shows(table):
    for side in (range(4), range(4, 8)):
        table.shows = lambda cell, side=side: column_of(cell) in side
        assert column_of(table.load().hint().adviser.advice.cell) in side


def test_advice_comes_in_steps_that_go_round(table):
    table.load("5x4:2,3,u50000").hint()
    texts = []
    for _ in range(4):
        texts.append(table.text)
        table.session.next_step()
    assert texts[0] == texts[3] != texts[1] and texts[2].endswith("is safe. Dig it.")
    assert table.hint().adviser.step == 0
    table.play(MARK, 0, 0).session.next_step()
    assert (table.adviser.steps, table.text) == ((), "")


def test_the_odds_follow_each_dig_until_they_are_switched_off(table):
    assert table.load("5x4:2,3,u50000").switch_odds().figures == [0, 100, 0, 100, 0]
    assert "chance of a mine" in table.text
    table.session.play(MARK, cell_at(1, 0))
    assert not table.session.job  # a flag is no evidence
    assert table.play(DIG, 0, 0).figures == [-1, 100, 0, 100, 0]
    assert table.switch_odds().figures == [-1] * 5
    table.session.play(DIG, cell_at(2, 0))
    assert not table.session.job


def test_the_odds_are_a_help_that_lasts_for_one_board(ranked):
    assert not ranked.switch_odds().session.is_ranked()
    assert not ranked.end(won=False).adviser.odds
    ranked.session.take_back()
    assert ranked.settle().adviser.odds
    assert ranked.begin().session.is_ranked() and not ranked.adviser.odds
    assert ranked.records.helped(0, False) == 1


def test_there_are_no_odds_before_the_first_dig(ranked):
    ranked.session.restart()
    assert "always safe" in ranked.switch_odds().text
    assert ranked.play(DIG, 4, 4).session.is_ranked() and not ranked.adviser.odds


@pytest.mark.parametrize("calls", [("hint", "switch_odds"), ("switch_odds", "hint")])
def test_a_hint_and_the_odds_show_together(table, calls):
    table.load()
    for call in calls:
        getattr(table.session, call)()
        table.session.work()
    assert table.settle().adviser.odds and "circled" in table.text


def test_odds_that_are_switched_off_midway_never_show(table):
    table.load().session.switch_odds()
    table.session.work()
    assert not table.switch_odds().adviser.odds and not table.text


def test_estimated_odds_say_so(table, monkeypatch):
    monkeypatch.setattr(odds, "_COUNTING_BUDGET", 0)
    assert "estimates" in table.load().switch_odds().text
    assert words.badges(table.play(MARK, 7, 5).session)[-1] == "estimated odds"


def test_a_move_that_changes_nothing_does_not_disturb_the_odds(table):
    table.session.new(30, 16, 99)
    table.play(DIG, 15, 8).switch_odds()
    expected = [table.adviser.percent(cell) for cell in cells_of(30, 16)]
    number = next(cell for cell in cells_of(30, 16) if table.game.faces[cell] == 1)
    for step in NEIGHBOURS:  # more flags than it asks for, so that no chord is made
        table.session.play(SET_FLAG, number + step)
    table.switch_odds().session.switch_odds()
    while table.session.job:
        table.session.work()
        assert not table.session.play(CHORD, number)
    assert [table.adviser.percent(cell) for cell in cells_of(30, 16)] == expected


def test_a_hint_before_the_first_dig_costs_nothing(table):
    table.session.new(9, 9, 10)
    assert "always safe" in table.hint().text and not table.game.practice


def test_a_hint_that_points_at_nothing_costs_nothing(ranked, monkeypatch):
    def no_answer(*_):
        yield
        return advice.Advice(advice.NOTHING_CERTAIN, advice.GAME_OVER)

    monkeypatch.setattr(hints, "hint_from", no_answer)
    assert ranked.hint().session.is_ranked()
    assert ranked.end(won=True).records.row(0, False)[:4] == [2, 2, 2, 2]


@pytest.mark.parametrize("won", [False, True])
def test_a_helped_game_is_counted_apart_once_and_ends_the_streak(ranked, won):
    assert ranked.session.is_ranked()
    ranked.hint().hint()
    assert not ranked.session.is_ranked()
    ranked.end(won).begin()
    assert ranked.records.row(0, False) == [1, 1, 0, 1, 0]
    assert ranked.records.helped(0, False) == 1


def test_abandoning_ends_the_streak_but_leaving_an_untouched_board_does_not(ranked):
    ranked.session.restart()
    ranked.session.restart()
    assert ranked.records.row(0, False)[:4] == [2, 1, 0, 1]


def test_boards_that_can_be_known_beforehand_set_no_record(ranked):
    known = gameid.game_id(ranked.end(won=True).game)
    ranked.load(known).end(won=True)
    ranked.session.fix_seed(b"learnt")
    ranked.begin().end(won=True)
    assert ranked.game.practice and ranked.records.row(0, False)[:2] == [2, 2]


def test_the_verdict_follows_a_loss_and_a_new_game_drops_it(table):
    table.load().session.play(DIG, cell_at(2, 3))
    assert (table.session.phase, table.text) == (LOST, "You hit a mine.")
    table.settle()
    assert table.adviser.judgement.cell == cell_at(2, 3) and "provable mine" in table.text
    table.session.take_back()
    table.session.play(DIG, cell_at(2, 3))
    table.session.restart()  # before the verdict is worked out
    assert not table.session.job and not table.adviser.steps


@pytest.mark.parametrize("won", [False, True])
def test_a_finished_game_can_be_retried_as_practice(ranked, won):
    opening = bytes(ranked.game.faces)
    ranked.session.retry()
    assert not ranked.game.practice  # not while it is under way
    ranked.session.advance(5000)
    row = list(ranked.end(won).records.row(0, False))
    ranked.session.retry()
    assert (ranked.game.faces, ranked.game.elapsed_ms) == (opening, 0)
    assert (ranked.session.phase, ranked.session.focus) == (RUNNING, cell_at(4, 4))
    assert ranked.end(won=True).records.row(0, False) == row


def test_a_loss_that_is_taken_back_stays_on_record(ranked):
    before, fatal = bytes(ranked.game.faces), ranked.closed(mine=True)[0]
    ranked.end(won=False).session.take_back()
    assert (ranked.game.faces, ranked.session.focus) == (before, fatal)
    assert ranked.end(won=True).records.row(0, False)[:3] == [2, 1, 0]


def test_a_board_without_a_start_promises_no_safe_dig_and_can_be_retried(table):
    assert "any dig may hit a mine" in table.load(NO_START).text
    assert "any dig may hit a mine" in table.play(MARK, 0, 5).hint().text
    table.play(DIG, 2, 3).session.retry()
    assert table.session.phase == READY
    assert rows_of(table.play(DIG, 0, 0).game) == OPENING


def test_a_win_gives_its_time_and_3bv(table):
    table.load().session.advance(12_345)
    assert table.end(won=True).session.phase == WON
    assert table.text == "You won in 12.3 s."


def test_dealing_runs_in_slices_and_can_be_cancelled(table):
    session = table.session
    session.no_guess = True
    session.new(*TOO_DENSE)
    session.play(DIG, cell_at(4, 4))
    for _ in range(50):
        session.work()
    assert session.phase == DEALING and 0 < session.progress < 100
    assert not session.play(MARK, cell_at(0, 0))
    session.cancel_deal()
    assert (session.phase, session.job, table.game.has_mines) == (READY, None, False)


def test_when_no_board_is_found_the_player_chooses(table):
    session = table.session
    session.no_guess = True
    session.new(*TOO_DENSE)
    table.play(DIG, 4, 4).play(DIG, 0, 0)
    assert (session.phase, table.game.has_mines) == (NO_BOARD, False)
    session.deal_again()
    assert session.phase == DEALING
    table.settle().session.deal_classic()
    assert (session.phase, table.game.start, words.badges(session)) == (RUNNING, cell_at(4, 4), [])


def test_each_deal_takes_fresh_entropy_unless_the_seed_is_fixed(table):
    table.session.entropy = lambda: b"the same"
    assert len({gameid.game_id(table.begin().game) for _ in range(3)}) == 1
    table.session.fix_seed(b"the same")
    assert len({gameid.game_id(table.begin().game) for _ in range(3)}) == 3


def test_in_flag_mode_a_tap_marks_chords_or_flags_around_and_never_digs(table):
    session = table.load().session
    session.set_flag_mode(True)
    session.tap(cell_at(1, 2))
    session.tap(cell_at(2, 2))
    session.tap(cell_at(7, 5))
    assert rows_of(table.game)[3:] == [" 1F1..1 ", "12....21", ".......F"]
    session.restart()
    assert not session.flag_mode


def test_with_question_marks_off_no_move_makes_one(table):
    table.load().session.allow_question_marks(False)
    table.play(SET_QUESTION, 7, 5).play(MARK, 6, 5).play(MARK, 6, 5)
    assert rows_of(table.game) == OPENING


@pytest.mark.parametrize("marks", [0, 1, 2])
@pytest.mark.parametrize("place", [(2, 3), (1, 2)], ids=["a cell", "around a number"])
def test_a_mark_can_be_undone(table, marks, place):
    table.load()
    for _ in range(2 * (marks > 0) if place == (1, 2) else marks):
        table.play(MARK, 2, 3)
    before = bytes(table.game.faces), table.game.flags
    assert table.play(MARK, *place).game.faces != before[0]
    table.session.undo_mark()
    assert (table.game.faces, table.game.flags) == before


def test_only_a_mark_that_was_the_latest_move_is_undone(table):
    table.load().play(MARK, 2, 3).play(CHORD, 2, 2).session.undo_mark()
    assert table.game.faces[cell_at(2, 3)] == FLAG
    table.play(MARK, 2, 3).play(MARK, 0, 0).session.undo_mark()  # the second changed nothing
    assert table.game.faces[cell_at(2, 3)] == QUESTION


def test_each_move_is_kept_with_its_time(table):
    session = table.load().session
    for wait_ms, move, place in ((1234, MARK, (2, 3)), (7, DIG, (2, 2)), (90_000, DIG, (5, 3))):
        session.advance(wait_ms)
        table.play(move, *place)
    kept = [
        (REVEAL, cell_at(0, 0), 0),
        (SET_FLAG, cell_at(2, 3), 1230),
        (CHORD, cell_at(2, 2), 1240),
    ]
    assert list(session.moves) == [*kept, (REVEAL, cell_at(5, 3), 91_240)]
    session.take_back()
    table.play(MARK, 5, 3)
    assert list(session.moves) == [*kept, (SET_FLAG, cell_at(5, 3), 91_240)]
    table.end(won=True).session.retry()
    assert list(session.moves) == kept[:1]


def test_every_click_is_one_move_even_if_it_changed_nothing(table):
    moves = table.load().session.moves
    table.play(DIG, 0, 0).play(MARK, 0, 0).play(MARK, 1, 2).play(DIG, 2, 3).play(DIG, 5, 3)
    assert [move for move, _, _ in moves] == [REVEAL, DIG, MARK, SET_FLAG, DIG, REVEAL]
    assert moves.clicks == 6
    table.session.take_back()
    assert moves.clicks == len(list(moves)) == 5


def test_2048_moves_are_kept_with_long_waits_among_them(table):
    session = table.load().session
    for turn in range(2047):
        session.advance(100 if turn % 20 else 60_000)
        session.play(MARK, cell_at(7, 5))
    assert (len(list(session.moves)), session.moves.is_cut) == (2048, False)


def test_a_seed_and_no_guessing_can_hold_for_one_game():
    table = Table(Records())
    session, boards = table.session, []
    for _ in range(2):
        session.new(9, 9, 10, seed=b"link", no_guess=True)
        assert words.badges(session) == ["no guessing"]
        assert words.badges(table.play(DIG, 4, 4).session) == ["no guessing", "practice"]
        boards.append(gameid.game_id(table.game))
        assert table.begin().session.is_ranked() and words.badges(session) == []
        boards.append(gameid.game_id(table.game))
    assert boards[0] == boards[2] and len(set(boards)) == 3


def test_the_question_before_help_names_a_streak_only_if_there_is_one(ranked):
    session, cost = ranked.session, "This game will then set no record"
    assert questions.before_help(session, questions.HINT) == (
        "Show a hint?",
        cost + ", and your streak of 1 win will end.",
    )
    ranked.end(won=False).begin()
    assert questions.before_help(session, questions.ODDS) == ("Show the odds?", cost + ".")
    assert questions.cost_of_leaving(session) == "It will count as a loss."


def test_a_full_list_of_moves_keeps_its_start_and_says_that_it_is_cut():
    table = Table(most_moves=3).load()
    for _ in range(5):
        table.play(MARK, 7, 5)
    moves = table.session.moves
    assert (len(list(moves)), moves.is_cut, moves.clicks) == (3, True, 6)


@pytest.mark.parametrize("won", [False, True])
def test_a_finished_game_that_is_resumed_is_counted_once_and_judged(ranked, won):
    saved, serial = b"".join(savegame.pack(ranked.end(won).session)), ranked.session.serial
    later = Table(Records())
    for _ in range(2):
        restore.Saved(saved).resume(later.session, serial)
    assert later.settle().records.row(0, False)[:2] == [1, won]
    assert (later.text, later.redraws, later.session.unsaved) == (ranked.text, 2, False)


def test_a_save_that_cannot_be_opened_changes_nothing(table):
    table.load()
    with pytest.raises(ValueError, match="damaged"):
        table.session.resume(lambda game, _: restore.unpack(game, b"short"))
    assert table.play(DIG, 2, 3).session.phase == LOST


def test_a_recording_holds_every_game_with_its_take_backs(table):
    lines = []
    session = table.session
    session.log = MoveLog(table.game, session.moves, lines.append)
    table.load().play(DIG, 3, 3).play(DIG, 2, 3)
    session.take_back()
    table.play(DIG, 5, 3)
    session.retry()
    session.no_guess = True
    session.new(9, 9, 10)
    table.play(MARK, 0, 0).play(DIG, 4, 4)
    text = "\n".join(lines)
    assert len(movefile.parse(text)) == 4
    assert rows_of(small_board.replayed(text)) == rows_of(table.game)
