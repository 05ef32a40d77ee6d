"""Brings a board's files into line with a build, in an order that is safe to interrupt."""

import sys
from binascii import crc32
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from minesweeper_host.errors import UserError
from minesweeper_tools.build.bundle import MPY_VERSION, PACKAGE, chip_of
from minesweeper_tools.device.backups import backup_name, is_stock_profile
from minesweeper_tools.device.chips import OLDEST_MICROPYTHON, chip_called, micropython_advice
from minesweeper_tools.device.remote_board import RemoteBoard

# Every version of our main.py names this file, which tells it from somebody else's.
MAIN_MARK = b"minesweeper/build.txt"

_MAIN = "main.py"
_EDITABLE = ("board.txt", "config.txt")
_PARTIAL = f"{PACKAGE}/partial"
_MAIN_WHILE_FLASHING = b"""\
# Stands in for the game's main.py until minesweeper/build.txt and the rest are all in place.
print("Flashing was interrupted. Run `minesweeper flash` again.")
"""


class Runtime(NamedTuple):
    name: str
    version: tuple[int, ...]
    mpy: int
    machine: str

    @property
    def chip(self) -> str:
        """As a profile would name it. `machine` is like "Raspberry Pi Pico with RP2040"."""
        return chip_called(self.machine.rpartition(" with ")[2])


def read_runtime(board: RemoteBoard) -> Runtime:
    board.run("import os, sys; it = sys.implementation")
    facts = board.evaluate("(it.name, it.version[:3], getattr(it, '_mpy', 0), os.uname().machine)")
    return Runtime(*facts)


def install(board: RemoteBoard, runtime: Runtime, files: Mapping[str, bytes]) -> None:
    """Touches only the files of the build, and whatever else is in the game's package."""
    check_runtime(runtime, chip_of(files))
    print(f"{runtime.machine}, MicroPython {_dotted(runtime.version)}")

    board.load_helpers()
    present = board.survey([PACKAGE, *(path for path in files if "/" not in path)])
    wanted: dict[str, int | None] = {path: crc32(content) for path, content in files.items()}
    for path in files:
        wanted.update((str(folder), None) for folder in PurePosixPath(path).parents[:-1])
    # In this order, a folder comes before what is in it.
    changed = sorted(path for path in wanted if present.get(path, -1) != wanted[path])
    stale = sorted(path for path in present if _is_stale(path, present, wanted))
    if changed or stale:
        if _MAIN in changed and _MAIN in present:
            _keep_foreign_main(board)
        edited = [name for name in _EDITABLE if name in changed and name in present]
        edited = [name for name in edited if not is_stock_profile(present[name])]
        _update(board, files, changed, stale, edited)
    else:
        print("The board is up to date")


def check_runtime(runtime: Runtime, chip: str) -> None:
    if runtime.chip != chip:
        raise UserError(
            f"this profile is for the {chip}, but the board is a {runtime.machine}. "
            "Choose another --board, or another --port. Leave out --board to list those that suit."
        )
    found = f"the board runs {runtime.name} {_dotted(runtime.version)}"
    if runtime.name != "micropython" or runtime.version < OLDEST_MICROPYTHON:
        raise UserError(
            f"{found}, and the game needs MicroPython {_dotted(OLDEST_MICROPYTHON)} or later. "
            + micropython_advice(chip)
        )
    if f"{runtime.mpy & 0xFF}.{runtime.mpy >> 8 & 0x3}" != MPY_VERSION:
        raise UserError(
            f"{found}, which cannot load this build's .mpy files (format {MPY_VERSION}). "
            f"Upgrade the game, or install a MicroPython from 1.23 to 1.29. "
            + micropython_advice(chip)
        )


def _is_stale(path: str, present: dict[str, int | None], wanted: dict[str, int | None]) -> bool:
    """Whether it is left over from another version, or in the way of this one."""
    if PurePosixPath(path).parts[0] != PACKAGE:
        return False
    return path not in wanted or (present[path] is None) != (wanted[path] is None)


def _keep_foreign_main(board: RemoteBoard) -> None:
    # Ours is short, and somebody else's may not fit in memory.
    board.run(f"with open({_MAIN!r}, 'rb') as file: start = file.read(8192)")
    if board.evaluate(f"{MAIN_MARK!r} in start or not start"):  # an interruption can empty it
        return
    backup = _set_aside(board, _MAIN)
    print(f"The board had another program's main.py. It is still there, as {backup}")


def _set_aside(board: RemoteBoard, name: str) -> str:
    backup = backup_name(name, board.evaluate("os.listdir()"))
    board.run(f"os.rename({name!r}, {backup!r})")
    return backup


def _update(
    board: RemoteBoard,
    files: Mapping[str, bytes],
    changed: list[str],
    stale: list[str],
    edited: list[str],
) -> None:
    to_copy = [path for path in changed if path in files and path != _MAIN] + [_MAIN]
    progress = _Progress(sum(len(files[path]) for path in to_copy))

    # Half of one version and half of another must never start.
    board.write(_MAIN, _MAIN_WHILE_FLASHING, lambda _: None)
    for path in reversed(stale):
        board.run(f"(os.rmdir if os.stat({path!r})[0] & 0x4000 else os.remove)({path!r})")
    for folder in (path for path in changed if path not in files):
        board.run(f"os.mkdir({folder!r})")
    for path in to_copy:
        progress.start(path)
        if "/" in path:
            board.write(path, files[path], progress.advance)
        else:  # these count as soon as they exist, so they appear whole
            board.write(_PARTIAL, files[path], progress.advance)
            if path in edited:
                backup = _set_aside(board, path)
                progress.say(f"Replacing the board's {path}. The old one is kept as {backup}")
            board.run(f"os.rename({_PARTIAL!r}, {path!r})")
    progress.finish()
    kept = len(files) - len(to_copy)
    print(f"Files: {len(to_copy)} copied, {kept} unchanged, {len(stale)} removed")


class _Progress:
    """One line that is redrawn on a terminal, and a line for each file in a log."""

    def __init__(self, total_bytes: int) -> None:
        self._total_bytes = total_bytes
        self._sent_bytes = 0
        self._path = ""
        self._redraws = sys.stdout.isatty()

    def start(self, path: str) -> None:
        self._path = path
        self._show()

    def advance(self, sent_bytes: int) -> None:
        self._sent_bytes += sent_bytes
        if self._redraws:
            self._show()

    def say(self, text: str) -> None:
        print("\n" * self._redraws + text)

    def finish(self) -> None:
        if self._redraws:
            print()

    def _show(self) -> None:
        line = f"{self._sent_bytes / max(self._total_bytes, 1):4.0%}  {self._path}"
        if self._redraws:  # sys.stdout would spell out the carriage return
            print(f"\r{line:60}", end="", file=sys.__stdout__, flush=True)
        else:
            print(line, flush=True)


def _dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
