"""The gesture filter on its own: a sample every millisecond in, events out."""

import ast
import random
import sys
from pathlib import Path

import pytest

from minesweeper.ui import gestures
from minesweeper.ui.gestures import Gestures

EVENTS = {getattr(gestures, name): name for name in ("PRESS", "HOLD", "DRAG", "TAP", "LIFT")}
STATES = {
    getattr(gestures, "_" + name.upper()): name
    for name in ("idle", "landing", "pressed", "held", "dragging", "ignored")
}
# Each is a state, the next state, and the event between them.
TRANSITIONS = {
    ("idle", "idle", ""),
    ("idle", "landing", ""),
    ("idle", "ignored", ""),
    ("landing", "landing", ""),
    ("landing", "pressed", "PRESS"),
    ("landing", "idle", ""),
    ("landing", "ignored", ""),
    ("pressed", "pressed", ""),
    ("pressed", "held", "HOLD"),
    ("pressed", "dragging", "DRAG"),
    ("pressed", "idle", "TAP"),
    ("pressed", "idle", "LIFT"),
    ("pressed", "ignored", ""),
    ("held", "held", ""),
    ("held", "dragging", "DRAG"),
    ("held", "idle", "LIFT"),
    ("held", "ignored", ""),
    ("dragging", "dragging", ""),
    ("dragging", "dragging", "DRAG"),
    ("dragging", "idle", "LIFT"),
    ("dragging", "ignored", ""),
    ("ignored", "ignored", ""),
    ("ignored", "idle", ""),
}


def down(ms, x=100, y=100):
    return [(2, x, y, 1, 1)] * ms


def up(ms):
    return [(0, 0, 0, 1, 1)] * ms


def faint(ms):
    return [(1, 0, 0, 1, 1)] * ms


def stall(ms):
    """The finger is first seen after this long without a look."""
    return [(2, 100, 100, ms, ms)]


GUARD = ["guard"]
WAKE = ["ignore_finger"]
WILD = down(2, 150, 60)
WILDER = down(2, 40, 130)
SLIDE = [sample for step in range(20) for sample in down(1, 100 + 5 * step)]

TAP = "PRESS TAP"
NO_TAP = "PRESS LIFT"
HOLD = "PRESS HOLD LIFT"
DRAG = "PRESS DRAG LIFT"

CASES = {
    "nothing": (up(50), ""),
    "a tap": (down(80), TAP),
    "a brush": (down(2), ""),
    "too light to place": (faint(500), ""),
    "the longest touch that is too short": (down(19), NO_TAP),
    "the shortest tap": (down(20), TAP),
    "the longest tap": (down(268), TAP),
    "the shortest doubt": (down(269), NO_TAP),
    "the longest doubt": (down(350), NO_TAP),
    "the shortest hold": (down(351), HOLD),
    "a hold fires once": (down(2000), HOLD),
    "a hold that goes faint": (down(50) + faint(400), HOLD),
    "the longest gap that is bridged": (down(100) + up(21) + down(300), HOLD),
    "the shortest gap that is not": (down(100) + up(22) + down(100), f"{TAP} {NO_TAP}"),
    "wild first and last samples": (down(1, 150, 60) + down(80) + down(1, 30, 30), TAP),
    "two wild samples at each end": (WILD + down(80) + WILDER, TAP),
    "wild samples around a gap": (down(40) + WILD + up(9) + WILDER + down(40), TAP),
    "wild samples around a gap too short to see": (down(40) + WILD + WILDER + down(400), HOLD),
    "a wild bounce before the press": (WILD + WILDER + up(8) + WILD + down(80), TAP),
    "a bounce with no gap seen": ((WILD + WILDER) * 2 + down(80), TAP),
    "a brush before the press": (down(2) + up(30) + down(80), TAP),
    "a roll within the slop": (down(40) + down(40, 110), TAP),
    "a roll beyond it": (down(40) + down(40, 111), DRAG),
    "a drag that comes back": (down(20) + down(20, 130) + down(400), DRAG),
    "a hold that turns into a drag": (down(400) + down(20, 130), "PRESS HOLD DRAG LIFT"),
    "a double tap": (down(60) + up(100) + down(60), f"{TAP} {NO_TAP}"),
    "two taps": (down(60) + up(160) + down(60), f"{TAP} {TAP}"),
    "the tail of a hold": (down(400) + up(40) + down(60), f"{HOLD} {NO_TAP}"),
    "a tap after a hold's bounce": (
        down(400) + up(50) + down(10) + up(110) + down(60),
        f"{HOLD} {NO_TAP} {TAP}",
    ),
    "a double tap with a bounce between": (
        down(60) + up(40) + down(10) + up(60) + down(60),
        f"{TAP} {NO_TAP} {NO_TAP}",
    ),
    "a hold after a tap": (down(60) + up(60) + down(400), f"{TAP} {HOLD}"),
    "a tap through a short stall": (stall(45) + down(60), TAP),
    "what may be the end of a hold, after a long stall": (stall(400) + down(60), NO_TAP),
    "the same, when the stall ends in a gap": ([(2, 100, 100, 416, 4), *down(60)], NO_TAP),
    "a stall does not count towards a hold": (stall(400) + down(340), NO_TAP),
    "a hold after a stall": (stall(400) + down(360), HOLD),
    "a tap too soon after a new screen": (GUARD + up(390) + down(60), NO_TAP),
    "a tap after a new screen": (GUARD + up(400) + down(60), TAP),
    "a new screen under a landing finger": (down(1) + GUARD + down(600), ""),
    "a new screen under a press": (down(30) + GUARD + down(600), "PRESS"),
    "a new screen under a hold": (down(400) + GUARD + down(60), "PRESS HOLD"),
    "a new screen under a drag": (down(9) + down(20, 130) + GUARD + down(60), "PRESS DRAG"),
    "the waking touch": (WAKE + down(600), ""),
    "a tap after the waking touch": (WAKE + down(100) + up(400) + down(60), TAP),
}

ELSEWHERE = {
    "quick taps on two cells": (down(60) + up(60) + down(60, 124), f"{TAP} {TAP}"),
    "the tail of a drag": (down(9) + down(30, 130) + up(40) + down(60, 170), f"{DRAG} {NO_TAP}"),
    "a finger that lands moving": (SLIDE + down(20, 200), DRAG),
}


class Run:
    def __init__(self, steps, hold_ms=350):
        self.gestures = machine = Gestures()
        machine.hold_ms = hold_ms
        self.transitions = set()
        events = []
        for step in steps + up(30):
            before = machine._state
            code = getattr(machine, step)() if isinstance(step, str) else machine.feed(*step)
            event = EVENTS.get(code, "")
            self.transitions.add((STATES[before], STATES[machine._state], event))
            if event and (event != "DRAG" or events[-1] != "DRAG"):
                events.append(event)
        self.events = " ".join(events)


@pytest.mark.parametrize("name", CASES)
def test_a_stroke_at_one_place(name):
    steps, events = CASES[name]
    run = Run(steps)
    assert run.events == events
    assert not run.gestures.down
    if events:
        assert (run.gestures.start_x, run.gestures.start_y) == (100, 100)


@pytest.mark.parametrize("name", ELSEWHERE)
def test_a_stroke_that_ends_elsewhere(name):
    steps, events = ELSEWHERE[name]
    run = Run(steps)
    assert run.events == events
    assert (run.gestures.x, run.gestures.y) == steps[-1][1:3]


@pytest.mark.parametrize("hold_ms", [250, 800])
def test_the_doubt_moves_with_the_hold_time(hold_ms):
    lengths = (hold_ms - 85, hold_ms - 75, hold_ms + 5)
    assert [Run(down(ms), hold_ms).events for ms in lengths] == [TAP, NO_TAP, HOLD]


def test_a_clean_press_shows_at_the_third_sample():
    machine = Gestures()
    assert [machine.feed(*sample) for sample in down(3)] == [0, 0, gestures.PRESS]


def test_the_cases_make_every_transition():
    made = set().union(*(Run(steps).transitions for steps, _ in CASES.values()))
    assert made == TRANSITIONS


def test_random_samples_find_no_other_transition():
    chance = random.Random(1)
    steps = []
    for _ in range(4000):
        ms = chance.choice((1, 2, 5, 25, 90))
        place = chance.choice((100, 104, 140))
        stalled = stall(chance.randrange(500))
        steps += chance.choice([down(ms, place)] * 6 + [up(ms)] * 3 + [faint(ms), stalled])
        steps += chance.choice([[]] * 30 + [GUARD, WAKE])
    assert Run(steps).transitions == TRANSITIONS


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
        for steps, _ in (CASES | ELSEWHERE).values():
            Run(steps)
    finally:
        sys.settrace(earlier)
    assert not statements
