"""The gesture filter on its own: a sample every millisecond in, events out."""

import ast
import random
import re
import sys
from pathlib import Path

import pytest

from minesweeper.hw.touch import LIFTED, TOUCHING, TWO_FINGERS, UNSURE
from minesweeper.ui import gestures
from minesweeper.ui.gestures import Gestures

EVENTS = {getattr(gestures, name): name for name in ("PRESS", "HOLD", "DRAG", "TAP", "LIFT")}
DOUBTS = {
    getattr(gestures, name): name
    for name in ("ECHO", "TOO_SOON", "TOO_SLOW", "MOVED", "TOO_LIGHT", "TOO_MANY")
}


def down(ms, x=100, y=100):
    return [(TOUCHING, x, y, 1, 1)] * ms


def slide(ms, pixels, x=100):
    return [(TOUCHING, x + pixels * at // ms, 100, 1, 1) for at in range(ms)]


def up(ms):
    return [(LIFTED, 0, 0, 1, 1)] * ms


def faint(ms):
    return [(UNSURE, 0, 0, 1, 1)] * ms


def two(ms):
    return [(TWO_FINGERS, 0, 0, 1, 1)] * ms


def stall(ms):
    """The finger is first seen after this long without a look."""
    return [(TOUCHING, 100, 100, ms, ms)]


GUARD = ["guard"]
OPENED_UNDER_IT = ["take_for_an_echo"]
WAKE = ["ignore_finger"]
WILD = down(2, 150, 60)
WILDER = down(2, 40, 130)
BOUNCE = up(30) + down(8)

TAP = "PRESS TAP"
BRUSH = "PRESS LIFT"
HOLD = "PRESS HOLD LIFT"
DRAG = "PRESS DRAG LIFT"
ECHO, TOO_SOON, TOO_SLOW, MOVED, TOO_LIGHT, TOO_MANY = (f"PRESS {name}" for name in DOUBTS.values())

CASES = {
    "nothing": (up(50), ""),
    "a tap": (down(80), TAP),
    "a brush": (down(2), ""),
    "a flick that is lost just after it lands": (down(12) + up(35) + down(40, 116), DRAG),
    "too light to place": (faint(500), ""),
    "the longest touch that is too short": (down(19), BRUSH),
    "the shortest tap": (down(20), TAP),
    "the longest tap": (down(268), TAP),
    "the shortest doubt": (down(269), TOO_SLOW),
    "the longest doubt": (down(350), TOO_SLOW),
    "the shortest hold": (down(351), HOLD),
    "a hold fires once": (down(2000), HOLD),
    "a hold that goes faint": (down(50) + faint(400), HOLD),
    "a tap that fades in and out": (faint(15) + down(60) + faint(15), TAP),
    "a stroke that goes faint, and perhaps elsewhere": (down(60) + faint(100), TOO_LIGHT),
    "a stroke that is hardly seen": (down(8) + up(30) + down(2), TOO_LIGHT),
    "a hold that loses contact for 31 ms": (down(130) + up(31) + down(330), HOLD),
    "the longest gap that is bridged": (down(100) + up(41) + down(300), HOLD),
    "the shortest gap that is not": (down(100) + up(42) + down(100), f"{TAP} {ECHO}"),
    "the longest gap in a stroke of 150 ms": (down(150) + up(71) + down(380), HOLD),
    "the shortest break that ends one": (down(150) + up(72) + down(100), f"{TAP} {ECHO}"),
    "a long gap after the hold has marked": (down(400) + up(70) + down(400), HOLD),
    "a tap on another cell, within the longer bridge": (
        down(200) + up(55) + down(60, 124),
        f"{TAP} {TAP}",
    ),
    "the same, after a hold": (down(400) + up(55) + down(60, 124), f"{HOLD} {TAP}"),
    "a drag there does not take back the hold": (
        down(400) + up(55) + slide(60, 60, 130),
        f"{HOLD} {DRAG}",
    ),
    "a drag that goes on across a long gap": (
        down(200) + up(55) + slide(60, 60, 130),
        DRAG,
    ),
    "a slide that goes on across one": (slide(160, 9) + up(55) + down(60, 118), DRAG),
    "a second finger at the start": (two(10) + down(80), TOO_MANY),
    "a second finger for an instant": (down(40) + two(1) + down(40), TOO_MANY),
    "a second finger at the end": (down(80) + two(10), TOO_MANY),
    "two fingers make no hold": (down(40) + two(10) + down(600), TOO_MANY),
    "a second finger after the hold": (down(400) + two(10), "PRESS HOLD TOO_MANY"),
    "a tap after two fingers": (down(40) + two(40) + up(60) + down(60, 124), f"{TOO_MANY} {TAP}"),
    "a hold that chatters": (down(100) + BOUNCE * 5 + down(100), HOLD),
    "wild first and last samples": (down(1, 150, 60) + down(80) + down(1, 30, 30), TAP),
    "two wild samples at each end": (WILD + down(80) + WILDER, TAP),
    "wild samples around a gap": (down(40) + WILD + up(9) + WILDER + down(40), TAP),
    "wild samples around a gap too short to see": (down(40) + WILD + WILDER + down(400), HOLD),
    "a wild bounce before the press": (WILD + WILDER + up(8) + WILD + down(80), TAP),
    "a brush before the press": (down(2) + up(50) + down(80), TAP),
    "a quick tap that rolls": (slide(60, 6), TAP),
    "a slower tap that rolls further": (slide(150, 10), TAP),
    "a flick of 14 px in 50 ms": (slide(50, 14), DRAG),
    "the same, with its ends lost": (faint(9) + slide(32, 9) + faint(9), MOVED),
    "a short roll whose end is lost": (slide(22, 3) + up(25) + faint(3), MOVED),
    "the same, glimpsed in place at its end": (slide(22, 3) + up(25) + down(3, 103), TAP),
    "the same, glimpsed further on": (slide(22, 3) + up(25) + down(3, 107), MOVED),
    "a flick with a wild glimpse in place": (slide(22, 7) + up(25) + down(3), MOVED),
    "a slide of 9 px in 60 ms": (slide(60, 9), MOVED),
    "four such slides": (
        [step for at in range(4) for step in slide(60, 9, 100 + 9 * at) + up(33)],
        DRAG,
    ),
    "four such slides, too far apart to be one stroke": (
        [step for at in range(4) for step in slide(60, 9, 100 + 17 * at) + up(55)],
        f"{MOVED} {ECHO} {ECHO} {ECHO}",
    ),
    "a roll beyond the slop": (down(140) + down(40, 111), DRAG),
    "a finger that lands moving": (slide(40, 160), DRAG),
    "a drag that comes back": (down(20) + down(20, 130) + down(400), DRAG),
    "a hold that turns into a drag": (down(400) + down(20, 130), "PRESS HOLD DRAG LIFT"),
    "a rest, then a drag that chatters": (down(90) + BOUNCE + up(30) + slide(60, 30, 120), DRAG),
    "a rest that ends elsewhere": (down(90) + BOUNCE + up(30) + down(9, 130), MOVED),
    "a double tap": (down(60) + up(100) + down(60), f"{TAP} {ECHO}"),
    "two taps": (down(60) + up(160) + down(60), f"{TAP} {TAP}"),
    "quick taps on two cells": (down(60) + up(60) + down(60, 124), f"{TAP} {TAP}"),
    "the same, with a bounce between": (down(60) + BOUNCE + up(25) + down(60, 124), f"{TAP} {TAP}"),
    "the same, with a later bounce": (
        down(60) + up(50) + down(8) + up(20) + down(60, 124),
        f"{TAP} {BRUSH} {TAP}",
    ),
    "a tap on another cell, 110 ms after a hold": (
        down(400) + up(110) + down(60, 124),
        f"{HOLD} {TAP}",
    ),
    "a fast run after a refusal": (
        down(300) + [step for x in (124, 148, 124) for step in up(100) + down(65, x)],
        f"{TOO_SLOW} {TAP} {TAP} {TAP}",
    ),
    "a fast run on the refused cell": (
        down(300) + (up(100) + down(65)) * 2,
        f"{TOO_SLOW} {ECHO} {TAP}",
    ),
    "the tail of a hold": (down(400) + up(80) + down(60), f"{HOLD} {ECHO}"),
    "the second tail of a hold": (
        down(400) + up(80) + down(60) + up(50) + down(60),
        f"{HOLD} {ECHO} {ECHO}",
    ),
    "the tail of a drag": (slide(80, 40) + up(60) + down(60, 170), f"{DRAG} {ECHO}"),
    "a tap behind a drag": (slide(80, 40) + up(60) + down(60, 90), f"{DRAG} {TAP}"),
    "a tap after a hold's bounce": (
        down(400) + up(75) + down(10) + up(110) + down(60),
        f"{HOLD} {BRUSH} {TAP}",
    ),
    "a hold after a tap": (down(60) + up(60) + down(400), f"{TAP} {HOLD}"),
    "a tap through a short stall": (stall(45) + down(60), TAP),
    "what may be the end of a flick, after a short stall": (stall(50) + down(22), TOO_LIGHT),
    "what may be the end of a hold, after a long stall": (stall(400) + down(60), TOO_SLOW),
    "the same, when the stall ends in a gap": ([(TOUCHING, 100, 100, 416, 4), *down(60)], TOO_SLOW),
    "the same, when that gap is long": ([(LIFTED, 0, 0, 416, 0), *up(20), *down(60)], TOO_SLOW),
    "a tap well after a stall": ([(LIFTED, 0, 0, 416, 0), *up(60), *down(60)], TAP),
    "a stall does not count towards a hold": (stall(400) + down(340), TOO_SLOW),
    "a hold after a stall": (stall(400) + down(360), HOLD),
    "a finger elsewhere, after a stall in a hold": (
        [*down(400), (TOUCHING, 150, 100, 400, 400), *down(60, 150)],
        HOLD,
    ),
    "a drag that follows a stall in a hold": (
        down(400) + stall(400) + down(9) + down(20, 130),
        "PRESS HOLD DRAG LIFT",
    ),
    "a tap too soon after a new screen": (GUARD + up(390) + down(60, 200), TOO_SOON),
    "a tap after a new screen": (
        down(60) + up(45) + GUARD + up(400) + down(60, 200),
        f"{TAP} {TAP}",
    ),
    "a slow double tap across a new screen": (
        down(60) + up(45) + GUARD + up(500) + down(60),
        f"{TAP} {ECHO}",
    ),
    "a new screen under a landing finger": (down(1) + GUARD + down(600), ""),
    "a new screen under a press": (down(30) + GUARD + down(600), "PRESS"),
    "a new screen under a hold": (down(400) + GUARD + down(60), "PRESS HOLD"),
    "a new screen under a drag": (down(9) + down(20, 130) + GUARD + down(60), "PRESS DRAG"),
    "a tap on what has just opened": (down(30) + OPENED_UNDER_IT + down(30), ECHO),
    "being kept awake is no event": (["keep_awake", *down(60)], TAP),
    "the waking touch": (WAKE + down(600), ""),
    "a tap after the waking touch": (WAKE + down(100) + up(400) + down(60, 200), TAP),
}


def events_of(steps, hold_ms=350, bridge_ms=40):
    """A run of drags counts as one, and a refused stroke ends with its doubt."""
    machine = Gestures(bridge_ms)
    machine.hold_ms = hold_ms
    events = []
    for step in steps + up(bridge_ms + 35):
        code = getattr(machine, step)() if isinstance(step, str) else machine.feed(*step)
        event = EVENTS.get(code)
        assert event != "HOLD" or machine.is_holding()
        if event and (event != "DRAG" or events[-1] != "DRAG"):
            events.append(DOUBTS.get(machine.doubt, event) if event == "LIFT" else event)
    assert not machine.down
    return " ".join(events)


@pytest.mark.parametrize("name", CASES)
def test_a_stroke(name):
    steps, events = CASES[name]
    assert events_of(steps) == events


@pytest.mark.parametrize("hold_ms", [250, 800])
def test_the_doubt_moves_with_the_hold_time(hold_ms):
    lengths = (hold_ms - 85, hold_ms - 75, hold_ms + 5)
    assert [events_of(down(ms), hold_ms) for ms in lengths] == [TAP, TOO_SLOW, HOLD]


@pytest.mark.parametrize("down_ms, wait_ms", [(30, 42), (145, 42), (150, 72), (260, 72)])
def test_only_a_slow_tap_waits_for_the_longer_bridge(down_ms, wait_ms):
    machine = Gestures(40)
    events = [machine.feed(*sample) for sample in down(down_ms) + up(100)]
    assert events.index(gestures.TAP) + 1 == down_ms + wait_ms


def test_the_bridge_can_be_lengthened():
    assert events_of(down(130) + up(70) + down(330), bridge_ms=80) == HOLD


def test_a_clean_press_shows_after_4_ms_where_the_finger_is():
    machine = Gestures(40)
    events = [machine.feed(*sample) for sample in WILD + down(5, 33, 44)]
    assert events == [0] * 6 + [gestures.PRESS]
    assert (machine.start_x, machine.start_y) == (machine.x, machine.y) == (33, 44)


def test_a_shivering_stylus_counts_as_idle():
    machine = Gestures(40)
    for sample in slide(50, 40) + (down(3, 140) + down(3, 142)) * 100:
        machine.feed(*sample)
    assert machine.idle_ms > 550


def test_random_samples_make_only_well_formed_strokes():
    chance = random.Random(1)
    steps = []
    for _ in range(6000):
        ms = chance.choice((1, 2, 5, 25, 90))
        place = chance.choice((100, 104, 140))
        stalled = stall(chance.randrange(500))
        steps += chance.choice([down(ms, place)] * 5 + [up(ms)] * 5 + [faint(ms), stalled])
    events = events_of(steps) + " "
    refusals = "|".join(DOUBTS.values())
    assert re.fullmatch(f"(PRESS (TAP|(HOLD )?(DRAG )?(LIFT|{refusals})) )+", events)
    assert set(events.split()) >= set(EVENTS.values())


def test_the_cases_run_every_statement():
    tree = ast.parse(Path(gestures.__file__).read_text("utf-8"))
    statements = {
        node.lineno
        for function in ast.walk(tree)
        if isinstance(function, ast.FunctionDef)
        for top in function.body[bool(ast.get_docstring(function)) :]
        for node in ast.walk(top)
        if isinstance(node, ast.stmt)
    }

    def trace(frame, event, argument):
        if frame.f_code.co_filename != gestures.__file__:
            return None
        statements.discard(frame.f_lineno)
        return trace

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        for steps, _ in CASES.values():
            events_of(steps)
    finally:
        sys.settrace(earlier)
    assert not statements
