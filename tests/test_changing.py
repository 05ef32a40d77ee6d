"""The three changes of docs/changing.md work as they are written."""

import os
import re
import shutil
import subprocess
import sys

from support.micropython import ROOT

FOLDERS = ("firmware", "host_sim", "tools", "tests")
# It edits the copy while the board runs, as a reader does, and then presses P.
READER = """
import subprocess, sys
from pathlib import Path
from support.play import a_mine, change_settings, under_way
from test_changing import make_the_changes

def has_green_cells():
    picture = player.simulator.panel.picture()
    x, y = player.point_of(player.cells(face=9)[0])
    red, green, blue = picture[3 * (320 * y + x) :][:3]
    return green > max(red, blue)

player = under_way()
player.mark(a_mine(player))
player.wait(2000)
assert player.reads("Beginner") and not has_green_cells()
make_the_changes(Path.cwd())
subprocess.run([sys.executable, "-m", "minesweeper_tools.art"], check=True)
player.start()
assert player.reads("Beginner") and has_green_cells()
change_settings(player, "Level name")
assert player.screen == "game" and not player.reads("Beginner")
player.press("Pause", "About")
assert player.reads("I built this one myself.")
"""


def make_the_changes(root):
    page = (ROOT / "docs/changing.md").read_text("utf-8")
    for name, body in re.findall(r"```diff\n--- (\S+)\n(.*?)\n```", page, re.DOTALL):
        file = root / name if name.startswith("tools/") else root / "firmware/minesweeper" / name
        old, new = (
            "\n".join(line[1:] for line in body.split("\n") if line[0] != other) for other in "+-"
        )
        text = file.read_text("utf-8") if old else ""
        assert text.count(old) == 1, name
        file.write_text(text.replace(old, new), "utf-8")


def test_a_theme_a_setting_and_a_screen(tmp_path):
    for folder in (*FOLDERS, "boards", "docs"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    path = os.pathsep.join(str(tmp_path / folder) for folder in FOLDERS)
    environment = {**os.environ, "PYTHONPATH": path}
    subprocess.run([sys.executable, "-c", READER], cwd=tmp_path, env=environment, check=True)
