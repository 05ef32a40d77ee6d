"""A person who means well, on a film and a board that do everything wrong at once.

The figures are estimates, not measurements of people or films. Times are in milliseconds.

every stroke   aims up to 4 px off centre each way, on a calibration that is 3 px out, trembles by
               up to 2 px, and is read with 2 px of noise and 50 ms late. For 0.5 to 2.5 ms after
               contact is made or broken, the film reads up to 60 px away.
3 in 10        lose contact once or twice, for 2 to 20
2 in 10        bounce before: 2 to 8 of contact, then 2 to 15 without
2 in 10        bounce after: 5 to 60 without contact, then 2 to 15 with
tap            log-normal about 95, from 40 to 220. One in ten is doubled, 40 to 140 later.
hold           420 to 900, against a hold time of 350
short hold     280 to 345: it need not land, and must not dig
drag           30 to 150 px in 120 to 300
pause          log-normal about 600, from 200 to 4,000, so about a quarter outlast the save's delay
"""

import math
import random

from minesweeper.core.cells import CLOSED, FLAG, QUESTION
from minesweeper.core.game import RUNNING
from minesweeper_sim.player import NEW_SCREEN_MS, Player
from support.touch_script import recording

TYPICAL_STALL_MS = 45
WORST_STALL_MS = 400


class BadFinger(Player):
    """`worst_share` of the flash writes take the worst time, and the rest the typical time."""

    def __init__(self, recorder, seed, worst_share):
        super().__init__(recorder)
        self.random = random.Random(seed)
        self._worst_share = worst_share

    def play(self, strokes):
        self.start()
        for number in range(strokes):
            if not number or self.game.state != RUNNING or len(self.cells(CLOSED, False)) < 60:
                self._next_game()
            self._next_stroke()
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
        self._set_film(25, 50_000, 0, [round(3 * turn(angle), 2) for turn in (math.cos, math.sin)])

    def _set_film(self, *values):
        for name, value in zip(("noise", "delay_us", "wild_us", "offset"), values, strict=True):
            self.simulator.set("touch", name, value)

    def _next_stroke(self):
        chance, simulator = self.random, self.simulator
        worst = chance.random() < self._worst_share
        simulator.set("flash", "stall_ms", WORST_STALL_MS if worst else TYPICAL_STALL_MS)
        simulator.set("touch", "wild_us", chance.randint(500, 2500))
        safe = self._in_view(self.cells(CLOSED, mine=False))
        mines = self._in_view(
            [cell for face in (CLOSED, QUESTION) for cell in self.cells(face, mine=True)]
        ) or self._in_view(self.cells(FLAG))
        kind = chance.random()
        if kind < 0.02 or not safe:
            self._drag()
        elif kind < 0.7 or not mines:
            self._tap(chance.choice(safe))
        elif kind < 0.95:
            self._press("hold", chance.choice(mines), chance.uniform(420, 900))
        else:
            self._press("short hold", chance.choice(mines), chance.uniform(280, 345))
        simulator.run(round(self._log_normal(600, 0.7, 200, 4000), 1))

    def _tap(self, cell):
        point = self._press("tap", cell, self._log_normal(95, 0.3, 40, 220))
        if self.random.random() < 0.1:
            self.simulator.referee.tally["double taps"] += 1
            self.simulator.run(self.random.randint(40, 140))
            self._stroke(point, point, self._log_normal(80, 0.3, 40, 220), may_bounce=False)

    def _press(self, intent, cell, ms):
        self.simulator.expect("intent", intent, cell)
        point = [at + max(-4, min(self.random.gauss(0, 2), 4)) for at in self.point_of(cell)]
        self._stroke(point, point, ms)
        return point

    def _drag(self):
        """Towards the nearest closed cells, so that the play moves on."""
        chance = self.random
        x, y = self.point_of(chance.choice(self.nearest(self.cells(CLOSED, mine=False))[:20]))
        angle, reach = math.atan2(108 - y, 120 - x), chance.uniform(15, 75)
        across, down = reach * math.cos(angle), reach * math.sin(angle)
        x, y = chance.randint(85, 155), chance.randint(85, 135)
        self.simulator.expect("intent", "drag", self.viewport.nearest_cell(x, y))
        self._stroke((x - across, y - down), (x + across, y + down), chance.uniform(120, 300))

    def _stroke(self, start, end, ms, may_bounce=True):
        """Open loop: it does not wait for the firmware, and goes on even through a stall."""
        chance, simulator, touch = self.random, self.simulator, self.simulator.touch
        began_us = simulator.now_us
        ends = list(zip(start, end, strict=True))

        def at(time):
            return began_us + round(1000 * time)

        def press(share, time):
            x, y = (a + (b - a) * share + chance.uniform(-2, 2) for a, b in ends)
            touch.press(round(x, 1), round(y, 1), at(time))

        if may_bounce and chance.random() < 0.2:
            press(0, 0)
            touch.release(at(length := chance.uniform(2, 8)))
            began_us = at(length + chance.uniform(2, 15))
        for time in range(0, int(ms), 10):
            press((1 - math.cos(math.pi * time / ms)) / 2, time)  # a drag eases in and out
        touch.release(at(ms))
        if chance.random() < 0.3:
            count = chance.randint(1, 2) if ms >= 80 else 1
            for part in range(count):
                length = chance.uniform(2, 20)
                earliest, latest = part * ms / count + 5, (part + 1) * ms / count - length - 5
                touch.gap(round(length, 1), at(chance.uniform(earliest, latest)))
        if chance.random() < 0.2:
            press(1, again := ms + chance.uniform(5, 60))
            touch.release(at(again + chance.uniform(2, 15)))
        simulator.run((at(ms) - simulator.now_us) / 1000)

    def _in_view(self, cells):
        return list(filter(self.viewport.shows, cells))

    def _log_normal(self, median, sigma, low, high):
        return max(low, min(self.random.lognormvariate(math.log(median), sigma), high))


def session(board, seed, strokes, worst_share, percent=99, patches=None):
    """Fails on any unintended dig, or if under `percent` of taps or of holds land."""
    with recording(board, seed=seed, patches=patches) as recorder:
        BadFinger(recorder, seed, worst_share).play(strokes)
        recorder.expect("landed", percent)
    return recorder.referee.tally
