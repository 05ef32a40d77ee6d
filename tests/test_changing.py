"""docs/changing.md works as it is written."""

import os
import shutil
import subprocess
import sys

import pytest

from support.micropython import ROOT
from support.pico import needs_pico

FOLDERS = ("firmware", "host_sim", "tools", "tests")


def follow(part, copy):
    for folder in (*FOLDERS, "boards", "docs"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.pyc"))
    path = os.pathsep.join(str(copy / folder) for folder in FOLDERS)
    command = [sys.executable, "-c", f"from support import tutorial; tutorial.{part}()"]
    subprocess.run(command, cwd=copy, env={**os.environ, "PYTHONPATH": path}, check=True)


def test_a_theme_a_setting_a_screen_and_the_check(tmp_path):
    follow("in_the_window", tmp_path)


@needs_pico
@pytest.mark.soak_only
def test_a_plain_build_the_repl_and_a_change_made_on_the_board(tmp_path):
    follow("on_the_board", tmp_path)
