"""What the command does when its own output or arguments are at fault."""

import os
import shlex
import subprocess

import pytest

from minesweeper.core.version import RELEASE
from minesweeper_host.profiles import profile_path
from minesweeper_tools import cli
from support.pico import MINESWEEPER


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a POSIX shell and /dev/full")
@pytest.mark.parametrize(
    "rest, status, complaint",
    [
        ("deal >/dev/full", 1, "No space left"),
        ("deal >&-", 0, ""),
        ("deal --seed ''", 1, "--seed is empty"),
        ("play --screenshot a.png --scale 2", 1, "always 320 x 240"),
    ],
)
def test_a_message_and_no_traceback(rest, status, complaint, tmp_path):
    command = f"{shlex.join(MINESWEEPER)} {rest}"
    done = subprocess.run(command, shell=True, capture_output=True, text=True, cwd=tmp_path)
    assert done.returncode == status and complaint in done.stderr
    assert len(done.stderr.splitlines()) == status


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"minesweeper {RELEASE}\n"


def test_a_title_that_the_console_cannot_show(tmp_path):
    profile = tmp_path / "mine.txt"
    title = "# \N{SNOWMAN} board\n".encode()
    profile.write_bytes(title + profile_path("esp32-cyd").read_bytes())
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert b"? board" in subprocess.check_output([*MINESWEEPER, "boards", profile], env=environment)
