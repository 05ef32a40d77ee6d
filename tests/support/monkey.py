"""A monkey: random touches on every screen, and now and then an accident."""

import itertools
import math
import random

from minesweeper.core import cells
from minesweeper_sim.chips.touch import FLOATING, ONES, ZEROS
from minesweeper_sim.player import BOOT_MS, NEW_SCREEN_MS, Player
from support.touch_script import recording

BOARDS = ("pico-restouch", "esp32-cyd", "pico-ili9341", "esp32-ili9341")
TICKS_PERIOD = 1 << 30
_CONFIGS = (
    "",
    "NO_GUESS=1",
    "COL=30 ROW=16 MINE_COUNT=40",
    "COL=30 ROW=30\nROWS=1",
    "COL=4 ROW=11",
    "",
    "NO_GUESS=1 COL=30 ROW=16 MINE_COUNT=300",  # slow to deal
)
_WAYS_OUT = ("Back", "Resume", "Back to the board", "Keep playing", "Keep them", "Cancel")


class Monkey(Player):
    def __init__(self, recorder, seed, power_cuts=True):
        super().__init__(recorder)
        self.random = random.Random(seed)
        self.tally = recorder.referee.tally
        self._power_cuts = power_cuts
        self._wrap_us = 0

    def play(self, touches, round_length):
        self.switch_on()
        for number in range(1, touches + 1):
            self._accident()
            if number == touches // 2 and self._power_cuts:  # so that even a short run has one
                self._cut_the_power()
            self._touch()
            if number % round_length == 0 or number == touches:
                self.get_back_to_playing()

    def switch_on(self):
        simulator = self.simulator
        self._count_wrap()
        self._wrap_us = simulator.now_us + (TICKS_PERIOD - simulator.ticks_start) * 1000
        simulator.power_on()
        simulator.run(BOOT_MS)

    def get_back_to_playing(self):
        """Prove that this is no dead end: reach a new beginner game, and dig in it."""
        simulator = self.simulator
        self._count_wrap()
        simulator.set("flash", "stall_ms", 45)
        self.wait(3000)  # for the saves
        for _ in range(12):
            labels = self.buttons()
            if self.screen in ("game", "result"):
                break
            if self.screen == "calibrate":
                for _ in range(8):  # those so far may not line up
                    if self.screen == "calibrate":
                        self.stroke((self.shell.screen.target,), 100, 200)
                self.wait(NEW_SCREEN_MS)
            elif ways := [label for label in _WAYS_OUT if label in labels]:
                self.press(ways[0])
            else:
                self.tap(160, 120)
        simulator.expect("screen", "game", "result")
        self.new_game("Beginner")
        self.press("Dig")
        cell = self.nearest(self.cells())[0]
        self.dig(cell)
        self.wait(NEW_SCREEN_MS)
        simulator.expect("face", cell, 0)
        simulator.expect("alive")

    def _touch(self):
        chance, simulator = self.random, self.simulator
        self.tally["touches"] += 1
        self.tally["touches on " + self.screen] += 1
        self.tally["touches upside down"] += self.settings.turned
        self.tally["touches in portrait"] += self.settings.portrait
        x, y = self.on_glass(self._aim())
        simulator.touch.press(x, y)
        kind = chance.random()
        if kind < 0.76:
            simulator.run(chance.randint(25, 70))
        elif kind < 0.84:
            simulator.run(chance.randint(1, 25))
        elif kind < 0.92:
            for _ in range(chance.randint(1, 3)):
                simulator.run(chance.randint(8, 30))
                x, y = x + chance.randint(-70, 70), y + chance.randint(-70, 70)
                simulator.touch.press(max(-4, min(x, 323)), max(-4, min(y, 243)))
            simulator.run(chance.randint(5, 40))
        elif kind < 0.999:
            simulator.touch.gap(chance.randint(1, 40), simulator.now_us + chance.randrange(600_000))
            simulator.run(chance.randint(200, 500))
        else:
            simulator.run(3300)  # on the set-up screen, this tries another panel variant
        if chance.random() < 0.2:
            simulator.expect("sound")  # with the finger still down
            simulator.run(3)
        simulator.touch.release()
        simulator.run(chance.choice((5, 30, 60, 170, 170, 170, 480, 480, 480, 1100)))
        simulator.expect("sound")

    def _aim(self):
        """Blind touches alone would seldom get past set-up, or far into a game."""
        chance, shell = self.random, self.shell
        kind = chance.random()
        if self.screen == "calibrate" and kind < 0.95:
            return shell.screen.target
        if self.screen == "game" and kind < 0.45:
            safe = self.cells(cells.CLOSED, mine=False)
            if in_view := list(filter(self.viewport.shows, safe)):
                return self.point_of(chance.choice(in_view))
        if kind > 0.7 and shell.screen.buttons:
            area = chance.choice(shell.screen.buttons).area
            return area.x + chance.randrange(area.width), area.y + chance.randrange(area.height)
        width, height = self.canvas.width, self.canvas.height
        if kind > 0.65:
            return chance.choice((0, 239, 240, width - 1)), chance.choice((0, 217, 218, height - 1))
        return chance.randrange(width), chance.randrange(height)

    def _accident(self):
        chance, simulator = self.random, self.simulator
        kind = chance.random()
        if kind < 0.008 and self._power_cuts:
            self._cut_the_power()
        elif 0.008 <= kind < 0.010:
            self._fall_asleep()
        elif 0.010 <= kind < 0.013:
            simulator.set("touch", "dead", chance.choice((ZEROS, ONES, FLOATING)))
            simulator.run(1600)
            simulator.touch.tap(chance.randrange(320), chance.randrange(240))
            self.tally["touches on " + self.screen] += 1
            simulator.run(200)
            simulator.set("touch", "dead", None)
            simulator.run(1600)
        elif 0.013 <= kind < 0.03:
            simulator.set("flash", "stall_ms", chance.choice((3, 45, 400)))
            simulator.set("touch", "noise", chance.choice((0, 0, 25)))
            simulator.set("touch", "wild_us", chance.choice((0, 1000)))

    def _cut_the_power(self):
        chance, simulator = self.random, self.simulator
        if chance.random() < 0.5:
            simulator.run_until(lambda: simulator.flash.stalled, 1200, 10)
        self.tally["power cuts"] += 1
        self.tally["power cuts in a write"] += simulator.flash.stalled
        if chance.random() < 0.2:
            simulator.power_on()
            simulator.run(chance.randint(1, 400))  # and again, while it starts
        if chance.random() < 0.1:
            simulator.touch.tap(160, 120, 1000)  # a finger held at power-on asks for set-up
        self.switch_on()
        simulator.expect("sound")

    def _fall_asleep(self):
        simulator = self.simulator
        simulator.run(205_000)
        if self.settings.stay_on:
            return
        self.tally["sleeps"] += not simulator.panel.awake
        simulator.expect("intent", "waking touch")
        simulator.touch.tap(self.random.randrange(240), self.random.randrange(240), 150)
        simulator.run(700)
        simulator.expect("intent", None)
        simulator.expect("alive")

    def _count_wrap(self):
        if 0 < self._wrap_us <= self.simulator.now_us:
            self.tally["wraps of ticks_ms"] += 1
            self._wrap_us = 0

    def on_glass(self, point):
        """A monkey's set-up can leave the touch mirrored, so go by the calibration if it can."""
        if self.screen == "calibrate" or self.shell.hardware.touch.needs_calibration:
            return super().on_glass(point)
        xx, xy, x0, yx, yy, y0 = self.shell.hardware.touch._terms

        def miss(place):
            x, y = self.simulator.touch.film.readings(*place)
            return math.dist(point, (xx * x + xy * y + x0 >> 16, yx * x + yy * y + y0 >> 16))

        x, y = super().on_glass(point)
        return min(itertools.product((x, 319 - x), (y, 239 - y)), key=miss)


def episode(seed, touches, patches=None, power_cuts=True, board=None, round_length=100):
    """One board from its first power-on, with `ticks_ms` about to wrap. Returns its recorder."""
    config = _CONFIGS[seed % len(_CONFIGS)]
    ticks_start = TICKS_PERIOD - random.Random(seed).randint(100, 15_000)
    board = board or BOARDS[seed % len(BOARDS)]
    with recording(board, config, seed, ticks_start, patches) as recorder:
        Monkey(recorder, seed, power_cuts).play(touches, round_length)
    return recorder
