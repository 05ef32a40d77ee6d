"""Run `minesweeper play --terminal` on a real pty, and watch it through a terminal emulator.

The game's clock stands still until a test moves it, so a busy machine changes no result.
"""

import os
import select
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyte
import pytest

termios = pytest.importorskip("termios", reason="there is no pty on Windows")
fcntl = pytest.importorskip("fcntl")

LEFT, MIDDLE, RIGHT, WHEEL_DOWN = 0, 1, 2, 65

_PATIENCE_SECONDS = 120  # only so that a game that hangs cannot hang the tests
_ENVIRONMENT = {
    "TERM": "xterm-256color",
    "LANG": "C.UTF-8",
    "PYTHONPATH": os.environ.get("PYTHONPATH", ""),  # so that the game is the one under test
}
_LAUNCHER = """
import fcntl, pathlib, signal, sys, termios, time, types
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits it ignored
from minesweeper_terminal import app, pointer, stage
seconds = lambda: pathlib.Path({clock!r}).stat().st_size
app.time = pointer.time = stage.time = types.SimpleNamespace(
    monotonic=seconds, monotonic_ns=lambda: seconds() * 10**9, perf_counter=time.perf_counter
)
{prelude}
from minesweeper_tools.cli import main
sys.exit(main())
"""


class Terminal:
    def __init__(self, *arguments, size=(80, 24), env=(), prelude="", answers=True, home=None):
        """Without a `home` it has an empty one of its own, and never the real one."""
        self._own_home = tempfile.TemporaryDirectory()
        home = str(home or self._own_home.name)
        self._clock = Path(self._own_home.name, "clock")  # a byte for each second
        self._clock.touch()
        self._master, self._slave = os.openpty()
        self.screen = pyte.Screen(*size)
        env = dict(env)
        if answers:
            env["BLESSED_QUERY_TIMEOUT_SECONDS"] = str(_PATIENCE_SECONDS)  # so none comes late
            self.screen.write_process_input = self.send  # to queries, as most terminals do
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
        self._settings = termios.tcgetattr(self._slave)
        launcher = _LAUNCHER.format(prelude=prelude, clock=str(self._clock))
        self.process = subprocess.Popen(
            [sys.executable, "-c", launcher, "play", "--terminal", *map(str, arguments)],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env={**_ENVIRONMENT, "HOME": home, **env},
            start_new_session=True,
        )

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
        os.close(self._slave)
        self._own_home.cleanup()

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def send(self, keys):
        data = keys.encode() if isinstance(keys, str) else keys
        while data:
            data = data[os.write(self._master, data) :]

    def advance(self, seconds):
        with self._clock.open("ab") as clock:
            clock.write(bytes(seconds))

    def mouse(self, button, column, row, actions="Mm"):
        """M presses and m releases. The buttons are 0 left, 1 middle, 2 right, 64 and 65 wheel."""
        self.send("".join(f"\x1b[<{button};{column + 1};{row + 1}{action}" for action in actions))

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def wait_for(self, wanted):
        """Read until the screen holds this text, or this function returns something true."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            self._read()
            if wanted() if callable(wanted) else wanted in self.text:
                return
            assert time.monotonic() < deadline, f"waited for {wanted!r}, and saw:\n{self.text}"

    def wait_for_exit(self):
        self.wait_for(lambda: self.process.poll() is not None)
        self._read()
        return self.process.returncode

    def assert_restored(self):
        assert termios.tcgetattr(self._master) == self._settings
        assert not self.screen.cursor.hidden
        assert self.output.rindex(b"\x1b[?1049l") > self.output.rindex(b"\x1b[?1049h")
        assert not self.private_modes() & {1000, 1006, 2004}

    def private_modes(self):
        return {mode >> 5 for mode in self.screen.mode}

    def _read(self):
        while select.select([self._master], [], [], 0.02)[0]:
            data = os.read(self._master, 65536)
            self.output += data
            self._stream.feed(data)


def place(x, y, width=8):
    return 40 - width + 2 * x, 2 + y


def board(terminal, width=8, height=6):
    left = place(0, 0, width)[0]
    return [row[left : left + 2 * width : 2] for row in terminal.screen.display[2 : 2 + height]]


def look(terminal, x, y):
    column, row = place(x, y)
    return terminal.screen.buffer[row][column]


def wait_for_cell(terminal, x, y, glyph):
    terminal.wait_for(lambda: look(terminal, x, y).data == glyph)


def go_to(x, y):
    return "h" * 8 + "k" * 6 + "l" * x + "j" * y
