"""The hand of hand.py, playing expert games through the whole firmware.

Here the calibration is also 3 px out, and every stroke reaches the chip 50 ms late. One tap in ten
is doubled. Pauses are log-normal about 600 ms, so about a quarter outlast the save's delay.
"""

import math
import random

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, QUESTION
from minesweeper.core.game import RUNNING
from minesweeper_sim.player import NEW_SCREEN_MS, Player
from support.hand import Conditions, Hand
from support.touch_script import recording

TYPICAL_STALL_MS = 45
WORST_STALL_MS = 400


class BadFinger(Player):
    """`worst_share` of the flash writes take the worst time, and the rest the typical time."""

    def __init__(self, recorder, seed, worst_share):
        super().__init__(recorder)
        self.random = random.Random(seed)
        self._worst_share = worst_share
        self._conditions = Conditions()
        self._hand = Hand(recorder.touch, self.random, self._conditions)

    def play(self, strokes, fast):
        self.start()
        tally = self.simulator.referee.tally
        empty_runs = 0  # what is left of a board may be too scattered for a fast run
        while tally["strokes"] < strokes:
            if self.game.state != RUNNING or len(self.cells(CLOSED, False)) < 60 or empty_runs > 5:
                self._next_game()
            worst = self.random.random() < self._worst_share
            self.simulator.set("flash", "stall_ms", WORST_STALL_MS if worst else TYPICAL_STALL_MS)
            self.simulator.set("touch", "wild_us", self.random.randint(500, 2500))
            made = self._fast_run() if fast else self._next_stroke()
            tally["strokes"] += made
            empty_runs = 0 if made else empty_runs + 1
        self.simulator.expect("intent", None)

    def _next_game(self):
        """The menus are not on trial here, so they get a steady finger."""
        simulator = self.simulator
        simulator.expect("intent", None)
        self._set_film(0, 0, 0, (0, 0))
        simulator.set("flash", "stall_ms", TYPICAL_STALL_MS)
        self.wait(3000)
        self.new_game("Expert")
        self.dig_centre()
        self.wait(NEW_SCREEN_MS)
        angle = self.random.uniform(0, math.tau)
        offset = [round(3 * turn(angle), 2) for turn in (math.cos, math.sin)]
        self._set_film(self._conditions.noise, 50_000, 0, offset)

    def _set_film(self, *values):
        for name, value in zip(("noise", "delay_us", "wild_us", "offset"), values, strict=True):
            self.simulator.set("touch", name, value)

    def _next_stroke(self):
        chance, hand = self.random, self._hand
        safe = self._in_view(self.cells(CLOSED, mine=False))
        mines = self._in_view(
            [cell for face in (CLOSED, QUESTION) for cell in self.cells(face, mine=True)]
        ) or self._in_view(self.cells(FLAG))
        kind = chance.random()
        if kind < 0.03 or not safe:
            self._drag()
        elif kind < 0.6 or not mines:
            point = self._press("tap", chance.choice(safe), hand.tap_ms(fast=False), 40)
            if chance.random() < 0.1:
                self.simulator.referee.tally["double taps"] += 1
                self.simulator.run(chance.randint(45, 125))
                self._run_to(hand.press(self.simulator.now_us, point, hand.tap_ms(fast=True)))
        elif kind < 0.8:
            self._press("hold", chance.choice(mines), chance.uniform(420, 900))
        elif kind < 0.85:
            self._press("short hold", chance.choice(mines), chance.uniform(290, 345))
        else:
            name, cell = chance.choice(("flick", "flick", "slides")), chance.choice(mines)
            self.simulator.expect("intent", name, cell)
            self._run_to(getattr(hand, name)(self.simulator.now_us, self.point_of(cell)))
        self.simulator.run(round(hand.log_normal(600, 0.7, 200, 4000), 1))
        return 1

    def _fast_run(self):
        """Six taps a second, on cells that open alone, and a flag after every few."""
        chance, simulator = self.random, self.simulator
        cells = [
            cell
            for cell in self._in_view(self.cells(CLOSED))
            if any(self.game.is_mine(cell + step) for step in (0, *NEIGHBOURS))
        ]
        if len(cells) < 12:
            self._drag()
            cells = []
        run = chance.sample(cells, min(len(cells), 30))
        simulator.expect("run", [[cell, not self.game.is_mine(cell)] for cell in run])
        for cell in run:
            if self.game.is_mine(cell):
                ms, rest = chance.uniform(420, 900), chance.uniform(60, 150)
            else:
                ms = self._hand.tap_ms(fast=True)
                rest = max(chance.uniform(150, 183) - ms, ms / 2)
            point = self._hand.aim(self.point_of(cell))
            self._run_to(self._hand.press(simulator.now_us, point, ms, rest) + 1000 * rest)
        simulator.run(600)
        simulator.expect("run", None)
        return len(run)

    def _press(self, intent, cell, ms, free_ms=200):
        self.simulator.expect("intent", intent, cell)
        point = self._hand.aim(self.point_of(cell))
        self._run_to(self._hand.press(self.simulator.now_us, point, ms, free_ms))
        return point

    def _drag(self):
        """Towards the nearest closed cells, so that the play moves on."""
        chance = self.random
        x, y = self.point_of(chance.choice(self.nearest(self.cells(CLOSED, mine=False))[:60]))
        angle, reach = math.atan2(108 - y, 120 - x), chance.uniform(15, 75)
        across, down = reach * math.cos(angle), reach * math.sin(angle)
        x, y = chance.randint(85, 155), chance.randint(85, 135)
        self.simulator.expect("intent", "drag", self.viewport.nearest_cell(x, y))
        ends = (x - across, y - down), (x + across, y + down)
        self._run_to(self._hand.drag(self.simulator.now_us, *ends))
        self.simulator.run(300)
        self.simulator.expect("intent", None)

    def _run_to(self, end_us):
        self.simulator.run(round((end_us - self.simulator.now_us) / 1000, 3))

    def _in_view(self, cells):
        return list(filter(self.viewport.shows, cells))


def session(board, seed, strokes, worst_share, percent=99, fast=False, patches=None):
    """Fails on any unintended dig, or if under `percent` of taps or of holds land."""
    with recording(board, seed=seed, patches=patches) as recorder:
        BadFinger(recorder, seed, worst_share).play(strokes, fast)
        recorder.expect("landed", percent)
    return recorder.referee.tally
