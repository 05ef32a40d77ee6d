"""Which code is loaded when, and what happens when there is no room for it."""

import ast
import subprocess
import sys
from collections import Counter

import pytest

from minesweeper_sim.fakes.interpreter import PACKAGE
from minesweeper_sim.player import BOOT_MS
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.art.tour import tour
from minesweeper_tools.build import board_code
from support.play import a_mine, under_way

MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path.read_text("utf-8")
    for path in PACKAGE.rglob("*.py")
}
VIPER = {name for name, source in MODULES.items() if "\n@micropython.viper" in source}


def counting(loads):
    return dict.fromkeys(MODULES, lambda module: loads.update([module.__name__]))


def test_what_a_game_needs_is_loaded_once_and_stays():
    loads = Counter()
    patches = counting(loads)
    del patches["minesweeper.app.loop"]
    player = under_way("NO_GUESS=1 SEED=1", patches=patches)
    player.wait(1000)
    loads.clear()
    player.hint()
    player.press("Pause", "Resume")
    player.dig(a_mine(player))
    player.press("Take back")
    assert loads == {"minesweeper.store.shelf": 1, "minesweeper.play.figures": 1}  # to keep it


def test_an_esp32_lets_the_code_of_a_hint_go_when_it_has_been_given():
    player = under_way("SEED=1", board="esp32-cyd")
    player.wait(1000)
    before = set(player.simulator.modules)
    player.hint()
    player.wait(1000)
    assert player.session.adviser.advice and "minesweeper.solver.hints" not in before
    assert not {"minesweeper.solver.hints", "minesweeper.play.advice_words"} & {
        *player.simulator.modules
    }


@pytest.mark.parametrize("module", ["play.playback", "ui.screens.review"])
def test_a_review_that_finds_no_memory_leaves_the_game_as_it_was(module):
    def exhaust(_):
        raise MemoryError

    player = under_way(patches={"minesweeper." + module: exhaust})
    player.dig(a_mine(player))
    player.press("Review", "Review the moves")
    assert player.screen == "result" and player.reads("Not enough memory for that")
    player.press("Take back")
    assert player.screen == "game"


def test_other_screens_and_the_config_reader_are_let_go():
    player = under_way("DEBUG=0")
    player.wait(1000)
    before = set(player.simulator.modules)
    player.press("Pause", "Settings", "Diagnostics", "Back", "Set up screen")
    assert set(player.simulator.modules) < before  # what only a game needs has made way
    player.press("Cancel", "History", "Back", "Resume")
    assert set(player.simulator.modules) == before
    assert not any("config" in name or "calibrate" in name for name in before)


def test_an_esp32_loads_its_viper_code_before_the_first_picture_and_never_again():
    loads = Counter()
    with Simulator("esp32-cyd", patches=counting(loads)) as simulator:
        assert simulator.run_until(lambda: simulator.panel.pixels, BOOT_MS)
        assert set(loads) >= VIPER
    loads = Counter()
    for name, _ in tour(patches={module: counting(loads)[module] for module in VIPER}):
        if name == "no-touch":  # the last sight before a restart
            break
    assert loads == dict.fromkeys(VIPER, 1)


def test_the_build_keeps_viper_code_apart_from_what_is_let_go_at_the_start():
    """Joining modules gives each the imports of all the others."""
    built = board_code.modules()

    def brought(name):
        for node in ast.parse(built[name]).body:
            if isinstance(node, ast.ImportFrom):
                named = [node.module] + [f"{node.module}.{alias.name}" for alias in node.names]
                for other in set(named) & set(built):
                    yield from (other, *brought(other))

    loaded = {"minesweeper.app.start", *brought("minesweeper.app.start")}
    for name in ("config.reader", "store.restore", "hw.wiring", "app.fitted_panel"):
        module = "minesweeper." + name
        assert not [
            n for n in {module, *brought(module)} - loaded if "micropython.viper" in built[n]
        ]
    assert "minesweeper.gfx.canvas" in brought("minesweeper.store.shelf")  # so that one must wait


@pytest.mark.parametrize("module", ["config.reader", "core.game", "gfx.paint", "ui.board.screen"])
def test_too_little_memory_at_the_start_is_said_plainly(module):
    def exhaust(_):
        raise MemoryError

    with Simulator(patches={"minesweeper." + module: exhaust}) as simulator:
        simulator.run(BOOT_MS)
        assert "not enough free memory" in simulator.serial and "Traceback" not in simulator.serial
        assert not simulator.running and not simulator.board.dma_channels


def test_no_screen_compares_bytes_with_a_string():
    """An ESP32 prints a warning each time, in the middle of the debug log."""
    program = "from minesweeper_tools.art.tour import tour; list(tour())"
    subprocess.run([sys.executable, "-bb", "-c", program], check=True)
