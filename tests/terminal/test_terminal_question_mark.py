"""A dig on a question mark."""

from support.small_board import ID
from support.terminal import go_to, wait_for_cell


def test_a_dig_on_a_question_mark_says_why_it_did_nothing(play):
    terminal = play("--game", ID, "--ascii")
    terminal.send(go_to(7, 5) + "?\r")
    terminal.wait_for("Clear the question mark to dig.")
    wait_for_cell(terminal, 7, 5, "?")
