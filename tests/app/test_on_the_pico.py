"""The very files that go on a board, under stock MicroPython on the emulated Pico."""

import json
import subprocess

import pytest

from minesweeper.core.cells import CLOSED, cell_at
from minesweeper_sim.player import Stroke, perform
from minesweeper_tools.bench import finger
from minesweeper_tools.build.board_code import script
from minesweeper_tools.build.bundle import build
from minesweeper_tools.emulator import EmulatedPico
from minesweeper_tools.image import stock_image
from support import soak
from support.pico import MINESWEEPER, flash_game, needs_pico, with_port
from support.play import a_mine, area, expert, started

pytestmark = needs_pico
CONFIG = "SEED=test\nDEBUG=1"


def catch_up(pico, player):
    perform(pico, player.strokes)
    player.strokes.clear()


def ask(pico, about_the_session):
    lines = "from minesweeper.app import start", "s = start.app.shell.session"
    return pico.exec(script("\n".join((*lines, f"print({about_the_session})"))))


def moves(device):
    return [
        line for line in device.serial.splitlines() if line.startswith(("board", "reveal", "flag"))
    ]


@pytest.mark.soak
def test_a_new_board_calibrates_and_is_won_with_the_simulators_pixels():
    """The long form gets its files through `flash` and mpremote."""
    config = f"MINE_COUNT={soak.scale(5, 10)}\n{CONFIG}"
    if soak.LONG:
        pico = flash_game("pico-restouch", config)
    else:
        pico = EmulatedPico("pico-restouch", config=config)
        pico.power_on()
        pico.wait_for("# screen calibrate")
    pico.run(700)
    player = started(config)
    simulated = player.simulator.panel.picture
    catch_up(pico, player)
    assert pico.panel.picture() == simulated()

    player.wait(300)  # the board shows later on a Pico, and a new screen ignores taps for a while
    player.dig_centre()
    player.mark(a_mine(player))
    player.dig_safe_cells(leave=1)
    player.wait(1500 - player.game.elapsed_ms % 1000)  # so that both clocks show the same second
    catch_up(pico, player)
    assert pico.panel.picture() == simulated()

    player.dig_safe_cells()
    while player.shell.stage.is_lively:  # the confetti
        player.wait(500)
    catch_up(pico, player)
    assert "# screen result" in pico.serial and moves(pico) == moves(player.simulator)
    # The time differs in its last digit, since computing takes time only here.
    for part in ((0, 0, 240, 240), (240, 38, 80, 202)):
        assert area(pico.panel.picture(), *part) == area(simulated(), *part)

    pico.touch.tap(280, 180, 60)
    pixels = pico.panel.pixels
    assert pico.run_until(lambda: pico.panel.pixels > pixels + 20_000, 500)
    pico.ctrl_c()  # in the middle of a repaint
    assert pico.serial.endswith(">>> ") and "KeyboardInterrupt" in pico.serial
    assert pico.exec("import rp2; print(rp2.DMA().channel, rp2.DMA().active())") == "0 False\n"
    learner = """
from minesweeper.core.game import DIG, Game
from minesweeper.core.pcg32 import Pcg32
game = Game(Pcg32(b"mine"))
print(game.play(DIG, 4, 4), game.opened > 8)
"""
    assert pico.exec(learner) == "True True\n"


@pytest.mark.soak_only
def test_a_board_with_too_little_memory_says_so():
    files = build("pico-restouch") | {"boot.py": b"ballast = bytearray(120_000)"}
    pico = finger.switched_on("pico-restouch", files)
    pico.wait_for("not enough free memory", 3000)


@pytest.mark.soak_only
def test_an_expert_game_is_won_through_panning_across_a_power_cut():
    board = "pico-ili9341"
    player = expert(CONFIG, board=board)
    pico = EmulatedPico(board, config="COL=30 ROW=16 MINE_COUNT=99\n" + CONFIG)
    pico.power_on()
    pico.run(1500)
    player.dig_safe_cells(leave=len(player.cells(CLOSED, mine=False)) // 2)
    player.wait(2000)
    assert any(len(stroke.points) > 1 for stroke in player.strokes)
    catch_up(pico, player)

    player.start()
    pico.power_on()
    pico.run(1500)
    assert area(pico.panel.picture(), 0, 0, 240, 240) == area(
        player.simulator.panel.picture(), 0, 0, 240, 240
    )
    player.dig_safe_cells()
    player.press("Menu")
    catch_up(pico, player)
    assert moves(pico) == moves(player.simulator)
    assert ask(pico, "s.game.opened") == "381\n"


@pytest.mark.parametrize("version", ["1.23", "1.27"])
def test_it_resumes_and_digs_on_other_versions(version, monkeypatch):
    folder = stock_image.path().parent
    image = next(folder.glob(f"RPI_PICO-*-v{version}.*.uf2"), None)
    if not image:
        pytest.skip(f"put the Pico's MicroPython {version} image in {folder}")
    monkeypatch.setenv("MICROPYTHON_UF2", str(image))
    player = finger.expert_under_way("pico-restouch")
    pico = finger.switched_on("pico-restouch", finger.files_with_saves(player, "pico-restouch"))
    assert pico.run_until(lambda: pico.panel.showing and pico.panel.brightness, 3000)
    perform(pico, [Stroke((finger.lone_cells(player)[0],), 70, 200)])
    assert ask(pico, "s.game.opened") == f"{player.game.opened + 1}\n"
    assert pico.exec("import os; print(os.uname().release)").startswith(version)


def test_a_plain_build_starts():
    pico = finger.switched_on("pico-restouch", build("pico-restouch", plain=True))
    assert pico.run_until(lambda: pico.panel.showing and pico.panel.brightness, 5000), pico.serial


def test_playing_allocates_nothing():
    assert finger.allocation("pico-restouch") == {"allocated_bytes": 0}


def test_the_generator_gives_its_reference_values_and_allocates_nothing_on_32_bits():
    files = build("pico-restouch")
    del files["main.py"]
    pico = finger.switched_on("pico-restouch", files)
    words = pico.exec(
        """
import micropython
from minesweeper.core.game import DIG, Game
from minesweeper.core.pcg32 import Pcg32
def check(generator, game):
    generator.seed_exactly(42, 54)
    print(*[hex(generator.next_word()) for _ in range(4)])
    game.new(30, 30, 800)
    micropython.heap_lock()
    game.play(DIG, 5, 5)
    micropython.heap_unlock()
generator = Pcg32()
check(generator, Game(generator))
"""
    )
    assert words == "0xa15c02b7 0x7b47f409 0xba1d3330 0x83d2f293\n"


@pytest.mark.soak_only
def test_the_benchmark_runs_through_a_port_and_leaves_the_saves_alone():
    board = "pico-restouch"
    pico = finger.switched_on(board, finger.files_with_saves(finger.expert_under_way(board), board))
    pico.run(1500)
    pico.ctrl_c()  # which saves the clock
    before = pico.read_files()
    command = [*MINESWEEPER, "bench", "--json", "--port"]
    done = with_port(pico, lambda url: subprocess.run([*command, url], capture_output=True))
    assert done.stdout, done.stderr
    assert all(figure["value"] > 0 for figure in json.loads(done.stdout)["figures"])
    assert pico.read_files() == before


@pytest.mark.soak_only
def test_the_strokes_that_must_not_dig_do_not_and_a_clear_tap_does():
    board = "pico-restouch"
    player = started(board=board)
    player.wait(2000)
    pico = finger.switched_on(board, finger.files_with_saves(player, board))
    pico.run(1500)
    flick = tuple((100 + x, 100) for x in range(15))
    slides = [Stroke(tuple((60 + 9 * n + x, 150) for x in range(10)), 60, 33) for n in range(4)]
    broken_hold = [Stroke(((48, 36),), 130, 31), Stroke(((48, 36),), 330, 300)]
    for strokes in (broken_hold, [Stroke(flick, 50, 300)], [*slides, Stroke((), 0, 300)]):
        perform(pico, strokes)
    pico.run(61_000)
    perform(pico, [Stroke(((120, 108),), 70, 700)])  # on the dimmed screen
    closed = pico.panel.picture()
    perform(pico, [Stroke(((192, 180),), 70, 300)])
    assert area(pico.panel.picture(), 180, 168, 24, 24) != area(closed, 180, 168, 24, 24)
    assert ask(pico, "s.game.flags, s.moves.clicks, s.game.start") == f"1 2 {cell_at(7, 7)}\n"


@pytest.mark.soak_only
def test_odds_and_a_hint_have_the_simulators_pixels():
    board = "pico-restouch"
    player = finger.expert_under_way(board)
    pico = finger.switched_on(board, finger.files_with_saves(player, board))
    pico.run(1500)
    player.start().strokes.clear()
    player.press("Odds", "Show the odds")
    player.hint()
    player.wait(1500)
    catch_up(pico, player)
    assert any(player.canvas.looks) and player.canvas.badges
    simulated = player.simulator.panel.picture()
    assert area(pico.panel.picture(), 0, 0, 240, 240) == area(simulated, 0, 0, 240, 240)
