"""A simulator that writes down all that is done to it, so that any failure can be repeated.

A touch script has one step a line: a verb, then its arguments in JSON. To repeat one:

    PYTHONPATH=tests python -m support.touch_script FILE [SCREENSHOT.png]
"""

import json
import sys
import tempfile
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.film import Finger
from minesweeper_sim.simulator import Simulator
from support.referee import Referee


class Recorder(Simulator):
    """Runs are watched by `referee`, and raise whatever it finds."""

    def __init__(self, board, config="", seed=1, ticks_start=0, patches=None):
        super().__init__(board, config, seed=seed, ticks_start=ticks_start, patches=patches)
        self.steps = [("board", board, config, seed, ticks_start)]
        self.referee = Referee(self)
        for verb in ("press", "release", "gap"):
            setattr(self.touch, verb, partial(self._finger, verb))

    def _finger(self, verb, *arguments):
        self.steps.append((verb, *arguments))
        getattr(Finger, verb)(self.touch, *arguments)

    def power_on(self):
        self.steps.append(("on",))
        super().power_on()

    def run(self, ms):
        self.steps.append(("run", ms))
        super().run(ms)
        self.referee.attach()
        self.referee.raise_any_fault()

    def set(self, part, name, value):
        """Change the "touch" chip or the "flash"."""
        self.steps.append(("set", part, name, value))
        setattr(getattr(self, part), name, value)

    def set_config(self, text):
        self.steps.append(("set_config", text))
        self.flash.put("/config.txt", text.encode())

    def expect(self, what, *arguments):
        """Call one of the referee's `expect_` methods."""
        self.steps.append(("expect", what, *arguments))
        getattr(self.referee, "expect_" + what)(*arguments)

    def follow(self, verb, *arguments):
        if verb in ("press", "release", "gap"):
            self._finger(verb, *arguments)
        else:
            getattr(self, "power_on" if verb == "on" else verb)(*arguments)

    @property
    def script(self):
        return as_script(self.steps)


def as_script(steps):
    return "".join(f"{verb} {json.dumps(rest)[1:-1]}\n" for verb, *rest in steps)


def steps_of(script):
    lines = (line.partition(" ") for line in script.splitlines() if line.strip())
    return [(verb, *json.loads(f"[{rest}]")) for verb, _, rest in lines]


def report(error, steps, player="support.touch_script"):
    """Print the script that led to an error, and keep it in a file."""
    with tempfile.NamedTemporaryFile("w", suffix=".touch", delete=False) as file:
        file.write(as_script(steps))
    print(as_script(steps))
    error.script_path = Path(file.name)
    error.add_note(f"To repeat: PYTHONPATH=tests python -m {player} {file.name}")


@contextmanager
def recording(*arguments, **options):
    """Gives a Recorder. If anything fails, its script is printed, and kept in a file."""
    recorder = Recorder(*arguments, **options)
    try:
        yield recorder
    except (Exception, ChipFault) as error:
        report(error, recorder.steps)
        raise
    finally:
        recorder.power_cut()


def replay(script, patches=None, screenshot=None):
    (_, *board), *steps = steps_of(script)
    recorder = Recorder(*board, patches=patches)
    try:
        for step in steps:
            recorder.follow(*step)
    finally:
        if screenshot:
            recorder.screenshot(screenshot)
    return recorder


if __name__ == "__main__":
    replay(Path(sys.argv[1]).read_text(), screenshot=sys.argv[2] if sys.argv[2:] else None)
    print("The script ran to its end with no fault.")
