"""A player's own files on a board, and the folder on the computer that holds a backup of them."""

import re
from collections.abc import Mapping
from datetime import date
from itertools import count, islice
from pathlib import Path

from minesweeper.store.storage import HISTORY_FOLDER, SAVES_FOLDER
from minesweeper_host.errors import UserError
from minesweeper_host.output import write_atomically

FOLDERS = (SAVES_FOLDER, HISTORY_FOLDER)
CONFIG = "config.txt"
PROFILE = "board.txt"  # it says whether config.txt suits another board
IDENTITY = "chip-id.txt"  # only in a backup: it says whether a board is the same one
MOST_BYTES = 64 * 1024
MOST_FILES = 500

_BACKUP = "backup"
_SAVE = re.compile(rf"({SAVES_FOLDER}|{HISTORY_FOLDER})/\w[\w.-]{{0,60}}", re.ASCII)


def is_one(path: str) -> bool:
    """A board chooses these names, and they become paths on the computer, so they must be plain."""
    return path in (CONFIG, PROFILE, IDENTITY) or bool(_SAVE.fullmatch(path))


def unused_folder() -> Path:
    names = (f"games-{date.today()}" + f"-{number}" * (number > 1) for number in count(1))
    return next(Path(name) for name in names if not Path(name).exists())


def write_backup(files: Mapping[str, bytes], folder: Path) -> None:
    write_files({f"{_BACKUP}/{path}": content for path, content in files.items()}, folder)


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    try:
        for path, content in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(folder / path, content)
    except OSError as error:
        raise UserError(f"cannot write to {folder}: {error.strerror}") from error


def read_backup(folder: Path) -> dict[str, bytes]:
    """From a folder that `pull` wrote, its backup folder, or any that has a board's `saves`."""
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Name one that `minesweeper pull` wrote.")
    root = folder / _BACKUP if (folder / _BACKUP).is_dir() else folder
    if root.name == SAVES_FOLDER:
        root = root.parent
    paths = [root / name for name in (CONFIG, PROFILE, IDENTITY)]
    for name in FOLDERS:
        if (root / name).is_dir():
            paths += islice((root / name).iterdir(), MOST_FILES)
    if len(paths) > MOST_FILES:
        raise UserError(f"{folder} has over {MOST_FILES} saved files, which no backup has.")
    files = {}
    for path in paths:
        if path.is_file() and is_one(name := path.relative_to(root).as_posix()):
            if path.stat().st_size > MOST_BYTES:
                raise UserError(f"{path} is over {MOST_BYTES // 1024} KB, which no saved file is.")
            files[name] = path.read_bytes()
    if not any("/" in name for name in files) and root.name != _BACKUP:
        raise UserError(
            f"{folder} holds no backup. `minesweeper pull` writes one, but an earlier version of "
            "it wrote only move files and tables."
        )
    return files
