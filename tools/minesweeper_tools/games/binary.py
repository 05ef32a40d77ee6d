"""AVF, RMV, MVF and EVF. ms-toollib reads them, in a child process, since a bad file aborts it."""

import importlib.util
import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from minesweeper.core.cells import cells_of
from minesweeper.core.game import WON, Game
from minesweeper.core.scoring import three_bv
from minesweeper.formats.boards import board_with
from minesweeper.formats.mouse import Mouse
from minesweeper.formats.movefile import Recording

KINDS = ("AVF", "RMV", "MVF", "EVF")

_CHILD = Path(__file__).with_name("toollib_child.py")
_PATIENCE_SECONDS = 60
_SQUARE = 16
_MVF_TIME_AT = 83
_EVF_VERSION = 3
_EVF_COMPLETED = _EVF_NO_QUESTION_MARKS = 0x80
_EVF_CODES = {"lc": 2, "lr": 3, "rc": 4, "rr": 5}
_EVF_LONGEST_MS = 0xFFFFFF
_EVF_NO_CHECKSUM = b"\xff"


def read(kind: str, data: bytes) -> Recording:
    if not importlib.util.find_spec("ms_toollib"):
        raise ValueError(f"reading {kind} needs the package ms-toollib, which is not installed")
    command = [sys.executable, "-P", str(_CHILD), kind]
    try:
        # As it aborts, ms-toollib writes crash.log into the folder that it runs in.
        with tempfile.TemporaryDirectory() as scratch:
            child = subprocess.run(
                command, input=data, capture_output=True, cwd=scratch, timeout=_PATIENCE_SECONDS
            )
    except subprocess.TimeoutExpired:
        raise ValueError(f"this {kind} file could not be read in {_PATIENCE_SECONDS} s") from None
    if child.returncode:
        raise ValueError(f"this {kind} file is cut short or damaged")
    found = json.loads(child.stdout)
    if not found:
        raise ValueError(
            "this version of MVF is not read: only that of Minesweeper Clone 0.97 is"
            if kind == "MVF"
            else f"this {kind} file holds no board"
        )
    mines = [(x, y) for x, y in found["mines"]]
    # ms-toollib does not say whether question marks were on. A game that ends shows which.
    tries = [
        Mouse(board_with(found["width"], found["height"], mines), marks) for marks in (False, True)
    ]
    for mouse in tries:
        for event in found["events"]:
            mouse.follow(*event)
    mouse = max(tries, key=lambda it: (it.game.state == WON, it.game.state >= WON))
    if found["won"] and mouse.game.state != WON:
        raise ValueError(
            "this game was won under rules that differ from ours, so it cannot be replayed"
        )
    if kind == "MVF":  # its last event can come before its end, and ms-toollib skips this field
        seconds, hundredths = struct.unpack_from(">HB", data, _MVF_TIME_AT)
        mouse.end_at(1000 * seconds + 10 * hundredths)
    return mouse.recording


def write_evf(game: Game, events: list[tuple[int, str, int, int]]) -> bytes:
    """`game` is as the events leave it. The file claims to be neither official nor fair."""
    end_ms = events[-1][0]
    if end_ms > _EVF_LONGEST_MS:
        raise ValueError("the game is too long for EVF, which holds 4.6 hours. RAWVF has no limit")
    summary = _EVF_COMPLETED * (game.state == WON)
    data = bytes([_EVF_VERSION, summary, _EVF_NO_QUESTION_MARKS, game.height, game.width])
    data += struct.pack(">HBHH", game.mines, _SQUARE, 0, three_bv(game)) + end_ms.to_bytes(3)
    # The program; three names of the player; start and end times; the country; the device.
    data += b"minesweeper-firmware\0" + b"\0\0\0" + b"0\0" * 2 + b"XX\0" + b"\0"
    bits = "".join("01"[game.is_mine(cell)] for cell in cells_of(game.width, game.height))
    data += bytes(int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8))
    for ms, code, x, y in events:
        pixels = (at * _SQUARE + _SQUARE // 2 for at in (x, y))
        data += bytes([_EVF_CODES[code]]) + ms.to_bytes(3) + struct.pack(">HH", *pixels)
    return data + _EVF_NO_CHECKSUM
