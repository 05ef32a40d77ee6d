"""Explains a package that is missing. pyproject.toml says which extra installs each."""

import importlib.util
import re
import sys
from importlib import metadata

from minesweeper_host.errors import UserError

# Each package that we import, by the name of its module.
PACKAGE_OF = {
    "blessed": "blessed",
    "chardet": "chardet",
    "esptool": "esptool",
    "filelock": "filelock",
    "greenlet": "greenlet",
    "littlefs": "littlefs-python",
    "mpremote": "mpremote",
    "mpy_cross": "mpy-cross",
    "ms_toollib": "ms-toollib",
    "platformdirs": "platformdirs",
    "pygame": "pygame-ce",
    "rp2040py": "rp2040py",
    "serial": "pyserial",
}


def explain_missing(module: str | None) -> str | None:
    """What to tell the user, or None if the module is not from one of our packages."""
    package = PACKAGE_OF.get((module or "").partition(".")[0])
    if package is None:
        return None
    declared = metadata.requires("minesweeper-firmware") or []
    versions = (line for line in declared if re.split(r"[^\w-]", line)[0] == package)
    wanted = next(versions, package).partition(";")[0].strip()
    return (
        f"this needs the package {package}, which is not installed. To add it:\n"
        f'  {sys.executable} -m pip install "{wanted}"\n'
        "If that fails, see Computers in docs/boards.md."
    )


def require(module: str) -> None:
    """For a package that we run as a program, so that no import would miss it."""
    if importlib.util.find_spec(module) is None:
        raise UserError(explain_missing(module))
