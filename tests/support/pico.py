"""For tests on the emulated Pico."""

import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from minesweeper_tools.emulator import EmulatedPico
from minesweeper_tools.emulator.server import SerialServer
from minesweeper_tools.image import stock_image

needs_pico = pytest.mark.skipif(
    not stock_image.path().is_file(),
    reason="the Pico's MicroPython image is absent: set MICROPYTHON_UF2, "
    "or run `minesweeper image --board pico-ili9341 --download` once",
)

MINESWEEPER = (sys.executable, "-m", "minesweeper_tools")


def with_port(pico, client):
    """Returns `client(url)`, which runs in a thread while the board serves its serial port."""
    with ThreadPoolExecutor(1) as pool, closing(SerialServer(pico)) as server:
        outcome = pool.submit(client, server.url)
        server.serve_until(outcome.done)
    return outcome.result()


def flash_game(board, config="DEBUG=1", command=MINESWEEPER, cwd=None, **options):
    """A new Pico, given the game by the real `flash` command. It has just restarted and
    printed `# screen calibrate`, and may not have drawn it yet."""
    pico = EmulatedPico(board, files={}, **options)
    pico.power_on()
    with tempfile.TemporaryDirectory() as folder:
        config_path = Path(folder, "config.txt")
        config_path.write_text(config)
        flash = [*command, "flash", "--board", board, "--config", config_path, "--port"]
        done = with_port(
            pico, lambda url: subprocess.run([*flash, url], cwd=cwd, capture_output=True, text=True)
        )
    assert done.returncode == 0, done.stdout + done.stderr
    # The first start is the one that `flash` checks. The second may come before or after it exits.
    assert pico.run_until(lambda: pico.serial.count("# screen calibrate") == 2, 5000), pico.serial
    return pico
