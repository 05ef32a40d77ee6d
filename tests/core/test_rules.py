"""The rules, case by case. Real MicroPython runs this file too, so it keeps to that subset."""

from array import array

from minesweeper.core.cells import cell_at
from minesweeper.core.game import (
    CHORD,
    CLEAR,
    DIG,
    LOST,
    MARK,
    READY,
    REVEAL,
    RUNNING,
    SET_FLAG,
    SET_QUESTION,
    WON,
    Game,
)
from minesweeper.core.invariants import is_consistent
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.view import HIT_A_MINE, YOU_WON
from support.plain_tests import refusal
from support.positions import FACES, Witness, laid, mines_of, picture

MOVES = (REVEAL, CHORD, SET_FLAG, SET_QUESTION, CLEAR, DIG, MARK)
LAYOUT = """
    ...*.
    .....
    ...*.
    .....
    *....
"""
OPENED = "001## 002## 001## 111## #####"  # after a dig at 0,0


def game_after(*moves):
    game = laid(LAYOUT)
    for move in moves:
        assert game.play(*move), move
    return game


def running(*moves):
    return game_after((DIG, 0, 0), *moves)


def lost():
    return running((SET_FLAG, 4, 4), (SET_FLAG, 0, 4), (SET_QUESTION, 4, 0), (DIG, 3, 2))


def won():
    game = running()
    for y in range(5):
        for x in range(5):
            if not game.is_mine(cell_at(x, y)):
                game.play(REVEAL, x, y)
    return game


def face(game, x, y):
    return FACES[game.faces[cell_at(x, y)]]


def assert_ignored(game, move, x, y):
    before = (picture(game), game.state, game.opened, game.flags)
    witness = Witness(game)
    assert game.play(move, x, y) is False, (move, x, y)
    assert (picture(game), game.state, game.opened, game.flags) == before
    assert witness.events == []


def assert_move(game, move, x, y, expected):
    """The move gives this picture, and the view hears of just the cells that differ."""
    before = picture(game).split()
    if before == expected.split():
        return assert_ignored(game, move, x, y)
    witness = Witness(game)
    assert game.play(move, x, y) is True
    assert picture(game) == expected, (move, picture(game))
    after = expected.split()
    spots = [(x, y) for x in range(game.width) for y in range(game.height)]
    told = sorted(spot for (cells,) in witness.heard("cells") for spot in cells)
    assert told == [(x, y) for x, y in spots if before[y][x] != after[y][x]]
    assert is_consistent(game)
    return witness


# Cells and moves.


def test_every_move_on_every_unopened_cell():
    # Each outcome is in the order of MOVES.
    for mark, question_marks, outcomes in (
        (CLEAR, True, "2#F?#2F"),
        (SET_FLAG, True, "FFF?#F?"),
        (SET_QUESTION, True, "??F?#?#"),
        (CLEAR, False, "2#F?#2F"),
        (SET_FLAG, False, "FFF?#F#"),
        (SET_QUESTION, False, "??F?#?#"),
    ):
        for index, move in enumerate(MOVES):
            for game in (game_after(), running()):
                game.question_marks = question_marks
                game.play(mark, 3, 1)
                before = picture(game)
                assert_move(game, move, 3, 1, before[:9] + outcomes[index] + before[10:])


def test_every_move_on_a_number_with_too_few_or_too_many_flags():
    for move in MOVES:
        assert_ignored(running(), move, 2, 2)
        assert_ignored(running((SET_FLAG, 3, 1), (SET_FLAG, 3, 2)), move, 2, 2)


def test_every_move_on_a_number_with_its_flags():
    for move in MOVES:
        rows = "0012# 001F# 1111#" if move in (DIG, CHORD) else "001## 001F# 111##"
        expected = "001## " + rows.replace("001", "002", 1) + " #####"
        assert_move(running((SET_FLAG, 3, 2)), move, 2, 2, expected)


def test_every_move_on_a_number_whose_neighbours_must_be_mines():
    for move in MOVES:
        game = running((DIG, 3, 1), (SET_QUESTION, 3, 2))
        rows = "001F# 0022# 001F#" if move == MARK else "001## 0022# 001?#"
        assert_move(game, move, 2, 1, rows + " 111## #####")


def test_every_move_on_a_finished_number():
    for move in MOVES:
        assert_ignored(running(), move, 0, 0)
        assert_ignored(running((DIG, 3, 1), (MARK, 2, 0)), move, 2, 0)


def test_every_move_off_the_board():
    for game in (Game(Pcg32()), running()):
        for x, y in ((-1, 0), (0, -1), (game.width, 0), (0, game.height), (35, 0), (2**70, 1)):
            for move in MOVES:
                assert_ignored(game, move, x, y)


def test_every_move_after_the_end():
    for game in (won(), lost()):
        for move in MOVES:
            for spot in range(25):
                assert_ignored(game, move, spot % 5, spot // 5)


def test_a_question_mark_guards_against_a_chord():
    game = running((SET_FLAG, 3, 2), (SET_QUESTION, 3, 1))
    assert_move(game, CHORD, 2, 2, "001## 002?# 001F# 1111# #####")
    assert_ignored(game, CHORD, 2, 2)


def test_a_flood_opens_question_marks_but_no_flag():
    game = game_after((SET_QUESTION, 1, 1), (SET_FLAG, 0, 2))
    assert_move(game, DIG, 0, 0, "001## 002## F01## 111## #####")


def test_a_chord_on_a_zero_finishes_a_flood_that_a_flag_stopped():
    game = game_after((SET_FLAG, 0, 2), (DIG, 0, 0), (CLEAR, 0, 2))
    assert_move(game, DIG, 0, 1, OPENED)


def test_the_largest_flood():
    for corner in (0, 29):
        game = Game(Pcg32())
        game.new(30, 30, 1)
        game.lay(array("H", [cell_at(15, 15)]))
        witness = Witness(game)
        game.play(DIG, corner, corner)
        assert (game.state, game.opened, len(witness.heard("cells")[0][0])) == (WON, 899, 900)
        assert is_consistent(game)


# Flags.


def out_of_flags():
    return running((SET_FLAG, 4, 4), (SET_FLAG, 4, 3), (SET_FLAG, 4, 2))


def test_the_counter_follows_the_flags():
    game = running()
    witness = Witness(game)
    for _ in range(4):
        game.play(MARK, 4, 4)
    assert witness.heard("counter") == [(2, False), (3, False), (2, False)]
    assert [move for move, _ in witness.heard("move")] == [SET_FLAG, SET_QUESTION, CLEAR, SET_FLAG]


def test_a_mark_with_no_flag_left_is_a_question_and_the_counter_flashes():
    game = out_of_flags()
    assert_ignored(game, SET_FLAG, 4, 0)
    witness = assert_move(game, MARK, 4, 0, "001#? 002## 001#F 111#F ####F")
    assert witness.heard("counter") == [(0, True)]


def test_without_question_marks_the_flash_alone_says_that_no_flag_is_left():
    game = out_of_flags()
    game.question_marks = False
    witness = Witness(game)
    assert not game.play(MARK, 4, 0)
    assert (face(game, 4, 0), witness.events) == ("#", [("counter", 0, True)])


def test_flagging_around_a_number_takes_all_the_flags_it_needs_or_none():
    game = running((DIG, 3, 1), (SET_FLAG, 4, 4), (SET_FLAG, 4, 3))
    assert_ignored(game, MARK, 2, 1)
    game.play(CLEAR, 4, 3)
    witness = assert_move(game, MARK, 2, 1, "001F# 0022# 001F# 111## ####F")
    assert witness.heard("move") == [(SET_FLAG, (3, 0)), (SET_FLAG, (3, 2))]


def test_flags_do_not_win():
    assert running((SET_FLAG, 3, 0), (SET_FLAG, 3, 2), (SET_FLAG, 0, 4)).state == RUNNING


# Dealing.


def test_sizes_out_of_range_are_refused_with_the_range():
    game = running()
    assert refusal(game.new, 3, 9, 1) == "width must be 4 to 30, not 3"
    assert refusal(game.new, 31, 9, 1) == "width must be 4 to 30, not 31"
    assert refusal(game.new, 9, 3, 1) == "height must be 4 to 30, not 3"
    assert refusal(game.new, 9, 31, 1) == "height must be 4 to 30, not 31"
    assert refusal(game.new, 9, 9, 0) == "mines must be 1 to 72, not 0"
    assert refusal(game.new, 9, 9, 73) == "mines must be 1 to 72, not 73"
    assert (game.state, picture(game)) == (RUNNING, OPENED)


def test_the_first_dig_keeps_its_block_clear_on_the_fullest_boards():
    game = Game(Pcg32(b"full"))
    for width, height in ((4, 4), (30, 4), (4, 30), (30, 30)):
        for x in (0, 1, width - 2, width - 1):
            for y in (0, 2, height - 1):
                game.new(width, height, width * height - 9)
                game.play(DIG, x, y)
                mines = mines_of(game)
                assert len(mines) == width * height - 9
                assert all(max(abs(x - a), abs(y - b)) > 1 for a, b in mines)


def test_marks_before_the_first_dig_lay_no_mines():
    game = Game(Pcg32())
    game.play(MARK, 4, 4)
    game.play(SET_QUESTION, 5, 5)
    for x in (4, 5):
        assert_ignored(game, DIG, x, x)
    assert (game.state, game.has_mines) == (READY, False)
    game.play(DIG, 0, 0)
    assert (game.has_mines, face(game, 4, 4)) == (True, "F")


def test_mines_cannot_be_moved_under_a_player():
    assert "before the first dig" in refusal(running().lay, array("H", [33, 34, 35]))


def test_a_board_is_no_guess_only_from_its_proven_cell():
    for x, expected in ((0, True), (1, False)):
        game = laid(LAYOUT)
        game.lay(array("H", [cell_at(3, 0), cell_at(3, 2), cell_at(0, 4)]), cell_at(0, 0))
        game.play(DIG, x, 0)
        assert (game.no_guess, game.start) == (expected, cell_at(x, 0))


# The game's states.


def test_every_transition_is_announced_once():
    def new(game):
        game.new(9, 9, 10)

    def dig(x, y):
        return lambda game: game.play(DIG, x, y)

    for game, action, expected in (
        (game_after(), dig(0, 0), [RUNNING]),
        (game_after(), dig(3, 0), [LOST]),
        (laid("*... .... .... ...."), dig(3, 3), [WON]),
        (running(), dig(3, 1), []),
        (running(), dig(3, 0), [LOST]),
        (game_after(), new, []),
        (running(), new, [READY]),
        (won(), new, [READY]),
        (lost(), new, [READY]),
        (game_after(), Game.retry, []),
        (running(), Game.retry, [READY, RUNNING]),
        (won(), Game.retry, [READY, RUNNING]),
        (lost(), Game.retry, [READY, RUNNING]),
        (game_after(), Game.take_back, []),
        (running(), Game.take_back, []),
        (won(), Game.take_back, []),
        (lost(), Game.take_back, [RUNNING]),
        (game_after((DIG, 3, 0)), Game.take_back, [READY]),
    ):
        before = game.state
        witness = Witness(game)
        action(game)
        assert [state for (state,) in witness.heard("state")] == expected, (before, expected)
        assert game.state == (expected[-1] if expected else before)
        assert is_consistent(game)


def test_the_last_safe_cell_wins_and_flags_the_mines():
    game = laid("*.*. .... .... ....")
    for move in ((DIG, 3, 3), (DIG, 1, 0), (SET_QUESTION, 0, 0)):
        game.play(*move)
    witness = assert_move(game, DIG, 3, 0, "F2F1 1211 0000 0000")
    assert witness.events[1:] == [
        ("move", REVEAL, (3, 0)),
        ("counter", 0, False),
        ("message", YOU_WON),
        ("state", WON),
    ]


def test_a_loss_is_complete_before_anyone_hears_of_it():
    game = running((SET_FLAG, 4, 4), (SET_FLAG, 0, 4), (SET_QUESTION, 3, 0), (SET_QUESTION, 4, 0))
    final = "001*? 002## 001@# 111## F###X"
    witness = assert_move(game, DIG, 3, 2, final)
    assert witness.events[1:] == [
        ("move", REVEAL, (3, 2)),
        ("flash", (3, 2)),
        ("message", HIT_A_MINE),
        ("state", LOST),
    ]
    assert witness.seen == [(LOST, final)] * 5


def test_input_and_the_timer_are_frozen_for_the_first_listener_of_a_loss():
    game = running()
    answers = []

    def meddle(*_):
        game.advance(5000)
        answers.append((game.play(DIG, 4, 4), game.elapsed_ms))

    game.view.show_cells = meddle
    game.play(DIG, 3, 2)
    assert answers == [(False, 0)]


def test_a_chord_past_wrong_flags_explodes_every_mine_it_opens():
    game = running((SET_FLAG, 3, 1), (SET_FLAG, 3, 3))
    assert_move(game, CHORD, 2, 0, "001@# 002X# 001*# 111X# *####")
    game = laid("*.*. .... .... ....")
    for move in ((DIG, 1, 1), (SET_FLAG, 0, 1), (SET_FLAG, 2, 1)):
        game.play(*move)
    assert_move(game, CHORD, 1, 1, "@2@# X2X1 0000 0000")
    assert game.fatal == cell_at(1, 1)


def test_a_chord_that_opens_the_last_safe_cell_and_a_mine_loses():
    game = laid("*... .... .... ....")
    for move in ((SET_FLAG, 1, 0), (DIG, 3, 3)):
        game.play(*move)
    assert_move(game, CHORD, 1, 1, "@X00 1100 0000 0000")
    assert game.state == LOST


# The timer.


def test_the_timer_counts_only_while_running():
    for game in (game_after(), won(), lost()):
        witness = Witness(game)
        game.advance(5000)
        assert (game.elapsed_ms, witness.events) == (0, [])


def test_the_view_hears_of_whole_seconds():
    game = running()
    witness = Witness(game)
    for step in (999, 1, 0, 999, 2501):
        game.advance(step)
    assert (game.elapsed_ms, witness.events) == (4500, [("timer", 1), ("timer", 4)])


def test_the_timer_stays_a_small_int_on_a_board():
    game = running()
    for _ in range(5):
        game.advance(2**29)
    assert 2**29 < game.elapsed_ms < 2**30


# Starting again.


def test_new_forgets_the_last_game():
    game = lost()
    game.take_back()
    game.advance(3000)
    game.new(4, 5, 2)
    assert picture(game) == "#### #### #### #### ####"
    assert (game.opened, game.flags, game.elapsed_ms, game.start, game.fatal) == (0, 0, 0, 0, 0)
    assert not (game.practice or game.no_guess or game.has_mines or mines_of(game))


def test_take_back_undoes_the_whole_fatal_move_and_keeps_the_time():
    game = running((SET_FLAG, 3, 1), (SET_QUESTION, 4, 4))
    before = picture(game)
    game.advance(7000)
    game.play(CHORD, 2, 2)
    assert (game.state, face(game, 3, 3)) == (LOST, "1")
    game.take_back()
    assert (picture(game), game.elapsed_ms, game.practice) == (before, 7000, True)
    assert is_consistent(game)


def test_retry_keeps_the_mines_and_the_first_dig():
    for game in (lost(), won(), running((SET_FLAG, 4, 4))):
        game.advance(7000)
        game.retry()
        assert (picture(game), game.elapsed_ms, game.practice) == (OPENED, 0, True)
        assert mines_of(game) == {(3, 0), (3, 2), (0, 4)}


def test_retry_does_not_repeat_a_first_dig_that_lost():
    game = game_after((DIG, 3, 0))
    game.retry()
    assert (game.state, game.opened, game.has_mines) == (READY, 0, True)


def test_resume_restores_a_position_and_works_out_its_numbers():
    saved = running((SET_FLAG, 3, 0), (SET_QUESTION, 4, 4))
    faces = bytearray(0 if face < 9 else face for face in saved.faces)
    game = laid(LAYOUT)
    witness = Witness(game)
    game.resume(faces, saved.start, 1234)
    assert (picture(game), game.elapsed_ms, game.practice) == (picture(saved), 1234, False)
    assert witness.events == [("state", RUNNING)]
    assert is_consistent(game)


def test_resume_before_the_first_dig_keeps_the_marks():
    saved, game = Game(Pcg32()), Game(Pcg32())
    saved.play(MARK, 2, 2)
    game.resume(saved.faces, 0, 0)
    assert (game.state, game.flags, face(game, 2, 2), game.has_mines) == (READY, 1, "F", False)
