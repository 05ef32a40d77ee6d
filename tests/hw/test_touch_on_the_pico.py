"""The built touch drivers under stock MicroPython, on the emulated Pico's own I2C and pins."""

import pytest

from minesweeper_sim.player import BOOT_MS, perform
from minesweeper_tools.build.board_code import script
from minesweeper_tools.emulator import EmulatedPico
from support import soak
from support.pico import needs_pico
from support.play import a_mine, area, started
from support.touch_bench import CAPACITIVE, on_a_pico

pytestmark = needs_pico
SOFT_SPI = "TOUCH_SPI=soft TOUCH_SCK=3 TOUCH_MOSI=1 TOUCH_MISO=2 TOUCH_CS=0\n"

FOLLOW_WITH_THE_HEAP_LOCKED = """
import micropython, time
from minesweeper.app import start
touch = start.app.shell.hardware.touch
def follow():
    micropython.heap_lock()
    for _ in range(15):
        time.sleep_ms(2)
        touch.read()
    micropython.heap_unlock()
follow()
print(touch.x, touch.y)
"""
READ_THRICE = """
from minesweeper.app import start
touch = start.app.shell.hardware.touch
for _ in range(3):
    touch.read()
print(touch.failed)
"""


def moves(device):
    return [line for line in device.serial.splitlines() if not line.startswith("#")]


@pytest.mark.soak
@pytest.mark.parametrize("chip", soak.scale(["gt911"], [*CAPACITIVE, "xpt2046"]))
def test_it_plays_with_the_simulators_moves_and_pixels_and_a_sample_allocates_nothing(chip):
    """The quick form stops after the first dig, and the long one wins."""
    config = (on_a_pico(chip) or SOFT_SPI) + "SEED=test DEBUG=1 ROW=5 COL=5 MINE_COUNT=3"
    player = started(config, "pico-ili9341", touch_chip=chip)
    player.dig_centre()
    if soak.LONG:
        player.mark(a_mine(player))
        player.dig_safe_cells()
    player.wait(400)
    while player.shell.stage.is_lively:
        player.wait(5000)  # for the confetti, which takes longer on a Pico
    pico = EmulatedPico("pico-ili9341", config=config, touch_chip=chip)
    pico.power_on()
    pico.run(BOOT_MS)
    perform(pico, player.strokes)
    assert moves(pico) == moves(player.simulator) != []
    assert ("# screen result" in pico.serial) == soak.LONG
    pictures = [device.panel.picture() for device in (pico, player.simulator)]
    assert area(pictures[0], 0, 0, 240, 240) == area(pictures[1], 0, 0, 240, 240)

    pico.ctrl_c()
    pico.touch.press(300, 17)
    place = map(int, pico.exec(script(FOLLOW_WITH_THE_HEAP_LOCKED)).split())
    assert list(place) == pytest.approx([300, 17], abs=1)
    pico.touch.dead = "zeros"
    assert pico.exec(script(READ_THRICE)) == "True\n"
