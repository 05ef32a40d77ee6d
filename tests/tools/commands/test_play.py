import errno
import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from minesweeper_host.errors import UserError
from minesweeper_tools.cli import main
from minesweeper_tools.commands import play
from minesweeper_tools.commands.play import recording
from support.small_board import ID


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--ascii", "--ascii is for --terminal, not the window"),
        ("--port 0", "--port is for --web, not the window"),
        ("--terminal --out site", "--out is for --web, not --terminal"),
        ("--terminal --scale 2", "--scale is for the window, not --terminal"),
        ("--web --board pico-ili9341", "--board is for the window, not --web"),
        ("--web --screenshot a.png", "--screenshot is for the window"),
        ("--web --record a.moves", "use Share, then Save moves"),
        ("--web --out site --seed 1", "--seed cannot go with it"),
        (f"--game {ID} --level expert", "--level cannot go with it"),
        (f"--game {ID[:-1]}", "12 hexadecimal digits, not 11"),
        ("--web --game nonsense", "not a game ID"),
        ("--web --size 3x9", "width must be 4 to 30"),
        ("--terminal --record a.moves", "--terminal needs a terminal"),
    ],
)
def test_what_cannot_be_done_is_refused(flags, message, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert main(["play", *flags.split()]) == 1
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("flags", "in_terminal"), [([], True), (["--board=esp32-cyd"], False)])
def test_with_no_display_it_plays_in_the_terminal_unless_a_window_was_asked_for(
    flags, in_terminal, capsys, monkeypatch
):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(isatty=lambda: True))
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(play, "_play_in_terminal", lambda *_: 0)
    assert main(["play", "--seed=1", *flags]) == (0 if in_terminal else 1)
    assert ("Playing in the terminal" in capsys.readouterr().err) == in_terminal


def test_a_recording_is_on_disk_line_by_line_and_is_never_overwritten(tmp_path):
    path = tmp_path / "game.moves"
    with recording(path) as write:
        write("one")
        assert path.read_bytes() == b"one\n"
    with pytest.raises(UserError, match="already exists"), recording(path):
        pass
    assert path.read_bytes() == b"one\n"


def test_a_recording_of_no_game_leaves_no_file(tmp_path):
    with recording(tmp_path / "game.moves"):
        pass
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_loses_no_moves(capsys):
    class FullDisk(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left")

    class FullPath(type(Path())):
        def open(self, *arguments, **settings):
            return FullDisk()

    with pytest.raises(UserError, match="No space left"), recording(FullPath("game")) as write:
        write("one")
        write("two")
    assert capsys.readouterr().out == "one\ntwo\n"
