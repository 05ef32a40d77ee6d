"""Flashing an emulated Pico that has release 2fe4227 and its saves."""

import io
import json
import os
import subprocess
import tarfile

import pytest

from minesweeper_tools.build.board_code import script
from minesweeper_tools.build.bundle import build
from support.flashing import board_with, version
from support.micropython import ROOT
from support.pico import MINESWEEPER, needs_pico

pytestmark = needs_pico
SAMPLES = ROOT / "tests/compatibility/2fe4227"
BOARD = "pico-restouch"
SCREEN_AND_FLAGS = """
from minesweeper.app import start
shell = start.app.shell
print(shell.screen.name, bytes(shell.session.game.faces).count(bytes([10])))
"""


def tree(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


SAVES = {f"saves/{name}": save for name, save in tree(SAMPLES / "flash" / BOARD / "saves").items()}


def test_its_saves_stay_and_its_stock_profile_needs_no_backup(flash):
    profile = (SAMPLES / "boards" / f"{BOARD}.txt").read_bytes()
    pico = board_with(version(1) | SAVES | {"board.txt": profile})
    assert flash(version(1), pico=pico)[0] == 0
    assert pico.read_files() == version(1) | SAVES


def old_release(folder):
    """Built by its own code, from the repository's history."""
    archive = subprocess.run(["git", "archive", "2fe4227"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this clone lacks the commit 2fe4227")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as sources:
        sources.extractall(folder, filter="data")
    packages = os.pathsep.join(str(folder / name) for name in ("firmware", "host_sim", "tools"))
    command = [*MINESWEEPER, "build", "--board", BOARD, "--out", folder / "out"]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": packages}, check=True)
    return tree(folder / "out")


@pytest.mark.soak_only
def test_the_game_that_it_was_playing_goes_on(flash, tmp_path):
    old, new = old_release(tmp_path), build(BOARD)
    assert old.keys() - new.keys()
    pico = board_with(old | SAVES, BOARD)
    assert pico.run_until(lambda: pico.panel.showing, 5000)

    status, said = flash(new, pico=pico)
    assert status == 0 and "Done." in said and "backup" not in said
    assert pico.read_files() == new | SAVES

    pico.run(2500)
    shown = pico.exec(script(SCREEN_AND_FLAGS))
    faces = "".join(json.loads((SAMPLES / "flash" / BOARD / "seen.json").read_text())["faces"])
    assert shown.split() == ["game", str(faces.count("F"))] and "F" in faces
