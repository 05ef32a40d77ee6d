"""The whole firmware on real MicroPython, with viper, on the fake chips of both ESP32 profiles."""

from binascii import crc32

import pytest

from minesweeper_sim.player import Player
from minesweeper_sim.simulator import Simulator
from support import micropython
from support.play import a_mine

REPLAY = """
import builtins, sys
from binascii import crc32
from minesweeper_sim.chips.noise import Noise
from minesweeper_sim.chips.rig import Rig
from minesweeper_sim.fakes.board import Board
from minesweeper_sim.fakes.clock import Clock
from minesweeper_sim.fakes.flash import Flash
from minesweeper_sim.fakes.runtime import modules_for

profile, files, strokes = eval(sys.stdin.read())
clock, flash = Clock(), Flash()
rig = Rig(profile, clock.read)
board = Board(rig, clock)
for path, data in files.items():
    flash.put(path, data)
at_us = 1_500_000
for points, down_ms, rest_ms in strokes:
    for x, y in points:
        rig.touch.press(x, y, at_us)
        at_us += round(1000 * down_ms / len(points))
    rig.touch.release(at_us)
    at_us += 1000 * rest_ms

def finish():
    print(crc32(rig.panel.picture()), rig.panel.bytes, board.transactions, board.bus_rebuilds)
    clock.interrupt()

clock.call_at(at_us, finish)
fakes = modules_for(board, flash, Noise(1), print, sys.modules)
sys.modules.update(fakes)
builtins.open = fakes["os"].open
try:
    import main
except KeyboardInterrupt:
    pass
"""


@pytest.mark.parametrize(
    "board, config",
    [
        ("esp32-cyd", ""),
        ("esp32-ili9341", ""),
        ("esp32-ili9341", "TOUCH_SPI=1 TOUCH_SCK=14 TOUCH_MOSI=13 TOUCH_MISO=12"),
    ],
)
def test_it_sends_the_same_as_under_cpython(board, config):
    player = Player(Simulator(board, config + "\nSEED=test")).start()
    player.dig_centre()
    player.dig_safe_cells()
    player.press("Menu", "New game", "Boards that need no guess", "Expert")
    player.dig_centre()
    player.drag((60, 60), (133, 111))
    player.press("Hint", "Zoom")
    player.mark(a_mine(player))
    player.dig(a_mine(player))
    player.wait(2000)
    simulator = player.simulator
    files = {path: data for path, data in simulator.flash.files.items() if "saves" not in path}
    strokes = [tuple(stroke) for stroke in player.strokes]
    output = micropython.run(REPLAY, stdin=repr((simulator.profile, files, strokes)), heap="32M")
    panel, chip = simulator.panel, simulator.board
    assert list(map(int, output.split())) == [
        crc32(panel.picture()),
        panel.bytes,
        chip.transactions,
        chip.bus_rebuilds,
    ]
