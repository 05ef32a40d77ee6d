"""Heap and allocation on unix MicroPython, which needs no Pico image. The code is the build's."""

import shutil

import pytest

from minesweeper.core.cells import CLOSED
from minesweeper_sim.player import BOOT_MS
from minesweeper_tools.bench import finger
from minesweeper_tools.build.board_code import script
from support import folded_firmware, micropython, unix_tour

# Words here are twice a board's, and viper code is outside the heap, so this is not a board's
# heap. Keep it so near what the tour needs that the planted ballast is caught.
UNIX_HEAP_KB = 248

BOARD = "pico-restouch"
LOADING_MS = 1500  # for what the firmware loads after its first picture


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    folder = tmp_path_factory.mktemp("folded")
    folded_firmware.write_to(folder)
    support = micropython.ROOT / "tests/support"
    shutil.copy(support / "unix_board.py", folder)
    source = (support / "locked_play.py").read_text("utf-8")
    (folder / "locked_play.py").write_text(script(source), "utf-8")
    return folder


def run(firmware, program):
    """By relative paths, since each module keeps its file's name in the heap."""
    (firmware / "program.py").write_text(program, "utf-8")
    return micropython.run("import program", path=["."], heap="16M", cwd=firmware)


def test_the_tour_fits_its_heap(tmp_path):
    outcome = unix_tour.take(tmp_path, UNIX_HEAP_KB, laps=1)
    assert not outcome.failure and "review" in outcome.least_free


def test_planted_ballast_is_caught(tmp_path):
    plant = "more_ballast = [bytes(1024) for _ in range(32)]"
    assert "memory" in unix_tour.take(tmp_path, UNIX_HEAP_KB, 1, plant).failure.lower()


# The job has taken every block of the heap when it fails. The list stands for a stale word on the
# stack, which makes the collector keep the screen after it has closed.
FULL_HEAP = """
stale = []
def fill_the_heap(error={error}):
    taken = yield
    try:
        while True:
            taken = (taken,)
    except MemoryError:
        raise error
def report(shell, usual=watch.report):
    if shell.showing == "review" and not stale:
        stale.append(shell.screen)
        shell.screen.worker.job = fill_the_heap()
    else:
        usual(shell)
watch.report = report
"""


def test_a_job_that_fills_the_heap_is_refused_though_its_screen_lingers(tmp_path):
    plant = script(FULL_HEAP.format(error="MemoryError()"))
    failure = unix_tour.take(tmp_path, UNIX_HEAP_KB + 32, 1, plant).failure
    assert failure.endswith("Review the moves: it said: Not enough memory to work that out")


def test_a_fault_in_a_full_heap_is_reported_as_itself(tmp_path):
    plant = script(FULL_HEAP.format(error="KeyError('planted')"))
    assert "# KeyError: planted" in unix_tour.take(tmp_path, UNIX_HEAP_KB + 32, 1, plant).failure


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
import locked_play
{script(plant)}
locked_play.play_with_the_heap_locked(*{arguments!r}, plant=plant)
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
    assert "Not enough memory to do that" in output
