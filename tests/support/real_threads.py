"""Gives the ESP32's sender a real thread, under CPython or unix MicroPython.

Pixels then take real time and no virtual time, so a game goes the same way however the threads
fall, and only the game's thread moves the clock.
"""

import _thread
from time import sleep

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.fakes.machine import raw_bytes

_MOMENT_S = 0.00005
_MOST_YIELDS = 100_000  # in a row: the game has hung


class RealThreads:
    """`on_the_wire` is called in the middle of each write, on the thread that makes it."""

    def __init__(self):
        self.on_the_wire = lambda: None
        self.clock = None
        self.writes = self.threaded_writes = self.started = self.ended = 0
        self._game_thread = _thread.get_ident()
        self._yields = 0
        self.patches = {
            "minesweeper.hw.link": self._patch_link,
            "minesweeper.hw.sender": self._patch_sender,
        }

    def write(self, buffer):
        port = self._port
        if port.bus.busy:
            raise ChipFault("two writes were on the wire at once")
        port.bus.busy = True
        try:
            data = raw_bytes(buffer)
            self.on_the_wire()
            sleep(4 * _MOMENT_S)
            if raw_bytes(buffer) != data:
                raise ChipFault("a strip changed while it was on the wire")
            port.deliver(data)
        finally:
            port.bus.busy = False
        self.writes += 1
        self.threaded_writes += _thread.get_ident() != self._game_thread
        self._yields = 0

    def all_have_ended(self):
        for _ in range(_MOST_YIELDS):
            if self.ended == self.started:
                return True
            sleep(_MOMENT_S)
        return False

    def _patch_link(self, module):
        usual = module.BlockingLink

        def on_this_wire(spi):
            self._port = spi._port
            self.clock = self._port.board.clock
            return usual(self)

        module.BlockingLink = on_this_wire

    def _patch_sender(self, module):
        module.allocate_lock = _thread.allocate_lock
        module.start_new_thread = self._start
        module.sleep_ms = self._yield

    def _start(self, function, arguments):
        def run():
            function(*arguments)
            self.ended += 1

        self.started += 1
        _thread.start_new_thread(run, ())

    def _yield(self, ms):
        self._yields += 1
        if self._yields > _MOST_YIELDS:
            raise ChipFault("the game waited for a write that never came")
        sleep(_MOMENT_S)
        self.clock.advance(0)  # which lets Ctrl-C in
