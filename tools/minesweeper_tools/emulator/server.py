"""Offers an emulated Pico's serial port to mpremote: a loopback socket, and on Linux a device."""

import select
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress

from minesweeper_tools.emulator.pico import EmulatedPico

_SLICE_MS = 1
_LONGEST_CATCH_UP_SECONDS = 0.05


class SerialServer:
    """Serves one client at a time, as a real port does."""

    def __init__(self, pico: EmulatedPico, on_unheard: Callable[[bytes], object] = len) -> None:
        """`on_unheard` is given what the board prints while no client is connected."""
        self._pico = pico
        self._on_unheard = on_unheard
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._client: socket.socket | None = None
        self._forwarded = len(pico.received)
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self.device = None
        if sys.platform == "linux":
            from minesweeper_tools.emulator.pseudo_terminal import PseudoTerminal

            self.device = PseudoTerminal()

    def serve_until(self, done: Callable[[], object]) -> None:
        """Runs the board. Its sleep costs nothing, so it is held back to the wall clock."""
        due = time.monotonic()
        while not done():
            self._pico.run(_SLICE_MS)
            self._forward_output()
            now = time.monotonic()
            due = max(due + _SLICE_MS / 1000, now - _LONGEST_CATCH_UP_SECONDS)
            self._wait_for_input(max(0, due - now))

    def hang_up(self) -> None:
        if self._client:
            self._client.close()
            self._client = None

    def close(self) -> None:
        self.hang_up()
        self._listener.close()
        if self.device:
            self.device.close()

    def _forward_output(self) -> None:
        output = bytes(self._pico.received[self._forwarded :])
        self._forwarded += len(output)
        if output and self._client:
            with suppress(OSError):  # the next read finds that the client has gone
                self._client.sendall(output)
        elif output and self.device and self.device.in_use:
            self.device.write(output)
        elif output:
            self._on_unheard(output)

    def _wait_for_input(self, seconds: float) -> None:
        if self.device and not self._client and (typed := self.device.read()):
            self._pico.type(typed)
            return
        sockets = [self._listener, self._client] if self._client else [self._listener]
        readable, _, _ = select.select(sockets, [], [], seconds)
        if self._client and self._client in readable:
            data = b""
            with suppress(OSError):
                data = self._client.recv(4096)
            if data:
                self._pico.type(data)
            else:
                self.hang_up()
        elif readable:
            newcomer, _ = self._listener.accept()
            if self._client:
                newcomer.close()
            else:
                newcomer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._client = newcomer
