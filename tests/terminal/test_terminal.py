import re
import signal
import time
import unicodedata

import pytest

from minesweeper.core.game import LOST, WON
from minesweeper_terminal import theme
from support import small_board
from support.small_board import ID, MINES, OPENING, PAIR, TOSS_UP
from support.terminal import (
    LEFT,
    MIDDLE,
    RIGHT,
    WHEEL_DOWN,
    board,
    go_to,
    look,
    place,
    wait_for_cell,
)

HOLDS_AT_ONCE = "from minesweeper_terminal import pointer; pointer._QUESTION_SECONDS = 0"
DEALER_GIVES = "from minesweeper.solver import dealer; dealer.NoGuessDealer.step = lambda _: "


def test_a_game_is_won_by_keys_and_its_recording_replays(play, tmp_path):
    record = tmp_path / "game.moves"
    terminal = play("--game", ID, "--ascii", "--record", record)
    assert board(terminal) == OPENING
    terminal.send(
        "\x1b[C" * 3 + "\x1b[B" * 4 + "\x1b[D\x1b[A "
    )  # from the start to the mine at 2,3
    wait_for_cell(terminal, 2, 3, "F")
    assert "F 3" in terminal.screen.display[0]
    terminal.send(go_to(2, 2) + "\r")  # a chord
    wait_for_cell(terminal, 3, 3, "1")
    assert record.read_text().splitlines()[-1] == "chord 2 2"  # already on disk
    for cell in small_board.closed_safe_cells():
        terminal.send(go_to(*cell) + "\r")
    terminal.wait_for("You won in")
    won = board(terminal)
    assert [won[y][x] for x, y in MINES] == ["F"] * 4
    terminal.send("q")
    assert terminal.wait_for_exit() == 0
    terminal.assert_restored()
    assert f"--game {ID}".encode() in terminal.output
    replayed = small_board.replayed(record.read_text())
    assert (replayed.state, small_board.rows_of(replayed)) == (WON, won)


def test_a_game_is_lost_by_mouse_then_taken_back_and_retried(play, tmp_path):
    record = tmp_path / "game.moves"
    terminal = play("--game", ID, "--record", record)
    assert {1000, 1006, 2004} <= terminal.private_modes()
    terminal.mouse(RIGHT, *place(3, 4))
    terminal.mouse(LEFT, *place(2, 3))
    terminal.wait_for("provable mine")
    glyphs = [look(terminal, *cell).data for cell in [(2, 3), (5, 3), (3, 4), (4, 5)]]
    assert glyphs == ["✹", "✱", "✗", "∙"]
    assert look(terminal, 2, 3).bg == "d70000"
    assert small_board.replayed(record.read_text()).state == LOST

    terminal.send("u")
    terminal.wait_for("practice")
    wait_for_cell(terminal, 3, 4, "⚑")
    terminal.mouse(LEFT, *place(5, 3))
    terminal.wait_for("T same board")
    row = next(n for n, line in enumerate(terminal.screen.display) if "T same board" in line)
    terminal.mouse(LEFT, terminal.screen.display[row].index("same"), row)
    terminal.wait_for("same board again")
    assert board(terminal) == [row.replace(".", "∙") for row in OPENING]


def test_question_marks_and_mouse_chords(play):
    terminal = play("--game", ID, "--ascii", env={"NO_COLOR": "1"})
    terminal.send(go_to(7, 5) + "?")
    wait_for_cell(terminal, 7, 5, "?")
    terminal.mouse(RIGHT, *place(0, 5), "M")
    terminal.wait_for(lambda: look(terminal, 0, 5).reverse)  # the cursor, so the press has landed
    terminal.advance(1)
    wait_for_cell(terminal, 0, 5, "?")  # while the button is still down
    terminal.mouse(RIGHT, *place(0, 5), "m")
    terminal.mouse(LEFT, *place(5, 3), "M")  # sliding off a mine does not dig it
    terminal.mouse(LEFT, *place(4, 3), "m")
    terminal.mouse(RIGHT, *place(2, 3))
    terminal.mouse(MIDDLE, *place(2, 2))
    wait_for_cell(terminal, 3, 3, "1")
    assert board(terminal)[3:] == [" 1F1..1 ", "12....21", "?......?"]


def test_a_slow_right_click_on_a_number_still_flags_around_it(play):
    terminal = play("--game", ID, "--ascii", prelude=HOLDS_AT_ONCE)
    terminal.mouse(RIGHT, *place(1, 2))
    wait_for_cell(terminal, 2, 3, "F")


def test_a_terminal_that_answers_no_queries_is_not_waited_for(play):
    is_impatient = """
import minesweeper_terminal.app, blessed.terminal
assert blessed.terminal.TERMINAL_QUERY_TIMEOUT_SECONDS < 0.5
"""
    terminal = play("--game", ID, "--ascii", answers=False, prelude=is_impatient)
    terminal.send(go_to(2, 3))
    terminal.send("\x1bP1+r544e=787465726d\x1b\\\x1b[1;1R\x1bP>|query 1.0\x1b\\\x1b[1;1R ")  # late
    wait_for_cell(terminal, 2, 3, "F")
    assert "Enter dig" in terminal.text


def test_only_changes_are_written_and_the_timer_ticks_unasked(play):
    terminal = play("--game", ID, "--ascii")
    before = len(terminal.output)
    terminal.advance(2)
    terminal.wait_for(lambda: " 2 s" in terminal.screen.display[0])
    terminal.mouse(RIGHT, *place(4, 3))
    wait_for_cell(terminal, 4, 3, "F")
    places = set(re.findall(rb"\x1b\[(\d+);(\d+)H", terminal.output[before:]))
    assert {(int(column) - 1, int(row) - 1) for row, column in places if row != b"1"} == {
        place(0, 0),  # where the cursor was
        place(4, 3),
    }


def test_expert_fits_and_a_larger_board_scrolls_and_follows_a_resize(play):
    terminal = play("--level", "expert", "--ascii")
    assert board(terminal, 30, 16) == ["." * 30] * 16
    terminal.send("nc30x99 5\r")
    terminal.wait_for("Height must be 4 to 30, not 99")
    terminal.send("\x7f" * 4 + "30 5\r")
    terminal.wait_for("Custom 30x30")
    terminal.send("j" * 30 + " ")
    terminal.wait_for(lambda: "F" in terminal.screen.display[17])
    assert [terminal.screen.display[row].strip() for row in (1, 18)] == ["^", ""]
    terminal.send("k" * 30)
    terminal.wait_for(lambda: terminal.screen.display[18].strip() == "v")
    for _ in range(5):
        terminal.mouse(WHEEL_DOWN, 40, 10, "M")
    terminal.wait_for(lambda: "F" in terminal.screen.display[17])

    terminal.resize(20, 5)
    terminal.wait_for("Enlarge the terminal")
    terminal.resize(40, 20)
    terminal.wait_for(lambda: re.search(r"<(\. ){18}>", terminal.text))
    terminal.resize(80, 40)
    terminal.wait_for(lambda: board(terminal, 30, 30)[29] == "." * 15 + "F" + "." * 14)
    assert board(terminal, 30, 29) == ["." * 30] * 29


def test_a_game_under_way_is_not_given_up_by_one_key(play):
    terminal = play("--game", ID, "--ascii")
    for keys, verb in (("q", "quit"), ("r", "restart"), ("n1", "start another")):
        terminal.send(keys)
        terminal.wait_for(f"Give up this game and {verb}?")
        terminal.send("\r n")
        terminal.wait_for("Enter dig")
        assert board(terminal) == OPENING
    terminal.send("ry")
    terminal.wait_for(lambda: board(terminal) == ["." * 8] * 6)


def test_stray_input_neither_hangs_nor_plays(play):
    terminal = play("--game", ID, "--ascii")
    terminal.send(go_to(2, 3))  # on a mine, so that a stray Enter would show

    def knock():
        time.sleep(0.3)  # a key that comes before a paste has gone quiet is dropped with it
        terminal.send("n")

    for stray in [
        "\x1b",
        "\x1b[",
        "\x1b[99;99q\x1b[99;99y",
        "\x1b]11;rgb:qy\x07",
        "\x1b[200~qy\r \x1b[201~",
        "\x1b[200~qy\r and no end",
        "\x1b[200~" + "qy\r" * 20_000 + "\x1b[201~",
        b"\xff\xfe\xc3(" + "日本語ß".encode(),
    ]:
        terminal.send(stray)
        terminal.wait_for(lambda: "1 beginner" in terminal.text or knock())
        row = next(n for n, line in enumerate(terminal.screen.display) if "Esc back" in line)
        terminal.mouse(LEFT, terminal.screen.display[row].index("Esc"), row)
        terminal.wait_for("Enter dig")
        assert board(terminal) == OPENING


def test_a_no_guess_game_is_won_by_hints_alone(play):
    terminal = play("--seed", "1", "--size", "8x6", "--mines", "9", "--no-guess", "--ascii")
    terminal.send("\r")
    while True:
        terminal.wait_for(lambda: not re.search("Dig anywhere|Dealing", terminal.text))
        if "You won" in terminal.text:
            break
        terminal.send("i")
        terminal.wait_for("M more (1/")
        steps = int(re.search(r"M more \(1/(\d+)", terminal.text)[1])
        terminal.send("m" * (steps - 1))
        terminal.wait_for(f"({steps}/{steps})")
        terminal.send("\r")  # the cursor is on a ticked cell
        terminal.wait_for(lambda: "M more" not in terminal.text)
    assert "no guessing, practice" in terminal.text


def drawn(terminal, row, width):
    left = place(0, 0, width)[0]
    return terminal.screen.display[2 + row][left : left + 2 * width]


@pytest.mark.parametrize("env", [{}, {"NO_COLOR": "1"}, {"TERM": "linux"}], ids=str)
def test_a_hint_is_drawn_step_by_step_with_a_key_and_needs_no_colour(play, env):
    terminal = play("--game", PAIR, "--ascii", env=env)
    terminal.send("i")
    look_here = [". . . . . ", "1)1]2 1 1 "]
    dots = ["o o . . . ", "1)1 2 1 1 "]
    answer = ["o o / . . ", "1)1]2 1 1 "]
    for step, rows in enumerate((look_here, dots, answer), 1):
        terminal.send("m" * (step > 1))
        terminal.wait_for(f"M more ({step}/3)")
        assert [drawn(terminal, row, 5) for row in (0, 1)] == rows
    assert "1) circled" in terminal.text and "1] boxed" in terminal.text
    terminal.send("\r")  # the cursor is on the safe cell
    terminal.wait_for(lambda: drawn(terminal, 0, 5) == ". . 2 . . ")


@pytest.mark.parametrize("by_mouse", [True, False])
def test_following_a_hint_scrolls_for_the_keys_but_never_under_the_mouse(play, by_mouse):
    terminal = play("--game", small_board.THREE_TICKS, "--ascii")
    terminal.send("i")
    terminal.wait_for("M more")
    terminal.send("mm")
    terminal.wait_for("Dig them")
    terminal.mouse(WHEEL_DOWN, 40, 10, "M")
    terminal.wait_for(lambda: [row[2] for row in board(terminal, 4, 3)] == ["/", "/", "."])
    if by_mouse:
        terminal.mouse(LEFT, *place(2, 0, 4))
    else:
        terminal.send("\r")
    terminal.wait_for("Dig the 2 ticked cells")
    shown = "".join(row[2] for row in board(terminal, 4, 3))
    assert shown == ("1/." if by_mouse else "./1")


def test_the_odds_follow_the_game_until_they_are_switched_off(play):
    terminal = play("--game", TOSS_UP, "--ascii")
    terminal.send("o")
    terminal.wait_for(lambda: drawn(terminal, 0, 8).startswith("5050!!"))
    terminal.send(go_to(0, 0) + " ")
    terminal.wait_for("at the cursor is 50%")
    assert drawn(terminal, 0, 8).startswith("F?50") and "practice" in terminal.text
    terminal.send("o")
    terminal.wait_for(lambda: drawn(terminal, 0, 8).startswith("F . . "))


def test_a_verdict_brings_the_mine_and_the_safe_cell_into_sight(play):
    terminal = play("--game", small_board.FAR_MINE, "--ascii")
    terminal.send("j" * 14 + "\r")
    terminal.wait_for("A needless guess")
    rows = "".join(terminal.screen.display[2:18])
    assert "@ " in rows and "/" in rows and "x" not in rows
    assert "@  the mine that you hit" in terminal.text and "crossed" not in terminal.text


def test_how_to_play_draws_the_patterns_and_gives_the_board_back(play):
    terminal = play("--game", ID, "--ascii")
    terminal.send("pmmm")
    terminal.wait_for("1)1]1 1")
    terminal.send("mmm")
    terminal.wait_for("1 1]2)1 1")
    terminal.send("m")
    terminal.wait_for("3BV is the fewest")
    terminal.send("\rm")
    terminal.wait_for("Enter dig")
    assert board(terminal) == OPENING


def test_dealing_can_be_cancelled(play):
    terminal = play("--no-guess", "--ascii", prelude=DEALER_GIVES + "dealer.WORKING")
    terminal.send("\r")
    terminal.wait_for("Dealing a board that needs no guess ---")
    terminal.send("\x1b")
    terminal.wait_for("cancelled")
    assert board(terminal, 9, 9) == ["." * 9] * 9


def test_the_player_chooses_when_the_dealer_gives_up(play):
    terminal = play("--no-guess", "--ascii", prelude=DEALER_GIVES + "dealer.GAVE_UP")
    terminal.send("\r")
    terminal.wait_for("No guess-free board was found")
    terminal.send("c")
    terminal.wait_for(lambda: board(terminal, 9, 9)[4][4] == " ")
    assert "no guessing" not in terminal.text


@pytest.mark.parametrize(
    ("how", "status"), [("\x03", 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129), ("i", 1)]
)
def test_the_terminal_is_restored(play, how, status):
    breaks_hints = "from minesweeper.solver import hints; hints.hint_from = None"
    terminal = play("--game", ID, prelude=breaks_hints)
    terminal.send(how) if isinstance(how, str) else terminal.process.send_signal(how)
    assert terminal.wait_for_exit() == status
    terminal.assert_restored()


@pytest.mark.parametrize(
    ("env", "is_ascii"),
    [
        ({"LC_ALL": "C"}, True),
        ({"LANG": "C"}, True),
        ({"LANG": "de_DE.ISO-8859-1"}, True),
        ({"LANG": "en_GB.UTF-8", "TERM": "linux"}, False),
    ],
)
def test_the_locale_chooses_the_glyphs(play, env, is_ascii):
    assert play("--game", ID, env=env).output.isascii() == is_ascii


def test_no_color_keeps_the_layout_and_the_cursor(play):
    terminal = play("--game", ID, "--ascii", env={"NO_COLOR": "1"})
    assert board(terminal) == OPENING
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}
    assert look(terminal, 0, 0).reverse
    assert not look(terminal, 3, 3).reverse


def test_every_glyph_is_one_column_wide_in_every_locale():
    widths = {unicodedata.east_asian_width(glyph) for glyph in "".join(theme.UNICODE)}
    assert widths == {"N", "Na"}
