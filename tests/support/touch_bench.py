"""A touch driver on its fake chip, wired by the firmware itself, with no game around them."""

from minesweeper.hw.touch import TOUCHING
from minesweeper.ui.screens.affine_fit import fit, targets
from minesweeper_sim.simulator import Simulator

CAPACITIVE = ("ft6x36", "cst816", "cst328", "cst3530", "gt911")
LANDSCAPE = 1

_MAIN = """
from minesweeper.hw.hardware import Hardware
from minesweeper.config import reader as config
touch = Hardware(config.load()[0]).touch
"""


def on_a_pico(chip, reset=13):
    """The lines of config.txt that give `pico-ili9341` this chip."""
    if chip == "xpt2046":
        return ""
    return f"TOUCH={chip} TOUCH_I2C=1 TOUCH_SDA=10 TOUCH_SCL=11 TOUCH_RST={reset}\n"


class TouchBench:
    def __init__(self, chip, seed=1, reset=13, finger_at_reset=None):
        config = on_a_pico(chip, reset)
        simulator = Simulator(config=config, seed=seed, touch_chip=chip, sources={"main": _MAIN})
        if finger_at_reset:
            simulator.touch.press(*finger_at_reset)
        simulator.power_on()
        simulator.run(200)
        self.simulator, self.profile = simulator, simulator.profile
        self.clock, self.chip = simulator.clock, simulator.touch
        self.driver = simulator.modules["__main__"].touch
        calibration = None
        if self.driver.resistive:
            readings = [self.chip.film.readings(*target) for target in targets(320, 240)]
            calibration = (LANDSCAPE, *fit(readings, 320, 240))
        self.driver.orient(LANDSCAPE, 320, 240, calibration)
        self.driver.probe()

    def follow(self, ms, step_us=1800):
        """Each different thing that the driver says in this time: a contact, or where it is."""
        seen, end_us = [], self.clock.now_us + 1000 * ms
        while self.clock.now_us < end_us:
            self.clock.advance(step_us)
            contact = self.driver.read()
            sample = (self.driver.x, self.driver.y) if contact == TOUCHING else contact
            if seen[-1:] != [sample]:
                seen.append(sample)
        return seen
