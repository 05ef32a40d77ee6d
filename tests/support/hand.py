"""A hand that means well, on a film that does everything wrong at once.

The figures are estimates, not measurements of people or films. Times are in milliseconds.

every stroke   aims up to 4 px off centre each way, and trembles by `tremble` px. Its contact is 150
               ohms to `most_ohms`, and fades in and out over up to 8. For up to `wild_ms` after
               contact is made or broken, the film reads up to 60 px away.
3 in 10        lose contact one to three times, for 2 to `longest_gap_ms`. A flick
               keeps half its length in contact, and a tap `least_contact_ms`.
2 in 10        bounce before: 2 to 8 of contact, then 2 to 15 without
2 in 10        bounce after: 5 to 60 without contact, then 2 to 15 with
tap            40 to 220, and in a fast run to 110. It rolls by up to 3 px
hold           420 to 900, against a hold time of 350
short hold     290 to 345: it need not land, and must not dig
flick          `least_flick` to 40 px in 30 to 100, at one speed
drag           30 to 150 px in 80 to 1,500, easing in and out. One in three rests for up to 600
               first, and one in four goes too light to place for part of the way
slides         three to five of 9 px and 60 each, along one line, 20 to `longest_gap_ms` apart
"""

import math
from dataclasses import dataclass

from minesweeper_sim.chips.film import FIRM_OHMS

_STEP_MS = 5
_FAINT_OHMS = 12_000


@dataclass(frozen=True)
class Conditions:
    longest_gap_ms: float = 40
    least_contact_ms: float = 40
    most_ohms: float = 3000
    wild_ms: float = 2.5
    noise: int = 25  # counts: about 2 px
    tremble: float = 1
    least_flick: float = 14
    taps_a_second: float = 6
    keeps_its_rate: bool = False  # of an FT6x36 that will not scan faster when told to


class Hand:
    """It schedules strokes on a fake film, and does not wait for the firmware, even in a stall.

    Each method begins at `at_us`, and returns when the finger itself lifts.
    """

    def __init__(self, film, chance, conditions):
        self._film = film
        self._chance = chance
        self._conditions = conditions

    def aim(self, point):
        return [at + max(-4, min(self._chance.gauss(0, 2), 4)) for at in point]

    def tap_ms(self, fast):
        return self.log_normal(70, 0.25, 40, 110) if fast else self.log_normal(95, 0.3, 40, 220)

    def press(self, at_us, point, ms, free_ms=200):
        """A tap or a hold. A bounce after it ends within `free_ms`, before the next stroke."""
        end = self._towards(point, self._chance.uniform(0, 3))
        return self._stroke(
            at_us, _line(point, end, ms), ms, ms - self._conditions.least_contact_ms, free_ms
        )

    def flick(self, at_us, point):
        ms = self._chance.uniform(30, 100)
        end = self._towards(point, self._chance.uniform(self._conditions.least_flick, 40))
        return self._stroke(at_us, _line(point, end, ms), ms, ms / 2)

    def drag(self, at_us, start, end):
        chance = self._chance
        rest = chance.uniform(0, 600) if chance.random() < 1 / 3 else 0
        ms = self.log_uniform(80, 1500)
        line = _line(start, end, 1)

        def path(time):
            return line((1 - math.cos(math.pi * max(0, time - rest) / ms)) / 2)

        light = sorted(rest + chance.uniform(0.2, 1) * ms for _ in "ab")
        light = light if chance.random() < 1 / 4 else (0, 0)
        return self._stroke(at_us, path, rest + ms, ms / 2, light=light)

    def slides(self, at_us, point):
        count = self._chance.randint(3, 5)
        gap = self._chance.uniform(20, self._conditions.longest_gap_ms)
        ms = count * (60 + gap) - gap
        path = _line(point, self._towards(point, 9 / 60 * ms), ms)
        for number in range(1, count):
            self._film.gap(round(gap, 1), at_us + round(1000 * (number * (60 + gap) - gap)))
        return self._stroke(at_us, path, ms, 0, may_bounce_before=False)

    def log_normal(self, median, sigma, low, high):
        return max(low, min(self._chance.lognormvariate(math.log(median), sigma), high))

    def log_uniform(self, low, high):
        return math.exp(self._chance.uniform(math.log(low), math.log(high)))

    def _towards(self, point, distance):
        """In any direction that stays on the board's part of the glass."""
        while True:
            angle = self._chance.uniform(0, math.tau)
            end = point[0] + distance * math.cos(angle), point[1] + distance * math.sin(angle)
            if distance < 5 or (min(end) >= 0 and max(end) < 240):
                return end

    def _stroke(
        self, at_us, path, ms, most_lost_ms, free_ms=200, light=(0, 0), may_bounce_before=True
    ):
        chance, film, tremble = self._chance, self._film, self._conditions.tremble
        ohms = self.log_uniform(150, self._conditions.most_ohms)

        def at(time):
            return at_us + round(1000 * time)

        def press(time, place, contact_ohms):
            x, y = (round(value + chance.uniform(-tremble, tremble), 1) for value in place)
            film.press(x, y, at(time), round(FIRM_OHMS / contact_ohms, 4))

        if may_bounce_before and chance.random() < 0.2:
            press(0, path(0), ohms)
            film.release(at(length := chance.uniform(2, 8)))
            at_us = at(length + chance.uniform(2, 15))
        fade_in, fade_out = chance.uniform(0, 8), chance.uniform(0, 8)
        firm = [
            fade_in + _STEP_MS * step
            for step in range(int((ms - fade_in - fade_out) / _STEP_MS) + 1)
        ]
        press(0, path(0), _FAINT_OHMS)
        for time in firm:
            press(time, path(time), _FAINT_OHMS if light[0] < time < light[1] else ohms)
        press(ms - fade_out, path(ms - fade_out), _FAINT_OHMS)
        film.release(at(ms))
        if min(most_lost_ms, ms - 30) > 2 and chance.random() < 0.3:
            count = chance.randint(1, max(1, min(3, int(ms // 80))))
            for part in range(count):
                longest = min(self._conditions.longest_gap_ms, min(most_lost_ms, ms - 30) / count)
                length = chance.uniform(2, longest)
                earliest, latest = part * ms / count + 5, (part + 1) * ms / count - length - 5
                film.gap(round(length, 1), at(chance.uniform(earliest, latest)))
        again, length = chance.uniform(5, 60), chance.uniform(2, 15)
        if chance.random() < 0.2 and again + length + 10 < free_ms:
            press(ms + again, path(ms), ohms)
            film.release(at(ms + again + length))
        return at(ms)


def _line(start, end, ms):
    return lambda time: [a + (b - a) * time / ms for a, b in zip(start, end, strict=True)]
