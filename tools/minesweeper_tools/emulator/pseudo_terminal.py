"""A serial device for the emulated Pico, on Linux. `mpremote repl` cannot use a socket."""

import os
import select
import tty
from contextlib import suppress


class PseudoTerminal:
    def __init__(self) -> None:
        self._master, device = os.openpty()
        tty.setraw(device)
        self.path = os.ttyname(device)
        os.close(device)  # so that a hang-up means that no client has it open
        os.set_blocking(self._master, False)
        self._poller = select.poll()
        self._poller.register(self._master, select.POLLHUP)

    @property
    def in_use(self) -> bool:
        return not self._poller.poll(0)

    def read(self) -> bytes:
        with suppress(OSError):
            return os.read(self._master, 4096)
        return b""

    def write(self, data: bytes) -> None:
        with suppress(OSError):  # as on a real port, what nobody reads is lost
            os.write(self._master, data)

    def close(self) -> None:
        os.close(self._master)
