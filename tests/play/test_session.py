import pytest

from minesweeper.core.cells import cell_at
from minesweeper.core.game import DIG, LOST, MARK, READY, RUNNING
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid, movefile
from minesweeper.solver import dealer
from minesweeper_sim.session import DEALING, PLAYING, SAFE, STUCK, Session, SessionView
from support import small_board
from support.small_board import ID, OPENING, rows_of


class Messages(SessionView):
    text = ""

    def show_message(self, text):
        self.text = text


@pytest.fixture
def session():
    return Session(Messages(), Pcg32(b"1"))


def play(session, move, x, y):
    session.play(move, x, y)
    while session.is_busy():
        session.work()


def test_a_hint_makes_a_practice_game_and_lasts_until_something_changes(session):
    session.new(9, 9, 10, False)
    session.hint()
    assert session.badges() == []
    session.load(gameid.parse(ID))
    session.hint()
    assert session.badges() == ["practice"]
    play(session, DIG, 0, 0)
    assert session.highlights
    play(session, MARK, 7, 5)
    assert (session.highlights, session.game.view.text) == ({}, "")


def test_the_verdict_shows_a_safe_cell_and_is_dropped_by_a_new_game(session):
    session.load(gameid.parse(ID))
    play(session, DIG, 2, 3)
    (safe,) = (cell for cell, hue in session.highlights.items() if hue == SAFE)
    assert safe in [cell_at(*cell) for cell in small_board.closed_safe_cells()]
    session.take_back()
    session.play(DIG, 2, 3)
    session.restart()  # before the verdict is worked out
    assert not session.is_busy()


def test_a_board_without_a_start_promises_no_safe_dig_and_can_be_retried(session):
    session.load(gameid.parse(ID.replace("0,0,", "")))
    session.hint()
    assert "Nothing is certain" in session.game.view.text
    play(session, DIG, 2, 3)
    assert session.game.state == LOST
    session.retry()
    assert session.game.state == READY
    play(session, DIG, 0, 0)
    assert rows_of(session.game) == OPENING


def test_nothing_is_played_or_passed_off_while_the_dealer_is_stuck(session, monkeypatch):
    session.new(9, 9, 10, True)
    with monkeypatch.context() as patch:
        patch.setattr(dealer.NoGuessDealer, "step", lambda _: dealer.GAVE_UP)
        play(session, DIG, 4, 4)
    play(session, DIG, 0, 0)
    assert (session.phase, session.game.has_mines) == (STUCK, False)
    session.deal_again()
    assert session.phase == DEALING
    play(session, MARK, 4, 4)  # ignored, and then the deal is finished
    assert (session.phase, session.game.state) == (PLAYING, RUNNING)
    assert (session.game.start, session.badges()) == (cell_at(4, 4), ["no guessing"])


def test_a_recording_holds_every_game_with_its_take_backs(session):
    lines = []
    session.record(lines.append)
    session.load(gameid.parse(ID))
    play(session, DIG, 3, 3)
    play(session, DIG, 2, 3)
    session.take_back()
    play(session, DIG, 5, 3)
    session.retry()
    session.new(9, 9, 10, True)
    play(session, MARK, 0, 0)
    play(session, DIG, 4, 4)
    text = "\n".join(lines)
    assert len(movefile.parse(text)) == 4
    assert rows_of(small_board.replayed(text)) == rows_of(session.game)
