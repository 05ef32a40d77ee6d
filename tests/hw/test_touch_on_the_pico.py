"""The built touch drivers under stock MicroPython, on the emulated Pico's own I2C and pins."""

import pytest

from minesweeper.core.game import WON
from minesweeper_sim.player import perform
from minesweeper_tools.emulator import EmulatedPico
from support import soak
from support.pico import needs_pico
from support.play import a_mine, area, started
from support.touch_bench import CAPACITIVE, on_a_pico

pytestmark = needs_pico
SOFT_SPI = "TOUCH_SPI=soft TOUCH_SCK=3 TOUCH_MOSI=1 TOUCH_MISO=2 TOUCH_CS=0"

START = """
import micropython, time
from minesweeper.start import Board, read_config
touch = Board(read_config()[0]).touch
touch.orient(1, 320, 240, None)
touch.probe()
def follow():
    micropython.heap_lock()
    for _ in range(20):
        time.sleep_ms(2)
        touch.read()
    micropython.heap_unlock()
    print(touch.failed, touch.contact, touch.x, touch.y, touch.raw_x, touch.raw_y)
"""


def with_only_the_driver(config, chip=None):
    pico = EmulatedPico("pico-ili9341", config=config, touch_chip=chip)
    pico.power_on()
    pico.exec("pass")
    pico.type(b"\x04")  # this soft reset does not run main.py
    pico.wait_for("raw REPL")
    pico.exec(START)
    return pico


@pytest.mark.soak
@pytest.mark.parametrize("chip", soak.scale(["cst3530"], CAPACITIVE))
def test_a_capacitive_driver_follows_a_finger_with_the_heap_locked(chip):
    pico = with_only_the_driver(on_a_pico(chip), chip)
    pico.touch.press(300, 17)
    assert pico.exec("follow()").startswith("False 2 300 17 ")
    pico.touch.release()
    assert pico.exec("follow()").startswith("False 0 ")
    pico.touch.press(300, 17)
    pico.exec("follow()")
    pico.touch.dead = "silent"
    assert pico.exec("[touch.read() for _ in range(3)]; print(touch.failed)") == "True\n"


def test_an_xpt2046_answers_over_soft_spi():
    pico = with_only_the_driver(SOFT_SPI)
    pico.touch.press(300, 17)
    failed, contact, _, _, *raw = pico.exec("follow()").split()
    assert (failed, contact, *map(int, raw)) == ("False", "2", *pico.touch.film.readings(300, 17))


def test_a_game_is_won_over_i2c_with_the_simulators_moves_and_pixels():
    config = on_a_pico("ft6x36") + "SEED=test DEBUG=1 ROW=5 COL=5 MINE_COUNT=2"
    player = started(config, "pico-ili9341")
    player.dig_centre()
    player.mark(a_mine(player))
    player.dig_safe_cells()
    assert player.game.state == WON
    pico = EmulatedPico("pico-ili9341", config=config)
    pico.power_on()
    pico.run(1500)
    perform(pico, player.strokes)
    logs = [device.serial.partition("# screen game")[2] for device in (pico, player.simulator)]
    moves = [[line for line in log.splitlines() if line[:1] != "#"] for log in logs]
    assert moves[0] == moves[1] and "# screen result" in logs[0]
    pictures = [device.panel.picture() for device in (pico, player.simulator)]
    assert area(pictures[0], 0, 0, 240, 240) == area(pictures[1], 0, 0, 240, 240)
