"""`minesweeper emulate`, as a user runs it."""

import os
import signal
import subprocess
import sys
import threading

import pytest
import serial
from PIL import Image

from support.pico import MINESWEEPER, needs_pico


@needs_pico
@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C as a signal")
def test_it_gives_a_screenshot_and_a_port_and_stops_at_ctrl_c(tmp_path):
    command = [*MINESWEEPER, "emulate", "--board", "pico-restouch", "--no-window"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        text=True,
        # A shell makes its background jobs ignore Ctrl-C, and their children inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        watchdog = threading.Timer(600, process.kill)  # a hang must fail, not stall the suite
        watchdog.start()
        try:
            url = process.stdout.readline().split()[-1]
            for line in process.stdout:
                assert "Traceback" not in line and not line.startswith("MicroPython v")
                if line.startswith("Saved"):
                    break
            with Image.open(tmp_path / "emulated-pico.png") as picture:
                assert picture.size == (320, 240) and len(picture.getcolors(1 << 16)) > 2
            mpremote = [sys.executable, "-m", "mpremote", "connect", url]
            assert b"rp2040" in subprocess.check_output([*mpremote, "cat", "minesweeper/build.txt"])
            if sys.platform == "linux":
                with serial.Serial(url, timeout=60) as line:
                    assert line.fd  # which `mpremote repl` needs
                    line.write(b"\x026 * 7\r")
                    assert line.read_until(b"42\r\n").endswith(b"42\r\n")
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 0
        finally:
            watchdog.cancel()
            process.kill()
