"""Heap and allocation on unix MicroPython, which needs no Pico image. The code is the build's."""

import re
from pathlib import Path

import pytest

from minesweeper.core.cells import CLOSED
from minesweeper_sim.player import BOOT_MS
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.bench import finger, scripts
from minesweeper_tools.build.board_code import script
from support import folded_firmware, micropython

# Words here are twice a board's, and viper code is outside the heap, so this is not a board's
# limit; docs/testing.md compares the two. Keep it so near the peak that the ballast is caught.
UNIX_HEAP_LIMIT_KB = 237

BOARD = "pico-restouch"
HEAP_SCRIPT = Path(scripts.__file__).with_name("on_board") / "heap.py"
LOADING_MS = 1500  # for what the firmware loads after its first picture


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    folder = tmp_path_factory.mktemp("folded")
    folded_firmware.write_to(folder)
    (folder / "heap.py").write_text(script(HEAP_SCRIPT.read_text("utf-8")), "utf-8")
    board = (micropython.ROOT / "tests/support/unix_board.py").read_text("utf-8")
    (folder / "unix_board.py").write_text(script(board), "utf-8")
    return folder


def run(firmware, program):
    """By relative paths, since each module keeps its file's name in the heap."""
    (firmware / "program.py").write_text(program, "utf-8")
    return micropython.run("import program", path=["."], heap="16M", cwd=firmware)


def peak_kb(firmware, plant=""):
    """By the benchmark's own tour of every screen, less what the fakes hold."""
    simulator = Simulator(BOARD)
    program = f"""
import heap
import unix_board
unix_board.install({dict(simulator.profile)!r}, {simulator.flash.files!r})
heap.main(0)
"""
    module = firmware / "minesweeper/app/shell.py"
    source = module.read_text("utf-8")
    module.write_text(source + plant, "utf-8")
    try:
        return int(re.search(r'"peak_bytes": (\d+)', run(firmware, program))[1]) / 1024
    finally:
        module.write_text(source, "utf-8")


def test_the_heap_stays_within_its_limit_on_every_screen(firmware):
    peak = peak_kb(firmware)
    print(f"{peak:.1f} KB")
    assert UNIX_HEAP_LIMIT_KB / 2 < peak <= UNIX_HEAP_LIMIT_KB


def test_planted_ballast_is_caught(firmware):
    assert peak_kb(firmware, "\nballast = bytearray(32 * 1024)") > UNIX_HEAP_LIMIT_KB


@pytest.fixture(scope="module")
def play(firmware):
    """Plays with the heap locked. Gives the output, and what it is if all goes well."""
    player = finger.expert_under_way(BOARD)
    files = dict(player.simulator.flash.files)
    player.start().wait(LOADING_MS)
    player.strokes.clear()
    player.wait(1200)
    for point in finger.lone_cells(player)[:2]:
        player.tap(*point)
    mines = player.nearest(player.cells(CLOSED, mine=True))
    player.mark(mines[0])
    player.press("Flag")
    player.dig(mines[1])
    player.press("Dig")
    player.drag((150, 120), (91, 95))
    strokes = [tuple(stroke) for stroke in player.strokes]
    arguments = dict(player.simulator.profile), files, strokes, 1000 * (BOOT_MS + LOADING_MS)

    def play(plant):
        program = f"""
import unix_board
{script(plant)}
unix_board.play_with_the_heap_locked(*{arguments!r}, plant=plant)
"""
        return run(firmware, program), f"reached {player.game.opened} {player.game.flags}\n"

    return play


def test_playing_allocates_nothing(play):
    output, expected = play("def plant(): pass")
    assert output == expected


PLANT = """
def plant():
    from minesweeper.{module} import {owner} as owner
    def wasteful(self, first, second, usual=owner.{method}):
        self.waste = {waste}
        return usual(self, first, second)
    owner.{method} = wasteful
"""


@pytest.mark.parametrize(
    "module, owner, method, waste",
    [
        ("core.game", "Game", "play_at", "first, second"),
        ("ui.board.pane", "Pane", "drag", "first / 2"),
    ],
)
def test_a_planted_allocation_is_caught(play, module, owner, method, waste):
    output, _ = play(PLANT.format(module=module, owner=owner, method=method, waste=waste))
    assert "MemoryError" in output and "in wasteful" in output
