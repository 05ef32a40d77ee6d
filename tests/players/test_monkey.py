"""A monkey: on the simulator for faults, and on two real MicroPythons for the heap as well."""

from collections import Counter
from functools import cache

import pytest

from minesweeper.app.groups import WHEN_IDLE, modules_loaded
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.fakes.interpreter import PACKAGE
from minesweeper_sim.simulator import Simulator
from support import micropython, monkey, pico_monkey, soak
from support.pico import needs_pico
from support.screen_graph import SCREENS, TRANSITIONS
from support.touch_script import report

pytestmark = pytest.mark.soak

# A stale pointer can keep a whole screen alive for a while. The quick run finds a leak of 64
# bytes a touch, and the long one a leak of 3.
HEAP_SLACK = 4096
QUICK_HEAP_RUN = (120, 20)


@pytest.mark.parametrize("half", [0, 1])
def test_a_monkey_breaks_nothing(half):
    episodes, touches = soak.scale((4, 150), (200, 500))
    tally = Counter()
    for seed in range(half, episodes, 2):
        referee = monkey.episode(seed, touches).referee
        assert set(referee.transitions) <= TRANSITIONS
        tally += referee.tally
    print(dict(tally))
    assert tally["pictures"] > tally["touches"] * 0.9
    assert tally["wraps of ticks_ms"] and tally["power cuts"]
    if soak.LONG:
        assert tally["sleeps"] and tally["touches upside down"] and tally["power cuts in a write"]
        assert tally["touches in portrait"]
        assert all(tally["touches on " + name] for name in SCREENS - {"crash"})


@cache
def uninterrupted(board, touches, round_length):
    """A power cut would hide a leak. Nothing loads ahead, as in the replay."""
    patches = {"minesweeper.app.loading": lambda loading: setattr(loading, "to_load_ahead", list)}
    return monkey.episode(
        5, touches, power_cuts=False, board=board, round_length=round_length, patches=patches
    )


def heap_readings(recorder, folder, prelude=""):
    """Repeat the monkey's script on unix MicroPython, which must end in the same position."""
    script = folder / "monkey.touch"
    script.write_text(recorder.script)
    _, board, config, *_ = recorder.steps[0]
    new = Simulator(board, config)
    modules = [f"ui.screens.{path.stem}" for path in (PACKAGE / "ui/screens").glob("[a-z]*.py")]
    arguments = (
        str(script),
        dict(new.profile),
        new.flash.files,
        [*modules, *modules_loaded(WHEN_IDLE)],
    )
    program = folder / "replay.py"
    program.write_text(f"{prelude}\nfrom support.heap_replay import main\nmain(*{arguments!r})")
    lines = [
        line.split() for line in micropython.run(program, heap="64M", timeout=3000).split("\n")
    ]
    faces = sum(at * face for at, face in enumerate(recorder.referee.shell.session.game.faces))
    assert ["faces", str(faces)] in lines, lines[-30:]
    return [int(words[1]) for words in lines if words[:1] == ["heap"]]


def growth(readings):
    """The collector is conservative, so one reading can be high, but never low."""
    third = max(1, len(readings) // 3)
    return min(readings[-third:]) - min(readings[:third])


@pytest.mark.parametrize("board", soak.scale(["pico-restouch"], ["pico-restouch", "esp32-cyd"]))
def test_the_heap_does_not_grow_on_micropython(board, tmp_path):
    readings = heap_readings(
        uninterrupted(board, *soak.scale(QUICK_HEAP_RUN, (3000, 50))), tmp_path
    )
    print(readings)
    assert growth(readings) < HEAP_SLACK, f"the script is in {tmp_path}"


LEAK = """
from minesweeper.ui.gestures import PRESS, Gestures
feed = Gestures.feed
def leaky(self, *sample):
    event = feed(self, *sample)
    if event == PRESS:
        self.leak = (getattr(self, "leak", None),) * 6  # 64 bytes
    return event
Gestures.feed = leaky
"""


def test_a_planted_leak_is_caught(tmp_path):
    recorder = uninterrupted("pico-restouch", *QUICK_HEAP_RUN)
    assert growth(heap_readings(recorder, tmp_path, LEAK)) >= HEAP_SLACK


@needs_pico
@pytest.mark.soak_only
def test_a_monkey_breaks_nothing_on_the_emulated_pico():
    steps = pico_monkey.blind_steps("pico-restouch", 2, 6, 8)
    try:
        heaps, screens = pico_monkey.follow(steps)
        print(heaps, screens)
        # MicroPython keeps the names in each screen that it meets, so the start does not count.
        assert heaps[-1] - heaps[(len(heaps) - 1) // 2] < 2048
        assert len(screens) > 1
    except (Exception, ChipFault) as error:
        report(error, steps, "support.pico_monkey")
        raise
