"""Runs on unix MicroPython: follows a touch script with no power cut in it, and reads the heap.

A reading is printed at each `expect "face"`, where the monkey has just dug in a new beginner game.
"""

import builtins
import gc
import json
import sys

from minesweeper_sim.chips.noise import Noise
from minesweeper_sim.chips.rig import Rig
from minesweeper_sim.fakes.board import Board
from minesweeper_sim.fakes.clock import Clock
from minesweeper_sim.fakes.flash import Flash
from minesweeper_sim.fakes.runtime import modules_for


def main(script_path, profile, files, modules):
    script = open(script_path)  # noqa: SIM115 (it is read a line at a time until the exit)
    _, (_, _, seed, ticks_start) = _parse(script.readline())
    clock, flash = Clock(), Flash()
    rig = Rig(profile, clock.read, None, seed)
    board = Board(rig, clock, ticks_start=ticks_start)
    for path, data in files.items():
        flash.put(path, data)
    fakes = modules_for(board, flash, Noise(seed), print, sys.modules)
    sys.modules.update(fakes)
    builtins.open = fakes["os"].open
    from minesweeper.app import loading

    loading.load_for_good()
    from minesweeper.app import start

    for name in modules:  # MicroPython keeps every name that it has met, so let it meet them all
        loading.load(name)
    _let_go(loading)
    loading.to_load_ahead = list  # or each unloading here would add chores, and shift the timing

    script_us = 0  # from power-on: the loading above has taken some of the first step's time

    def follow():
        nonlocal script_us
        while line := script.readline():
            verb, arguments = _parse(line)
            if verb == "run":
                script_us += round(arguments[0] * 1000)
                clock.call_at(script_us, follow)
                return
            if verb == "set":
                setattr(flash if arguments[0] == "flash" else rig.touch, *arguments[1:])
            elif verb in ("press", "release", "gap"):
                getattr(rig.touch, verb)(*arguments)
            elif arguments[:1] == ["face"]:
                board.speaker.clear()  # the fake's own history
                _let_go(loading)
                print("heap", gc.mem_alloc() - _held_by(flash))
        print("faces", sum(at * face for at, face in enumerate(start.app.shell.session.game.faces)))
        sys.exit()

    follow()
    open("minesweeper/build.txt").close()  # as main.py does: a deal is seeded from the time
    start.run()


def _let_go(loading):
    """The firmware's own `gc` is a fake, which frees nothing and takes virtual time."""
    loading.forget_screens()
    loading._unload()
    gc.collect()


def _held_by(flash):
    """Each game adds a file to the fake flash, which is on the heap here: four objects and data."""
    return sum(len(data) + 4 * 32 for data in flash.files.values())


def _parse(line):
    verb, rest = line.split(" ", 1)
    return verb, json.loads("[" + rest + "]")
