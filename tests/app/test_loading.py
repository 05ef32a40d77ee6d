"""Which code is loaded when."""

import ast
import subprocess
import sys
from collections import Counter

import pytest

from minesweeper.app import groups, loading
from minesweeper_sim.fakes.interpreter import PACKAGE
from minesweeper_sim.player import BOOT_MS
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.build import board_code
from support.play import a_mine, under_way

MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path.read_text("utf-8")
    for path in PACKAGE.rglob("*.py")
}
VIPER = {name for name, source in MODULES.items() if "\n@micropython.viper" in source}
ROWS = {
    group: [f"minesweeper.{'' if '.' in name else 'ui.screens.'}{name}" for name in names]
    for group, _, names in groups.GROUPS
}
ADVICE = {"minesweeper.solver.hints", "minesweeper.ui.board.pointer"}


def counting(loads):
    names = set(MODULES) - {"minesweeper.app.loop"}  # which the tests' own patch has
    return dict.fromkeys(names, lambda module: loads.update([module.__name__]))


def restarted_with(player, free_heap):
    player.wait(2000)
    player.simulator.free_heap = free_heap
    return player.start()


def test_every_screen_has_a_row_and_every_row_a_file():
    rows = [row for names in ROWS.values() for row in names]
    screens = {name for name, source in MODULES.items() if "\ndef make(" in source}
    assert len(rows) == len(set(rows)) and set(rows) <= set(MODULES)
    assert screens == {row for row in rows if ".ui.screens." in row}
    with pytest.raises(ValueError, match="'about' has no row"):
        loading.group_of("about")


@pytest.mark.parametrize("board", ["pico-restouch", "esp32-cyd"])
def test_with_room_what_a_game_needs_is_loaded_ahead_and_stays(board):
    loads = Counter()
    player = under_way("NO_GUESS=1 SEED=1", board=board, patches=counting(loads))
    player.wait(1000)
    loads.clear()
    player.hint()
    player.press("Pause", "Resume")
    assert not loads
    player.press("Pause", "Settings", "Back", "Settings", "Back", "Resume")
    player.dig(a_mine(player))
    player.press("Take back")
    assert set(loads.values()) == {1} and not ADVICE & set(loads)


@pytest.mark.parametrize("board", ["pico-restouch", "esp32-cyd"])
def test_without_room_optional_code_goes_as_soon_as_it_has_been_used(board):
    player = restarted_with(under_way("SEED=1", board=board), 20_000)
    with_the_board = set(player.simulator.modules)
    assert not ADVICE & with_the_board and with_the_board >= VIPER
    player.hint()
    player.wait(1000)
    assert player.session.adviser.advice and set(player.simulator.modules) == with_the_board
    player.press("Pause", "Settings", "Diagnostics", "Back", "Back", "History", "Back")
    assert not {"minesweeper.ui.screens.board", "minesweeper.ui.lists"} & {
        *player.simulator.modules
    }


def test_without_room_what_the_screen_holds_is_never_loaded_a_second_time():
    loads = Counter()
    player = restarted_with(under_way(patches=counting(loads)), 20_000)
    player.dig(a_mine(player))
    player.press("Review")
    loads.clear()
    player.press("Review the moves", "Earlier", "Later", "Mistake >")
    assert loads["minesweeper.play.mistakes"] == 1 < loads["minesweeper.play.review_words"]


def test_without_room_a_save_waits_for_the_job_in_hand():
    player = restarted_with(under_way("SEED=1"), 20_000)
    files, seen = player.simulator.flash.files, []

    def job():
        for _ in range(3):
            player.session.unsaved = True
            player.simulator.modules["minesweeper.app.start"].app._autosave.hurry()
            yield
            seen.append(files["/saves/game"])

    player.wait(1500)
    player.session.job = job()
    player.wait(1500)
    assert len(seen) == 3 and len(set(seen)) == 1 and files["/saves/game"] != seen[0]


def test_no_code_is_loaded_ahead_while_the_next_tap_of_a_run_may_land():
    idle = []

    def note(_):
        if player and player.simulator.modules["minesweeper.app.start"].app:
            idle.append(player.shell.stage.gestures.idle_ms)

    player = None
    ahead = [f"minesweeper.{name}" for name in groups.modules_loaded(groups.WHEN_IDLE)]
    player = under_way(patches=dict.fromkeys(ahead, note))
    player.wait(1500)
    player.start().wait(1500)
    assert len(idle) > 10 and not [ms for ms in idle if 40 < ms < 300]


def test_without_room_no_collection_is_brought_on_while_a_touch_is_read():
    seen = set()

    def watch(gestures):
        feed = gestures.Gestures.feed
        gestures.Gestures.feed = lambda *sample: note() or feed(*sample)

    def note():
        if player:
            seen.add(player.simulator.modules["minesweeper.app.loading"].gc.bytes_a_collection)

    player = None
    player = restarted_with(under_way(patches={"minesweeper.ui.gestures": watch}), 20_000)
    player.hint()
    player.dig(a_mine(player))
    player.wait(2000)
    player.press("Review", "Review the moves", "Earlier")
    assert seen == {-1}


def test_once_memory_has_run_out_optional_code_never_stays(monkeypatch):
    player = under_way()
    player.wait(2000)
    assert "minesweeper.solver.hints" in player.simulator.modules
    with monkeypatch.context() as patch:
        patch.setattr(player.shell.screen, "handle", lambda _: bytes(2**62))
        player.tap(100, 100)
    player.wait(2000)
    assert "Not enough memory" in player.simulator.serial
    assert "minesweeper.solver.hints" not in player.simulator.modules


def test_the_code_that_starts_the_board_goes_even_with_room():
    loaded = under_way().simulator.modules
    assert not [name for name in loaded if ".config" in name or "wiring" in name]


@pytest.mark.parametrize("board", ["pico-restouch", "esp32-cyd", "esp32-3248s035c"])
def test_viper_code_loads_first_and_never_again(board):
    loads = Counter()
    player = under_way(board=board, patches=counting(loads))
    player.wait(2000)
    loads.clear()
    restarted_with(player, 20_000)
    player.hint()
    player.dig(a_mine(player))
    player.press("Review", "Review the moves", "Back", "Back", "New game")
    assert {loads[name] for name in VIPER} == {1}
    order = [name.split(".")[1] for name in loads]
    before_the_last = order[: max(list(loads).index(name) for name in VIPER)]
    assert not {"config", "play", "store", "ui", "formats"} & set(before_the_last)


def test_the_build_leaves_each_row_a_file_and_no_viper_code_in_one_that_may_go():
    built = board_code.modules()

    def brought(name):
        yield name
        for node in ast.parse(built[name]).body:
            if isinstance(node, ast.ImportFrom):
                named = [node.module] + [f"{node.module}.{alias.name}" for alias in node.names]
                for other in set(named) & set(built):
                    yield from brought(other)

    assert {name for names in ROWS.values() for name in names} <= set(built)
    first = {name for row in ROWS["viper"] for name in brought(row)}
    assert {name for name in built if "micropython.viper" in built[name]} <= first
    assert "minesweeper.ui.screens.help" not in brought("minesweeper.ui.screens.settings")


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
