"""Brings a board's files into line with a build, in an order that is safe to interrupt."""

from binascii import crc32
from collections.abc import Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from minesweeper_tools.build.bundle import PACKAGE
from minesweeper_tools.device import manifest
from minesweeper_tools.device.backups import backup_name, is_stock_profile
from minesweeper_tools.device.progress import Progress
from minesweeper_tools.device.remote_board import RemoteBoard

Checksums = Mapping[str, int | None]  # by path, with None for a folder

_MAIN = "main.py"
_EDITABLE = ("board.txt", "config.txt")
_PARTIAL = f"{PACKAGE}/partial"
_MAIN_WHILE_FLASHING = b"""\
# Stands in for the game's main.py until minesweeper/build.txt and the rest are all in place.
print("Flashing was interrupted. Run `minesweeper flash` again.")
"""


class _Plan(NamedTuple):
    """Each list is sorted, so a folder comes before what is in it."""

    changed: list[str]
    stale: list[str]  # ours, from another version
    in_the_way: list[str]  # the user's, where the game would trip over them
    left: list[str]  # the user's, and harmless


def update_files(board: RemoteBoard, files: Mapping[str, bytes]) -> None:
    """Deletes only what a build has put there. Whatever the user made or edited is kept."""
    present = board.survey([PACKAGE, *(path for path in files if "/" not in path)])
    listed = board.read(manifest.PATH) if present.get(manifest.PATH) is not None else None
    plan = _plan(files, present, manifest.read(listed))
    if plan.changed or plan.stale or plan.in_the_way:
        _carry_out(board, files, plan, [*present, *board.evaluate("os.listdir()")])
    else:
        print("The board is up to date")
    for path in plan.left:
        print(f"{path} is not part of the game, and was left as it is")


def _plan(files: Mapping[str, bytes], present: Checksums, installed: Checksums) -> _Plan:
    """`installed` is what the last build put there, with None where its CRC-32 is not known."""
    wanted: dict[str, int | None] = {path: crc32(content) for path, content in files.items()}
    wanted |= {folder: None for path in files for folder in _folders_of(path)}
    was_interrupted = present.get(_MAIN) == crc32(_MAIN_WHILE_FLASHING)
    plan = _Plan(
        sorted(path for path in wanted if present.get(path, -1) != wanted[path]), [], [], []
    )

    for path, checksum in sorted(present.items()):
        if checksum == wanted.get(path, -1) or set(_folders_of(path)) & set(plan.in_the_way):
            continue
        if checksum is None:
            if path in files:
                plan.in_the_way.append(path)
            continue
        if path in _EDITABLE:
            is_ours = is_stock_profile(checksum)
        elif path in installed:
            is_ours = installed[path] in (None, checksum) or was_interrupted
        else:
            is_ours = path in (_PARTIAL, manifest.PATH) or (was_interrupted and path in files)
        if is_ours:
            if path not in files:
                plan.stale.append(path)
        # MicroPython would take a .py file in place of the new .mpy file beside it.
        elif path in wanted or path.removesuffix(".py") + ".mpy" in files:
            plan.in_the_way.append(path)
        else:
            plan.left.append(path)

    emptied = {folder for path in plan.stale for folder in _folders_of(path)}
    staying = present.keys() - emptied - {*plan.stale}
    emptied -= {*wanted, *(folder for path in staying for folder in _folders_of(path))}
    plan.stale[:] = sorted([*plan.stale, *emptied])
    return plan


def _folders_of(path: str) -> list[str]:
    return [str(folder) for folder in PurePosixPath(path).parents[:-1]]


def _carry_out(
    board: RemoteBoard, files: Mapping[str, bytes], plan: _Plan, taken: list[str]
) -> None:
    last = [path for path in (manifest.PATH, _MAIN) if path in plan.changed or path == _MAIN]
    to_copy = [path for path in plan.changed if path in files and path not in last] + last
    progress = Progress(sum(len(files[path]) for path in to_copy))

    def set_aside(path: str) -> None:
        backup = backup_name(path, taken)
        board.run(f"os.rename({path!r}, {backup!r})")
        progress.say(f"The board's own {path} is in the way of the new one. It is kept as {backup}")

    for path in plan.in_the_way:
        if path not in _EDITABLE:
            set_aside(path)
    # Half of one version and half of another must never start.
    board.write(_MAIN, _MAIN_WHILE_FLASHING)
    for path in reversed(plan.stale):
        board.run(f"(os.rmdir if os.stat({path!r})[0] & 0x4000 else os.remove)({path!r})")
    for folder in (path for path in plan.changed if path not in files):
        board.run(f"os.mkdir({folder!r})")
    for path in to_copy:
        progress.start(path)
        if "/" in path:
            board.write(path, files[path], progress.advance)
        else:  # these count as soon as they exist, so they appear whole
            board.write(_PARTIAL, files[path], progress.advance)
            if path in _EDITABLE and path in plan.in_the_way:
                set_aside(path)
            board.run(f"os.rename({_PARTIAL!r}, {path!r})")
    progress.finish()
    kept = len(files) - len(to_copy)
    print(f"Files: {len(to_copy)} copied, {kept} unchanged, {len(plan.stale)} removed")
