"""A blind monkey on the emulated Pico, which runs the shipped files. To repeat a failure:

PYTHONPATH=tests python -m support.pico_monkey FILE
"""

import random
import sys
from pathlib import Path

from minesweeper.core import invariants
from minesweeper_tools.bench.finger import expert_under_way, files_with_saves, switched_on
from minesweeper_tools.build.board_code import script
from support.touch_script import steps_of

# The loop is left between two turns, so that the board can be asked questions and then carry on.
_START = """
import gc, time
from minesweeper.app import loading
loading.load_for_good()
from minesweeper.app import start
from minesweeper.hw.hardware import Hardware
config, _ = start.read_config()
app = start.assemble(Hardware(config), config, [], bytearray)
shell = app.shell
screens = set()
class Over(Exception):
    pass
def turn(elapsed, unseen):
    screens.add(shell.screen.name)
    if time.ticks_diff(end, time.ticks_ms()) < 0:
        raise Over
    type(app).turn(app, elapsed, unseen)
def play(ms):
    global end
    end = time.ticks_add(time.ticks_ms(), ms)
    try:
        app.run()
    except Over:
        pass
def heap():
    shell.storage.settings.no_guess = False
    shell.session.new(30, 16, 99)
    shell.stage.open("board")
    app.change_screen()
    loading.let_go()
    print(gc.mem_alloc())
app.turn = turn
play(1)
"""
_REPAINT = "shell.stage.canvas.damage(0, 0, 320, 240); shell.stage.canvas.flush()"


def blind_steps(board, seed, rounds, touches):
    chance = random.Random(seed)
    steps = [("board", board)]
    for _ in range(rounds):
        steps.append(("run", 450))  # a new screen ignores taps for a while
        for _ in range(touches):
            left, top = chance.choice(((0, 0), (0, 0), (240, 160)))  # the keys to other screens
            x, y = chance.randrange(left, 320), chance.randrange(top, 240)
            steps += [("press", x, y), ("run", chance.randint(30, 60))]
            kind = chance.random()
            if kind < 0.1:
                steps += [("press", chance.randrange(320), chance.randrange(240)), ("run", 40)]
            elif kind < 0.2:
                steps.append(("run", 340))
            steps += [("release",), ("run", chance.choice((200, 700, 700, 1300)))]
        steps += [("expect", "sound"), ("expect", "heap")]
    return steps


def follow(steps):
    """Returns the heap at each `expect "heap"`, in a new expert game, and the screens seen."""
    (_, board), *steps = steps
    files = files_with_saves(expert_under_way(board), board)
    del files["main.py"]
    pico = switched_on(board, files)
    pico.exec(script(_START), 20_000)
    heaps, ms = [], 0
    for verb, *arguments in steps:
        if verb == "run":
            ms += arguments[0]
        elif verb != "expect":
            getattr(pico.touch, verb)(*arguments, pico.now_us + (50 + ms) * 1000)
        elif arguments == ["heap"]:
            heaps.append(int(pico.exec("heap()")))
        else:
            pico.exec(f"play({ms + 100})", ms + 10_000)  # an exception there is raised here
            ms = 0
            _check_picture_and_game(pico)
    screens = pico.exec("print(*screens)").split()
    return heaps, screens


def _check_picture_and_game(pico):
    drawn = pico.panel.picture()
    pico.exec(script(_REPAINT))
    if pico.panel.picture() != drawn:
        raise AssertionError("the screen differs from a fresh repaint")
    if broken := invariants.broken_invariant(_Snapshot(pico)):
        raise AssertionError("the game is inconsistent: " + broken)


class _Snapshot:
    """As much of the board's game as the invariants read."""

    def __init__(self, pico):
        names = ["width", "height", "mines", "has_mines", "state", "opened", "flags", "elapsed_ms"]
        fields = ", ".join(f"shell.session.game.{name}" for name in names)
        numbers = pico.exec(script(f"print(*map(int, ({fields})))")).split()
        vars(self).update(zip(names, map(int, numbers), strict=True))
        grids = pico.exec(
            script(
                "game = shell.session.game\n"
                "for cell in range(1024): print(game.faces[cell], int(game.is_mine(cell)))"
            )
        ).split()
        self.faces, self._mines = (bytes(map(int, grids[first::2])) for first in (0, 1))

    def is_mine(self, cell):
        return bool(self._mines[cell])


if __name__ == "__main__":
    print("Heaps and screens:", *follow(steps_of(Path(sys.argv[1]).read_text())))
