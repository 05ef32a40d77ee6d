"""The hand of hand.py on a fake touch chip, the real driver and the real gesture filter.

With no screen behind it, this takes 100,000 strokes in minutes. Samples come as on the emulated
Pico: every 1.8 ms, and 3 ms later after an event, which has to be drawn. To see where it fails:

    PYTHONPATH=tests python -m support.stroke_trial STROKES [CHIP] [KIND] [longest_gap_ms=60 ...]
"""

import json
import random
import sys
from collections import Counter

from minesweeper.ui.gestures import DRAG, HOLD, PRESS, TAP, Gestures
from support.hand import Conditions, Hand
from support.touch_bench import TouchBench

_KINDS = ("tap", "double tap", "hold", "short hold", "flick", "drag", "slides")
_CELL = 24
_CELLS = [(column, row) for column in range(10) for row in range(10)]
_SAMPLE_US = 1800
_DRAWING_US = 3000
_FRAME_US = 20_000


class Trial:
    def __init__(self, seed, conditions, chip="xpt2046"):
        self.tally = Counter()
        self._chance = random.Random(seed)
        self._conditions = conditions
        bench = TouchBench(chip, seed)
        self._clock, self._chip, self._driver = bench.clock, bench.chip, bench.driver
        self._chip.noise = conditions.noise
        self._hand = Hand(self._chip, self._chance, conditions)
        if conditions.keeps_its_rate:
            self._chip.keeps_its_rate = True
        bridge_ms = bench.profile["TOUCH_GAP"] + self._driver.extra_gap_ms
        self._gestures = Gestures(bridge_ms, self._driver.scan_ms)
        self._now_us = self._clock.now_us
        self._pressed_in = None
        self._strokes = []  # the last few: when each began, its kind, its cell and its moves

    def run(self, strokes, only=None):
        """`only` names one kind of stroke, to be made alone."""
        chance, hand = self._chance, self._hand
        at_us, cell, left_in_run = self._now_us + 1000, (0, 0), 0
        for _ in range(strokes):
            left_in_run = left_in_run - 1 if left_in_run else chance.choice((0, 0, 5, 15))
            near = [c for c in _CELLS if 0 < max(abs(c[0] - cell[0]), abs(c[1] - cell[1])) <= 3]
            cell = chance.choice(near)
            point = hand.aim([_CELL * index + _CELL // 2 for index in cell])
            self._chip.wild_us = round(1000 * chance.uniform(0.5, self._conditions.wild_ms))
            if left_in_run and not only:
                kind, next_us = self._in_a_run(at_us, point)
            else:
                kind, next_us = self._at_leisure(at_us, point, only)
            self._strokes.append((at_us, kind, cell, []))
            self._watch_until(next_us)
            at_us = next_us
            if len(self._strokes) > 3:
                self._score(*self._strokes.pop(0))
        self._watch_until(at_us + 1_000_000)
        for stroke in self._strokes:
            self._score(*stroke)
        return self.tally

    def _in_a_run(self, at_us, point):
        chance, hand = self._chance, self._hand
        period = chance.uniform(0.9, 1.1) * 1000 / self._conditions.taps_a_second
        if chance.random() < 0.2:
            rest = chance.uniform(60, 150)
            return "hold", hand.press(at_us, point, chance.uniform(420, 900), rest) + round(
                1000 * rest
            )
        ms = hand.tap_ms(fast=True)
        rest = max(period - ms, ms / 2)
        return "fast tap", hand.press(at_us, point, ms, rest) + round(1000 * rest)

    def _at_leisure(self, at_us, point, only):
        chance, hand = self._chance, self._hand
        kind = only or chance.choices(_KINDS, (3, 1, 1, 1, 2, 2, 1))[0]
        if kind == "flick":
            end_us = hand.flick(at_us, point)
        elif kind == "slides":
            end_us = hand.slides(at_us, point)
        elif kind == "drag":
            ends = ([chance.uniform(0, 239) for _ in "xy"] for _ in range(1000))
            end = next(end for end in ends if 30 <= abs(complex(*end) - complex(*point)) <= 150)
            end_us = hand.drag(at_us, point, end)
        elif kind == "double tap":
            rest = chance.uniform(45, 125)
            end_us = hand.press(at_us, point, hand.tap_ms(fast=True), rest) + round(1000 * rest)
            end_us = hand.press(end_us, point, hand.tap_ms(fast=True))
        else:
            lengths = {"hold": (420, 900), "short hold": (290, 345)}
            ms = chance.uniform(*lengths[kind]) if kind in lengths else hand.tap_ms(fast=False)
            end_us = hand.press(at_us, point, ms)
        return kind, end_us + round(1000 * chance.uniform(200, 300))

    def _watch_until(self, end_us):
        gestures, driver = self._gestures, self._driver
        wait_us = _SAMPLE_US
        while self._now_us < end_us:
            before_ms = self._now_us // 1000
            self._now_us += wait_us + self._chance.randint(-200, 200)
            elapsed_ms = self._now_us // 1000 - before_ms
            self._clock.advance(max(0, self._now_us - self._clock.now_us))
            idle = driver.resistive and not (self._chip.contact() or driver.contact)
            contact = 0 if idle else driver.read()
            event = gestures.feed(contact, driver.x, driver.y, elapsed_ms, elapsed_ms)
            wait_us = _FRAME_US if event == DRAG else _SAMPLE_US + _DRAWING_US * bool(event)
            if event == PRESS:
                self._pressed_in = self._strokes[-1]
            elif event in (TAP, HOLD, DRAG):
                x, y = gestures.start_x, gestures.start_y
                cell = x // _CELL, y // _CELL
                rolled_to = (x + gestures.roll_x) // _CELL, (y + gestures.roll_y) // _CELL
                if event != TAP or rolled_to == cell:  # as the board's screen has it
                    self._note(event, cell)

    def _note(self, event, cell):
        """A tap is reported late, so it goes to the stroke in which it was pressed."""
        moves = self._pressed_in[3]
        if event != DRAG:
            moves.append((event, cell))
        elif moves and moves[-1][0] == HOLD:
            moves.pop()  # the mark is taken back

    def _score(self, _, kind, cell, moves):
        meant = [(TAP, cell)] if kind.endswith("tap") else [(HOLD, cell)] * (kind == "hold")
        self.tally[kind] += 1
        self.tally[kind + " as meant"] += moves == meant
        digs = [move for move in moves if move[0] == TAP]
        if digs and digs != meant:
            self.tally["unintended digs"] += 1
            self.tally[kind + " dug"] += 1


def share(tally, *kinds):
    """The percentage of these strokes that did just what was meant."""
    return 100 * sum(tally[kind + " as meant"] for kind in kinds) / sum(map(tally.get, kinds))


if __name__ == "__main__":
    words = [word.split("=") for word in sys.argv[2:]]
    changes = {word[0]: json.loads(word[1]) for word in words if word[1:]}
    chips = [word[0] for word in words if not word[1:] and word[0] not in _KINDS]
    kinds = [word[0] for word in words if word[0] in _KINDS]
    counts = Trial(1, Conditions(**changes), *chips).run(int(sys.argv[1]), *kinds)
    for name in filter(counts.get, ("fast tap", *_KINDS)):
        dug = counts[name + " dug"]
        print(f"{name:11}{counts[name]:7}{share(counts, name):7.2f}% as meant{dug:5} dug")
