"""Board profiles and config files on the desktop, read by the firmware's own parser."""

import os
import sys
from os import PathLike
from pathlib import Path
from typing import Any

from minesweeper.config import reader as config
from minesweeper_host import board_names
from minesweeper_host.errors import UserError
from minesweeper_host.text import decode

Values = dict[str, Any]
FilePath = str | PathLike[str]

_PACKAGE = Path(__file__).resolve().parent
_BUNDLED = _PACKAGE / "bundled"  # only in a wheel
_CHECKOUT = _PACKAGE.parent.parent

# Enough that a file cut here is still over the limit once converted from any encoding.
_READ_LIMIT = 8 * config.MAX_BYTES


def _boards_folder() -> Path:
    return (_BUNDLED if _BUNDLED.is_dir() else _CHECKOUT) / "boards"


def main_source() -> Path:
    """The firmware's main.py."""
    return (_BUNDLED if _BUNDLED.is_dir() else _CHECKOUT / "firmware") / "main.py"


def profile_names() -> list[str]:
    return sorted(path.stem for path in _boards_folder().glob("*.txt"))


def profile_path(name_or_path: FilePath) -> Path:
    """The file of one of our boards, or the user's own profile."""
    name = str(name_or_path).lower()
    if name in profile_names():
        return _boards_folder() / f"{name}.txt"
    if os.path.isfile(name_or_path):
        return Path(name_or_path)
    return board_names.find(str(name_or_path), _boards_folder().glob("*.txt"))


def read_config(path: FilePath) -> bytes:
    """A config file or profile as the board should get it: in UTF-8, line for line."""
    try:
        with open(path, "rb") as file:
            text = decode(file.read(_READ_LIMIT)).encode()
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    if len(text) > config.MAX_BYTES:
        limit = config.MAX_BYTES // 1024
        raise UserError(f"{path} is over {limit} KB, the most for a config file or a profile")
    return text


def load_profile(name_or_path: FilePath, config_path: FilePath | None = None) -> Values:
    """Every key's value for this board, as the firmware will see it, or a UserError."""
    path = profile_path(name_or_path)
    values, problems = config.read(str(path), read_config(path), config.defaults(), True)
    # A refused line takes its keys with it, and naming those as well would mislead.
    problems = problems or config.lacking(str(path), values)
    return _with_config(values, problems, config_path)


def load_config(config_path: FilePath | None) -> Values:
    """A config file read with no board in mind: pins must be well formed, but fit no chip."""
    return _with_config(config.defaults(), [], config_path)


def _with_config(values: Values, problems: list[str], path: FilePath | None) -> Values:
    if path is not None:
        values, more = config.read(str(path), read_config(path), values, True)
        problems = problems + more
    if problems:
        raise UserError("\n".join(problems))
    for warning in config.warnings(values):
        print(f"warning: {warning}", file=sys.stderr)
    values.pop("written", None)  # only the device's own settings need it
    return config.complete(values)
