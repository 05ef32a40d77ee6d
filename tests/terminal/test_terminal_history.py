"""History, records, review and statistics, and what a bad data folder does to them."""

import re
import signal
import sys
import time
from binascii import crc32

import pytest

from minesweeper.core.cells import CLOSED, cell_at, cells_of, column_of, row_of
from minesweeper.core.game import DIG
from minesweeper.core.pcg32 import Pcg32
from minesweeper.play.session import Session
from minesweeper_terminal.saves import Saves
from support import small_board
from support.small_board import ID, OPENING
from support.terminal import LEFT, board, go_to, place

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these know Linux's data folder")

# Unlike --seed, this gives a known board that still counts for the records.
KNOWN_BOARD = "import os; os.urandom = lambda _: b'known'\n"
KILLED_AT_CHANGE = """
import os, sys
def hook(event, arguments, left=[{}]):
    if event == "os.rename" or event == "os.remove" and "unfinished" not in str(arguments[0]):
        left[0] -= "minesweeper/terminal" in str(arguments[0])
        if not left[0]:
            os.kill(os.getpid(), 9)
sys.addaudithook(hook)
"""
FULL_WHILE = """
import os
def fsync(_):
    if os.path.exists({!r}):
        raise OSError(28, "No space left on device")
os.fsync = fsync
"""


def folder(home):
    return home / ".local/share/minesweeper/terminal"


def files(home):
    return {file: file.read_bytes() for file in folder(home).rglob("[!.]*") if file.is_file()}


def winning_digs(session, milliseconds=0):
    session.new(9, 9, 10)
    game, digs = session.game, []
    for cell in [cell_at(4, 4), *cells_of(9, 9)]:
        if game.faces[cell] == CLOSED and not game.is_mine(cell):
            session.play(DIG, cell)
            session.advance(0 if digs else milliseconds)
            digs.append((column_of(cell), row_of(cell)))
    return digs


def win_earlier(home, seconds):
    saves = Saves(folder(home), pytest.fail)
    session = Session(Pcg32(b"earlier"), saves.tally)
    for taken in seconds:
        winning_digs(session, 1000 * taken)
        saves.keep(session)
    saves.save_records()


def win(terminal):
    digs = winning_digs(Session(Pcg32(b"known")))
    for dig in digs:
        terminal.mouse(LEFT, *place(*dig, 9))
    terminal.wait_for("You won in")
    return len(digs)


def give_up(terminal):
    terminal.send("\rrr")


def show(terminal, keys, wanted):
    terminal.send(keys)
    terminal.wait_for(lambda: re.search(wanted, terminal.text))


def listed(terminal):
    return re.findall(r"(\d+)  Beginner +(Record|Won|Lost|Given up)", terminal.text)


def test_a_review_judges_each_dig_and_play_goes_on_from_it(play, tmp_path):
    record = tmp_path / "game.moves"
    terminal = play("--game", ID, "--ascii", "--record", record)
    terminal.advance(2)
    terminal.send(go_to(3, 3) + "\r" + go_to(1, 5) + "\r" + go_to(5, 3) + "\r")
    terminal.wait_for("practice, 2 mistakes")
    assert re.search(r"Time 2.0 s, 3BV solved \d+ of \d+, 3BV/s .*, Clicks 4, Eff", terminal.text)
    show(terminal, "v", "Dig 4 of 4: the crossed cell was a provable mine")
    show(terminal, "\r", "touches only")  # its proof
    terminal.wait_for("##xx- 2 mistakes")
    row = next(n for n, line in enumerate(terminal.screen.display) if "2 mistakes" in line)
    terminal.mouse(LEFT, terminal.screen.display[row].index("#"), row)
    terminal.wait_for("Dig 1 of 4: the first dig")
    show(terminal, "l", "Dig 2 of 4: safe")
    assert board(terminal)[3] == " 1./..1 "
    show(terminal, "m", r"Dig 3 of 4 was a needless guess: the framed cell had a risk of \d+%")
    show(terminal, "m", "Dig 4 of 4")
    show(terminal, "m", "No more mistakes. Lost after")
    show(terminal, " ", "Space pause")
    terminal.wait_for("Dig 2 of 4")
    terminal.advance(2)
    terminal.wait_for("Dig 3 of 4")  # it rests at a mistake
    show(terminal, " h", "Dig 2 of 4")
    show(terminal, "p", "Play on from here, as a practice game")
    assert board(terminal) == OPENING
    assert small_board.rows_of(small_board.replayed(record.read_text())) == OPENING

    show(terminal, "g", r"1  Custom 8x6  Lost .* practice")
    show(terminal, "\r\x1b[Fd", r"Result +Lost")
    show(terminal, "qp", "Give up the game that you have under way")
    show(terminal, "nqq", "Enter dig")
    assert board(terminal) == OPENING


def test_two_terminals_add_to_one_history_and_one_set_of_records(play, tmp_path):
    win_earlier(tmp_path, [400, 100, 200])
    first, second = (play("--ascii", home=tmp_path, prelude=KNOWN_BOARD) for _ in range(2))
    clicks = win(first)
    assert "New record" in first.text and f"Clicks {clicks}," in first.text
    show(first, "r", "Dig anywhere")
    show(second, "\ri", "Show a hint")
    show(second, "i", "Beginner, practice")
    while second.process.poll() is None:  # a closing window sends more than one
        second.process.send_signal(signal.SIGHUP)
        time.sleep(0.001)
    give_up(first)
    show(first, "g", "1  Beginner")
    results = ["Given up", "Given up", "Record", "Won", "Won", "Won"]
    assert [result for _, result in listed(first)] == results
    show(first, "qs", "Esc back")
    first.wait_for("Third best")
    for line in ("Recent wins +4 of 5", "Won +4 of 5", "hints +1", "Second best +100.0 s"):
        assert re.search(line, first.text)
    bars = [len(bar) for bar in re.findall(r" s (#+)", first.text)]
    assert bars == [28, 7, 14, 1] and "# fastest" in first.text
    show(first, "g", "Recent wins +0 of 0")


def test_a_kill_at_any_change_loses_nothing_and_the_history_stays_bounded(play, tmp_path):
    win_earlier(tmp_path, range(1, 55))
    history = folder(tmp_path) / "history"
    for change in (1, 2, 3):  # the game, the result of the oldest, and the dropping of that
        before = {file: file.read_bytes() for file in history.glob("[0-9]*")}
        board_of_its_own = KNOWN_BOARD.replace("known", f"known {change}")
        terminal = play(home=tmp_path, prelude=KILLED_AT_CHANGE.format(change) + board_of_its_own)
        give_up(terminal)
        assert terminal.wait_for_exit() == -signal.SIGKILL
        assert before.items() <= files(tmp_path).items()
    terminal = play("--seed", "1", home=tmp_path, size=(40, 14), label="Enter dig")
    give_up(terminal)
    show(terminal, "sjjj", "Won +54 of 54")  # a seeded game is practice
    show(terminal, "qg", "Given up")
    show(terminal, "\x1b[F", "Record")
    assert listed(terminal)[-4:] == [
        ("8", "Won"),
        *((number, "Won") for number in "32"),
        ("1", "Record"),
    ]
    assert len(list(history.iterdir())) == 53 + 1  # and the results of beginner games
    assert not list(folder(tmp_path).rglob(".unfinished*"))


def test_a_full_disk_is_reported_and_costs_no_kept_game(play, tmp_path):
    win_earlier(tmp_path, range(1, 6))
    before, full = files(tmp_path), tmp_path / "full"
    full.touch()
    terminal = play(home=tmp_path, prelude=FULL_WHILE.format(str(full)) + KNOWN_BOARD)
    win(terminal)
    terminal.wait_for("This game was not saved: the disk is full. You can play on.")
    show(terminal, "v", "Dig 1 of")
    assert files(tmp_path) == before
    full.unlink()
    terminal.send("qr\rqq")
    assert terminal.wait_for_exit() == 0
    assert f"The data folder is {folder(tmp_path)}".encode() in terminal.output
    assert Saves(folder(tmp_path), pytest.fail).records().row(0, False)[:2] == [7, 6]


def test_a_game_that_was_kept_is_never_called_unsaved(tmp_path, monkeypatch):
    def only_games_fit(path, data):
        if not path.name[0].isdigit():
            raise OSError(28, "No space left on device")
        path.write_bytes(data)

    win_earlier(tmp_path, range(54, 0, -1))
    notices = []
    saves = Saves(folder(tmp_path), notices.append)
    session = Session(Pcg32(b"later"), saves.tally)
    monkeypatch.setattr("minesweeper_terminal.saves.write_atomically", only_games_fit)
    winning_digs(session, 99_000)
    saves.keep(session)
    assert notices == ["The records were not saved: the disk is full. You can play on."]
    assert len(saves.history.names()) == 51


def test_damaged_and_newer_files_are_named_and_never_overwritten(play, tmp_path):
    win_earlier(tmp_path, [5])
    (game,) = (folder(tmp_path) / "history").iterdir()
    game.write_bytes(game.read_bytes()[:20])
    (folder(tmp_path) / "settings").write_bytes(b"nonsense")
    newer = b"MS\x63later" + crc32(b"MS\x63later").to_bytes(4, "little")
    (folder(tmp_path) / "records").write_bytes(newer)
    terminal = play(home=tmp_path, prelude=KNOWN_BOARD)
    terminal.wait_for("The settings file was damaged, and is set aside as settings.bad.")
    show(terminal, "g", "1  Cannot be read")
    show(terminal, "\r", "That game cannot be read")
    terminal.send("q")
    give_up(terminal)
    terminal.wait_for("The records file is unreadable or too new")
    assert (folder(tmp_path) / "records").read_bytes() == newer
