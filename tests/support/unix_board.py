"""Runs on unix MicroPython: fake chips for main.py, and a way to lock the heap around them."""

import builtins
import sys

import micropython

from minesweeper_sim.chips.noise import Noise
from minesweeper_sim.chips.rig import Rig
from minesweeper_sim.fakes import machine, rp2
from minesweeper_sim.fakes.board import Board
from minesweeper_sim.fakes.clock import Clock, Time
from minesweeper_sim.fakes.flash import Flash
from minesweeper_sim.fakes.runtime import modules_for

_ABSENT = object()
_locked = [False]


def install(profile, files):
    """Returns the clock and the touch chip."""
    clock, flash = Clock(), Flash()
    rig = Rig(profile, clock.read)
    for path, data in files.items():
        flash.put(path, data)
    fakes = modules_for(Board(rig, clock), flash, Noise(1), print, sys.modules)
    sys.modules.update(fakes)
    builtins.open = fakes["os"].open
    return clock, rig.touch


def queue_strokes(touch, strokes, at_us):
    """Returns the time at which the last has ended."""
    for points, down_ms, rest_ms in strokes:
        for x, y in points:
            touch.press(x, y, at_us)
            at_us += round(1000 * down_ms / len(points))
        touch.release(at_us)
        at_us += round(1000 * rest_ms)
    return at_us


def set_lock(locked):
    """Returns whether it was locked before."""
    before = _locked[0]
    _locked[0] = locked
    if locked != before:
        (micropython.heap_lock if locked else micropython.heap_unlock)()
    return before


def exempt(method):
    """`*args`, `**kwargs` and a closure would all allocate before the heap could be unlocked."""

    def call(self, first=_ABSENT, second=_ABSENT, *, baudrate=None, polarity=0, phase=0, _m=method):
        was_locked = set_lock(False)
        try:
            arguments = [each for each in (first, second) if each is not _ABSENT]
            if baudrate:
                return _m(self, baudrate=baudrate, polarity=polarity, phase=phase)
            return _m(self, *arguments)
        finally:
            set_lock(was_locked)

    return call


def exempt_the_fakes():
    """They stand for code in C, which allocates nothing."""
    for owner, names in (
        (machine.Pin, "__call__ value"),
        (machine.SPI, "init write write_readinto"),
        (machine.I2C, "writeto readfrom_into"),
        (machine.PWM, "freq duty_u16"),
        (rp2.DMA, "active"),
        (Time, "ticks_ms ticks_us sleep_ms sleep_us"),
    ):
        for name in names.split():
            setattr(owner, name, exempt(getattr(owner, name)))
    for name in ("read", "count"):
        usual = getattr(rp2.DMA, name)
        # A property does not give up its setter, so the old one stays under another name.
        setattr(rp2.DMA, "usual_" + name, usual)
        setter = exempt(lambda dma, value, name="usual_" + name: setattr(dma, name, value))
        setattr(rp2.DMA, name, usual.setter(setter))
