"""Going through a kept game, and playing on from it."""

import pytest

from minesweeper.core.cells import CLOSED, cell_at, cells_of
from minesweeper.core.game import CHORD, DIG, LOST, MARK, READY, RUNNING, WON
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
from minesweeper.formats.timed import move_file_of
from minesweeper.play import marks
from minesweeper.play.playback import Playback
from minesweeper.play.records import Records
from minesweeper.play.session import Session
from minesweeper.store.history import game_in_play
from minesweeper_tools import cli
from support.kept_games import careless_game, settle
from support.small_board import ID, OPENING, replayed, rows_of

SAFE = "The ticked cell was safe."


def played(*moves, board=ID, **options):
    session = Session(Pcg32(), **options)
    session.load(gameid.parse(board))
    for wait_ms, move, x, y in moves:
        session.advance(wait_ms)
        session.play(move, cell_at(x, y))
    return session


def playback_of(session):
    kept = game_in_play(session)
    return settle(Playback(kept.restore, kept.moves, kept.is_cut))


def says(playback):
    return settle(playback).adviser.steps[0][0]


@pytest.fixture
def lost():
    """A flag, a chord, a needless guess that came off, and a provable mine."""
    return played((1000, MARK, 2, 3), (500, CHORD, 2, 2), (60_000, DIG, 1, 5), (250, DIG, 5, 3))


def test_it_stands_before_each_dig_and_judges_it(lost):
    playback = playback_of(lost)
    playback.go_to(0)
    assert (playback.digs, playback.phase, playback.game.opened) == (4, READY, 0)
    seen = []
    for dig in range(5):
        playback.go_to(dig)
        seen.append((says(playback), playback.game.elapsed_ms))
    assert seen == [
        ("Dig 1 of 4: the first dig.", 0),
        ("Dig 2 of 4: safe.", 1500),
        ("Dig 3 of 4 was a needless guess: the framed cell had a risk of 50%. " + SAFE, 61_500),
        ("Dig 4 of 4: the crossed cell was a provable mine.", 61_750),
        ("Lost after 61.7 s.", 61_750),
    ]
    assert (playback.phase, playback.game.faces) == (LOST, lost.game.faces)


def test_a_lost_game_opens_at_its_last_mistake_with_the_proof_in_steps(lost):
    playback = playback_of(lost)
    assert (playback.dig, playback.mistakes) == (3, [2, 3])
    (_, first), *_, (proof, last) = playback.adviser.steps
    assert first == {cell_at(5, 3): marks.CROSS} and proof.endswith("is a mine.")
    assert marks.CIRCLED in last.values()


@pytest.mark.parametrize("needless", [False, True])
def test_a_game_lost_to_a_forced_guess_opens_at_an_earlier_mistake_or_else_that(needless):
    guess = [(0, DIG, 7, 0)] * needless
    playback = playback_of(played(*guess, (0, DIG, 0, 0), board="8x4:0,3,ua0220201"))
    assert (playback.dig, playback.digs, playback.mistakes) == (1, 2 + needless, [1] * needless)
    assert ("needless" if needless else "forced") in says(playback)


def test_steps_taken_while_it_looks_for_mistakes_spoil_nothing():
    kept = game_in_play(careless_game(2))
    calm, hurried = (Playback(kept.restore, kept.moves, kept.is_cut) for _ in range(2))
    for turn in range(30):
        hurried.go_to(turn * 7 % hurried.digs) if turn % 3 else hurried.next_mistake()
        for _ in range(turn % 8):
            hurried.work()
    assert settle(hurried).mistakes == settle(calm).mistakes != []


def test_from_the_end_the_next_mistake_is_the_first(lost):
    playback = playback_of(lost)
    for dig in (4, 2, 3):
        playback.next_mistake()
        assert settle(playback).dig == dig


def test_a_chord_shows_its_number_and_what_it_opens(lost):
    playback = playback_of(lost)
    playback.go_to(1)
    assert settle(playback).adviser.steps[0][1] == {
        cell_at(2, 2): marks.CIRCLED,
        cell_at(3, 3): marks.TICK,
    }


def test_going_back_gives_the_same_positions_and_words():
    playback = playback_of(careless_game(3))
    forwards = []
    for dig in range(playback.digs + 1):
        playback.go_to(dig)
        forwards.append((says(playback), bytes(playback.game.faces)))
    for dig in reversed(range(playback.digs + 1)):
        playback.go_to(dig)
        assert (says(playback), bytes(playback.game.faces)) == forwards[dig]
    playback.go_to(-1)
    assert playback.dig == 0 < playback.digs


@pytest.mark.parametrize("seed", range(4))
def test_the_mistakes_that_it_jumps_to_are_those_that_review_prints(seed, tmp_path, capsys):
    session = careless_game(seed)
    text = move_file_of(session.game, session.moves, False)
    (tmp_path / "game").write_text(text)
    cli.main(["review", str(tmp_path / "game")])
    lines = capsys.readouterr().out.splitlines()[1:-1]
    printed = [dig for dig, line in enumerate(lines, 1) if "needless" in line or "provable" in line]
    playback = playback_of(session)
    playback.go_to(0)
    stops = []
    while playback.dig < playback.digs:
        playback.next_mistake()
        stops.append(settle(playback).dig)
    assert printed and stops == [*printed, playback.digs] and playback.mistakes == printed
    assert says(playback).startswith("No more mistakes.")
    assert replayed(text).faces == session.game.faces == playback.game.faces


def test_it_plays_at_the_games_pace_but_cuts_long_waits_and_rests_at_a_mistake(lost):
    playback = playback_of(lost)
    playback.go_to(0)
    playback.switch_playing()
    made_at = {}
    for now in range(0, 20_000, 10):
        made_at.setdefault(playback.dig, now)
        settle(playback).advance(10)
    assert made_at == pytest.approx({0: 0, 1: 10, 2: 1510, 3: 5510, 4: 7750}, abs=40)
    assert not playback.is_playing and playback.game.faces == lost.game.faces
    playback.switch_playing()
    assert (playback.dig, playback.is_playing) == (0, True)


def test_clicks_that_changed_nothing_are_no_digs_but_still_count_after_play_on():
    unchorded = played((10, MARK, 2, 3))
    unchorded.choose(tap_flags=False, chording=False, keeps_flag_mode=False)
    for cell in ((2, 2), (1, 5)):
        unchorded.play(DIG, cell_at(*cell))
    playback, session = playback_of(unchorded), Session(Pcg32())
    playback.go_to(2)
    playback.position().play_on(session)
    assert (playback.digs, session.game.faces) == (2, unchorded.game.faces)
    assert list(session.moves) == list(unchorded.moves)


@pytest.mark.parametrize("most_moves", [0, 2])
@pytest.mark.parametrize("is_lost", [False, True])
def test_play_on_gives_the_position_shown_at_the_end_of_a_game_with_moves_missing(
    most_moves, is_lost
):
    past = played((10, MARK, 2, 3), (10, CHORD, 2, 2), (10, DIG, 1, 5), most_moves=most_moves)
    faces = bytes(past.game.faces)
    past.play(DIG, cell_at(5, 3) if is_lost else cell_at(0, 0))
    playback, session = playback_of(past), Session(Pcg32())
    playback.go_to(playback.digs)
    playback.position().play_on(session)
    assert (session.phase, session.game.faces, session.game.elapsed_ms) == (RUNNING, faces, 30)
    assert (list(session.moves), session.moves.is_cut) == (list(past.moves), True)


def test_review_judges_the_moves_that_were_kept_and_none_that_were_rebuilt(tmp_path, capsys):
    printed = []
    for most_moves in (2000, 60):
        session = careless_game(1, session=Session(Pcg32(b"1"), None, most_moves))
        text = move_file_of(session.game, session.moves, session.moves.is_cut)
        (tmp_path / "game").write_text(text)
        cli.main(["review", str(tmp_path / "game")])
        printed.append(capsys.readouterr().out.splitlines()[:-1])
    whole, cut = printed
    judged = [line for line in cut if "not judged" not in line]
    assert 20 < len(judged) < len(cut) and judged == whole[: len(judged)]


def test_a_game_that_was_given_up_is_played_on_from_its_very_end():
    left = careless_game(1, (9, 9, 10))
    left.retry()
    closed = [cell for cell in cells_of(9, 9) if left.game.faces[cell] == CLOSED]
    assert left.play(DIG, next(cell for cell in closed if not left.game.is_mine(cell)))
    playback, session = playback_of(left), Session(Pcg32())
    playback.go_to(playback.digs)
    playback.position().play_on(session)
    assert (session.phase, session.game.faces) == (RUNNING, left.game.faces)


@pytest.mark.parametrize(
    ("dig", "moves", "elapsed_ms"), [(0, 2, 1000), (2, 3, 1500), (4, 4, 61_500)]
)
def test_playing_on_is_practice_and_keeps_the_moves_so_far(lost, dig, moves, elapsed_ms):
    playback = playback_of(lost)
    playback.go_to(dig)
    session = Session(Pcg32(), Records())
    playback.position().play_on(session)
    game = session.game
    assert (session.phase, game.practice, game.elapsed_ms) == (RUNNING, True, elapsed_ms)
    assert list(session.moves) == list(lost.moves)[:moves]
    for cell in range(1024):
        if not game.is_mine(cell):
            session.play(DIG, cell)
    assert (session.phase, session.records.row(0, False)) == (WON, [0, 0, 0, 0])


def test_a_game_that_was_given_up_ends_where_it_was_left():
    session = played((2000, MARK, 2, 3))
    session.advance(3000)
    playback = playback_of(session)
    playback.go_to(playback.digs)
    assert (says(playback), playback.game.faces) == ("Left after 5.0 s.", session.game.faces)
    playback.go_to(0)
    assert playback.game.opened == 0


def test_a_game_with_more_moves_than_there_was_room_for_says_so():
    session = played((10, MARK, 2, 3), (10, CHORD, 2, 2), (10, DIG, 5, 3), most_moves=2)
    playback = playback_of(session)
    playback.go_to(1)
    assert says(playback) == "Lost after 0.0 s. The last moves were not kept."
    text = move_file_of(session.game, session.moves, True)
    assert playback.game.faces == session.game.faces == replayed(text).faces


def test_a_move_off_the_board_is_refused(lost):
    with pytest.raises(ValueError, match="damaged"):
        Playback(game_in_play(lost).restore, [b"\0\0\0"], False)


def test_a_move_file_has_the_times_and_any_marks_before_the_first_dig(lost):
    assert move_file_of(lost.game, lost.moves, False).splitlines() == [
        f"board {ID}",
        "flag 2 3 @1.000",
        "chord 2 2 @1.500",
        "reveal 1 5 @61.500",
        "reveal 5 3 @61.750",
    ]
    marked = played((0, MARK, 3, 0), (0, DIG, 0, 0), board=ID.replace("0,0,", ""))
    again = replayed(move_file_of(marked.game, marked.moves, False))
    assert rows_of(again) == rows_of(marked.game) != OPENING
