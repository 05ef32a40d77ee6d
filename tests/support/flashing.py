"""For tests of `minesweeper flash`: a tiny stand-in for the game, and boards to put it on."""

from types import SimpleNamespace

from minesweeper_tools.build.bundle import compile_module
from minesweeper_tools.device import manifest, serial_ports
from minesweeper_tools.emulator import EmulatedPico

# Like the game, it leaves `minesweeper.app.start.app` for inspection, and then idles.
MAIN = b"""# minesweeper/build.txt
import sys
from time import sleep_ms
from minesweeper.core import greeting
class Part:
    name, failed = "game", False
Part.app = Part.shell = Part.screen = Part.hardware = Part.touch = Part.storage = Part
sys.modules["minesweeper.app.start"] = Part
while True:
    sleep_ms(50)
"""
PLAYERS = {
    "config.txt": b"ROW=12",
    "saves/game": b"\x00\x03\x04 half played",
    "saves/games/won/1": b"kept too",
}


def version(number, chip="rp2040"):
    return {
        "main.py": MAIN,
        "board.txt": b"CHIP=rp2040",
        "minesweeper/build.txt": f"{chip} armv6m 6.3\n".encode(),
        "minesweeper/core/greeting.mpy": compile_module("g.py", b"print('v%d')" % number, "rp2040"),
        "minesweeper/art/tiles.bin": bytes(range(256)) * 13 + b"x" * number,
        "minesweeper/art/empty.bin": b"",
    }


def listed(files):
    """With the list of its own files that a real build has."""
    return files | {manifest.PATH: manifest.of(files)}


def board_with(files, board="pico-ili9341"):
    pico = EmulatedPico(board, files)
    pico.power_on()
    pico.run(60)
    return pico


def usb_port(device, vid, pid=1):
    return SimpleNamespace(device=device, vid=vid, pid=pid, description="")


def plug_in(monkeypatch, **vendors):
    ports = [usb_port(device, vid) for device, vid in vendors.items()]
    monkeypatch.setattr(serial_ports.list_ports, "comports", lambda: ports)
