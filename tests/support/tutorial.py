"""Follows docs/changing.md as a reader does. Run it in a copy of the project, which it edits."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from minesweeper_sim.player import perform
from minesweeper_tools.emulator import EmulatedPico
from support.pico import MINESWEEPER, with_port
from support.play import a_mine, change_settings, started, under_way

PAGE = Path("docs/changing.md").read_text("utf-8")


def blocks(heading, language):
    section = re.search(rf"^#+ {heading}\n(.*?)^#+ ", PAGE, re.DOTALL | re.MULTILINE)[1]
    return re.findall(rf"```{language}\n(.*?)\n```", section, re.DOTALL)


def change(*diffs):
    for diff in diffs:
        header, *lines = diff.split("\n")
        name = header.removeprefix("--- ")
        file = Path(name if name.startswith("tools/") else f"firmware/minesweeper/{name}")
        old, new = ("\n".join(line[1:] for line in lines if line[0] != other) for other in "+-")
        text = file.read_text("utf-8") if old else ""
        assert text.count(old) == 1, name
        file.write_text(text.replace(old, new), "utf-8")


def check():
    return subprocess.run([*MINESWEEPER, "check"], capture_output=True, text=True)


def has_green_cells(player):
    picture = player.simulator.panel.picture()
    x, y = player.point_of(player.cells(face=9)[0])
    red, green, blue = picture[3 * (320 * y + x) :][:3]
    return green > max(red, blue)


def in_the_window():
    """The copy is edited while the board runs, and `start` is the key P."""
    player = under_way()
    player.mark(a_mine(player))
    player.wait(2000)
    assert player.reads("Beginner") and not has_green_cells(player)
    for heading in ("Change a theme", "Add a setting", "Add a screen"):
        change(*blocks(heading, "diff"))
    subprocess.run([sys.executable, "-m", "minesweeper_tools.art"], check=True)
    player.start()
    assert player.reads("Beginner") and has_green_cells(player)
    change_settings(player, "Level name")
    assert player.screen == "game" and not player.reads("Beginner")
    player.press("Pause", "About")
    assert player.reads("I built this one myself.")

    mistake, mended = blocks("Check it for a board", "diff")
    change(mistake)
    player.start()
    player.press("Pause", "About")
    assert player.reads("Built by Zoe")
    done = check()
    assert done.returncode == 1 and blocks("Check it for a board", "text")[0] in done.stderr
    change(mended)


def on_the_board():
    in_the_window()
    assert check().returncode == 0
    pico = EmulatedPico("pico-restouch", files={})
    pico.power_on()
    _, *flash = shlex.split(blocks("On the board", "sh")[0].splitlines()[-1])
    run_on(pico, lambda url: [*MINESWEEPER, *flash, "--port", url])

    player = started()  # the simulator shows where to touch
    player.dig_centre()
    follow(pico, player.strokes)
    pico.ctrl_c()
    assert 'File "main.py"' in pico.serial and 'File "app/loop.py", line ' in pico.serial
    *typed, answer = blocks("The REPL", "pycon")[0].split("\n")
    for line in typed:
        pico.type(line.removeprefix(">>> ").encode() + b"\r")
        pico.wait_for(">>> ")
    assert pico.serial.endswith(f"{answer}\n>>> ")
    assert pico.exec("print(game.state)") == "1\n"  # the dig started a game

    heading = "A change, and a traceback"
    mistake, mended = blocks(heading, "diff")
    program, *copy = shlex.split(blocks(heading, "sh")[0])
    to_about = open_about(player)
    for diff in (mistake, mended):
        change(diff)
        pico.received.clear()
        run_on(pico, lambda url: [sys.executable, "-m", program, "connect", url, *copy])
        follow(pico, to_about)
        traceback = blocks(heading, "text")[0].split("\n")
        assert all(line in pico.serial for line in traceback) == (diff == mistake), pico.serial
    open_about(player)
    assert player.reads("Built by Zoe, aged 12")
    assert pico.panel.picture() == player.simulator.panel.picture()


def run_on(pico, command):
    done = with_port(pico, lambda url: subprocess.run(command(url), capture_output=True, text=True))
    assert done.returncode == 0, done.stdout + done.stderr


def open_about(player):
    """Switches off and on first. Returns the touches."""
    player.start().strokes.clear()
    player.press("Pause", "About")
    return list(player.strokes)


def follow(pico, strokes):
    """A plain build is slower to load a screen than the simulator, so each touch waits longer."""
    pico.run(5000)  # to start
    perform(pico, [stroke._replace(rest_ms=2000) for stroke in strokes])
