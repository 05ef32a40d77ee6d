"""The options, and the help with large boards."""

from support.small_board import FAR_MINE, ID, OPENING
from support.terminal import LEFT, RIGHT, board, go_to, look, place, wait_for_cell


def test_a_chord_is_shown_before_it_is_made_and_finished_numbers_can_fade(play):
    terminal = play("--game", ID, "--ascii")
    terminal.send(go_to(2, 3) + " k")
    terminal.wait_for("opens if you dig here")
    assert board(terminal)[3] == " 1F+..1 "
    terminal.send("k")
    wait_for_cell(terminal, 3, 3, ".")
    terminal.mouse(LEFT, *place(3, 2), "M")
    terminal.wait_for(lambda: board(terminal)[3] == " 1F++.1 ")
    terminal.mouse(LEFT, *place(7, 0), "m")
    assert look(terminal, 1, 2).fg == look(terminal, 6, 2).fg

    terminal.send("ejj\rj\r")
    terminal.wait_for("Fade finished numbers   on")
    terminal.send("q\r" + go_to(7, 5) + "?")  # chording is off now
    wait_for_cell(terminal, 7, 5, "?")
    assert board(terminal)[3] == " 1F...1 "
    assert look(terminal, 1, 2).fg != look(terminal, 6, 2).fg == look(terminal, 2, 2).fg
    terminal.send(go_to(2, 3) + " ")
    terminal.wait_for(lambda: look(terminal, 1, 2).fg == look(terminal, 6, 2).fg)


def test_flag_mode_and_its_options_outlast_the_program(play, tmp_path):
    terminal = play("--game", ID, "--ascii", home=tmp_path)
    terminal.send("f" + go_to(2, 3) + "\r")
    wait_for_cell(terminal, 2, 3, "F")
    assert "FLAG MODE" in terminal.text
    terminal.send("rr")
    terminal.wait_for("Enter dig   Space flag")
    terminal.send("e\r")
    terminal.wait_for("Start in flag mode      on")

    other = play("--game", ID, "--ascii", home=tmp_path)
    other.wait_for("Enter flag   Space dig")
    other.mouse(LEFT, *place(2, 3))
    other.mouse(RIGHT, *place(3, 3))
    other.wait_for(lambda: board(other)[3] == " 1F1+.1 ")
    other.send("fej\rqqq")
    assert other.wait_for_exit() == 0

    last = play("--game", ID, "--ascii", home=tmp_path)
    last.wait_for("Enter dig   Space flag")
    last.send("f")
    last.wait_for("Enter flag   Space dig")
    assert board(last) == OPENING


def test_tab_leads_to_unfinished_cells_and_every_key_has_a_label_in_a_small_terminal(play):
    terminal = play("--game", FAR_MINE, "--ascii", size=(30, 14), label="+ more keys")
    terminal.send("j" * 29 + "\t?")
    terminal.wait_for(lambda: "?" in "".join(terminal.screen.display[2:5]))
    assert any(digit in "".join(terminal.screen.display[2:5]) for digit in "123")
    for label in ("Q quit", "E options"):
        terminal.send("+")
        terminal.wait_for(label)
