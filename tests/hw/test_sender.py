"""The ESP32's two links: real threads on the strict fake chips, and the blocking fallback."""

import threading
from binascii import crc32
from itertools import count

import pytest

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.glass import to_rgb888
from minesweeper_sim.fakes.uctypes import Uctypes
from minesweeper_sim.player import BOOT_MS, Player
from minesweeper_tools.bench import esp32
from support import micropython
from support.play import a_mine, expert, started
from support.real_threads import RealThreads
from support.repaint import fresh_repaint

SHARED_BUS = "TOUCH_SPI=1 TOUCH_SCK=14 TOUCH_MOSI=13 TOUCH_MISO=12"


def threaded(config="", board="esp32-cyd", start=started):
    threads = RealThreads()
    return start(config, board=board, patches=threads.patches), threads


def repaint(player):
    player.canvas.damage(0, 0, player.canvas.width, player.canvas.height)
    player.simulator.run(100)


def at_write(number, action):
    writes = count()
    return lambda: next(writes) == number and action()


def last_strip(player, threads):
    before = threads.writes
    repaint(player)
    return threads.writes - before - 1


def played(config, board):
    player, threads = threaded(config + " SEED=test", board, expert)
    player.drag((60, 60), (71, 67))
    player.mark(a_mine(player))
    player.simulator.ctrl_c()
    panel = player.simulator.panel
    return player, threads, (crc32(panel.picture()), panel.bytes)


@pytest.mark.parametrize("board, wiring", [("esp32-cyd", ""), ("esp32-ili9341", SHARED_BUS)])
def test_the_thread_sends_what_blocking_writes_do(board, wiring):
    player, threads, sent = played(wiring, board)
    assert player.game.flags == 1 and threads.threaded_writes == threads.writes > 100
    assert (player.simulator.board.bus_rebuilds > 100) == bool(wiring)
    _, unused, expected = played(wiring + " PANEL_THREAD=0", board)
    assert sent == expected and not unused.started


def test_a_strip_is_composed_while_the_one_before_is_on_the_wire(monkeypatch):
    player, threads = threaded()
    paint = player.simulator.modules["minesweeper.gfx.paint"]
    composed, compose, overlapped = threading.Semaphore(0), paint.compose, []

    def counted_compose(*arguments):
        compose(*arguments)
        composed.release()

    monkeypatch.setattr(paint, "compose", counted_compose)
    threads.on_the_wire = at_write(
        0, lambda: overlapped.extend(composed.acquire(timeout=5) for _ in range(2))
    )
    repaint(player)
    assert overlapped == [True, True]
    player.simulator.ctrl_c()


def test_the_fakes_notice_a_link_that_does_not_wait_for_the_wire():
    player, threads = threaded(SHARED_BUS, "esp32-ili9341")
    link = player.shell.hardware.panel._link
    begun, caught, close = threading.Event(), threading.Event(), link.close
    threads.on_the_wire = lambda: (begun.set(), caught.wait(5))
    link.finish = lambda: begun.wait(5)
    link.close = lambda: (caught.set(), close())
    player.canvas.damage(0, 0, 8, 8)
    with pytest.raises(ChipFault, match="while a byte was on the wire"):
        player.simulator.run(100)


def test_ctrl_c_ends_the_thread_and_a_soft_reset_starts_another():
    player, threads = threaded()
    simulator = player.simulator
    for strip in (0, 1, last_strip(player, threads), None):  # None is with the thread asleep
        threads.on_the_wire = at_write(strip, simulator.clock.interrupt)
        repaint(player)
        simulator.ctrl_c()
        assert isinstance(simulator.error, KeyboardInterrupt)
        assert simulator.rig.levels[simulator.profile["PANEL_CS"]] == 1
        assert threads.all_have_ended()
        simulator.soft_reset()
        simulator.run(BOOT_MS)
        assert Player(simulator).screen == "game" and threads.started == threads.ended + 1
    simulator.ctrl_c()


def fail(*_):
    raise OSError("planted")


def assert_that_the_crash_is_shown(player, threads):
    player.simulator.run(1000)
    assert not player.simulator.running and player.simulator.error is None
    assert b"OSError: planted" in player.texts()
    picture = to_rgb888(fresh_repaint(player.canvas), False, False)
    assert player.simulator.panel.picture() == picture
    assert threads.all_have_ended()


@pytest.mark.parametrize("at_the_end", [False, True])
def test_an_error_in_the_thread_reaches_the_crash_screen(at_the_end):
    player, threads = threaded()
    threads.on_the_wire = at_write(last_strip(player, threads) if at_the_end else 0, fail)
    repaint(player)
    assert_that_the_crash_is_shown(player, threads)


def test_so_does_an_error_in_the_game_with_a_strip_on_the_wire(monkeypatch):
    player, threads = threaded()
    paint = player.simulator.modules["minesweeper.gfx.paint"]
    compose, third = paint.compose, at_write(2, fail)
    monkeypatch.setattr(paint, "compose", lambda *arguments: third() or compose(*arguments))
    repaint(player)
    assert_that_the_crash_is_shown(player, threads)


@pytest.mark.parametrize("sources", [{}, {"minesweeper.hw.sender": "import _no_threads"}])
def test_without_a_thread_writes_block_and_need_one_strip(sources):
    player = started(board="esp32-cyd", sources=sources)
    assert player.screen == "game" and not player.shell.hardware.panel.overlaps


def test_only_an_esp32_loads_them():
    loaded = []
    patches = {f"minesweeper.hw.{name}": loaded.append for name in ("link", "sender")}
    started(board="pico-restouch", patches=patches)
    assert not loaded
    started(board="esp32-cyd", patches=patches)
    assert len(loaded) == 2


def test_the_first_picture_makes_all_the_overlays(monkeypatch):
    player, _ = threaded("COL=30 ROW=16")
    monkeypatch.setattr(Uctypes, "struct", fail)
    player.dig_centre()
    player.drag((60, 60), (75, 67))
    assert player.simulator.running
    player.simulator.ctrl_c()


EVERY_SIZE = """
import gc
from binascii import crc32
from minesweeper.hw.link import BlockingLink
from minesweeper.hw.sender import ThreadLink

class Spi:
    crc = 0
    def write(self, buffer):
        self.crc = crc32(buffer, self.crc)

def main():
    strips = [bytearray(at * step % 251 for at in range(5124)) for step in (3, 7)]
    views = [memoryview(strip)[skip:] for skip in (0, 2) for strip in strips]
    sizes = [2, 5120] + list(range(2, 5120, 26))
    expected, spi = Spi(), Spi()
    link = LINK
    for number in range(len(sizes)):
        expected.write(views[number & 3][: sizes[number]])
    for number in range(len(sizes)):
        if number == 2:
            link.finish()
            gc.collect()
            before = gc.mem_alloc()
        link.send(views[number & 3], sizes[number], number & 3)
    link.finish()
    allocated = gc.mem_alloc() - before
    link.close()
    print(spi.crc == expected.crc, allocated)

main()
"""


@pytest.mark.parametrize("link", ["BlockingLink(spi)", "ThreadLink(BlockingLink(spi))"])
def test_on_micropython_any_size_is_sent_without_allocating(link):
    assert micropython.run(EVERY_SIZE.replace("LINK", link), timeout=60) == "True 0\n"


REPLAY = """
import sys
from binascii import crc32
from support.real_threads import RealThreads
from support import unix_board

profile, files, strokes, at_us = eval(sys.stdin.read())
clock, touch = unix_board.install(profile, files)
threads = RealThreads()
for name, patch in threads.patches.items():
    patch(__import__(name, None, None, True))
for points, down_ms, rest_ms in strokes:
    for x, y in points:
        touch.press(x, y, at_us)
        at_us += round(1000 * down_ms / len(points))
    touch.release(at_us)
    at_us += 1000 * rest_ms
clock.call_at(at_us, clock.interrupt)
try:
    import main
except KeyboardInterrupt:
    panel = threads._port.board.rig.panel
    print(crc32(panel.picture()), panel.bytes, threads.threaded_writes, threads.all_have_ended())
"""


def test_on_micropython_the_thread_sends_the_same_game_over_a_shared_bus():
    player, threads, (crc, size) = played(SHARED_BUS, "esp32-ili9341")
    simulator = player.simulator
    files = {path: data for path, data in simulator.flash.files.items() if "saves" not in path}
    strokes = [tuple(stroke) for stroke in player.strokes]
    arguments = repr((simulator.profile, files, strokes, 1000 * BOOT_MS))
    output = micropython.run(REPLAY, stdin=arguments, heap="32M", timeout=60)
    assert output == f"{crc} {size} {threads.writes} True\n"


def test_the_estimate_charges_a_hand_over_for_each_strip_of_a_drag():
    player, threads = threaded()
    player.canvas.damage(0, 0, 240, 240)
    before = threads.writes
    player.simulator.run(100)
    board_strips = threads.writes - before
    player.simulator.ctrl_c()
    strips = esp32.strips_a_frame("esp32-cyd")
    assert board_strips < strips < board_strips + 4  # the small map has a few
    assert 1e6 / esp32.drag_rate(25_000, 0, strips) == pytest.approx(25_000 + 100 * strips)
