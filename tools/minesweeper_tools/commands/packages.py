"""Installs only the packages that a make target needs, and explains one that is missing.

Versions and platforms stay in pyproject.toml. This runs before any of them is installed.
"""

import importlib.util
import re
import subprocess
import sys
from importlib import metadata

from minesweeper_host.errors import UserError

# Each package that we import, by the name of its module.
PACKAGE_OF = {
    "blessed": "blessed",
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
NEEDED_BY = {
    "play": ("blessed", "filelock", "greenlet", "ms-toollib", "platformdirs", "pygame-ce"),
    # esptool needs cryptography, of which pyproject.toml holds an Intel Mac to a ready-made one.
    "flash": ("cryptography", "esptool", "mpremote", "mpy-cross", "pyserial"),
}
_PIP = (sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")


def requirements(package: str) -> list[str]:
    """Our requirements of it, each with any marker that says on which computers it applies."""
    declared = metadata.requires("minesweeper-firmware") or []
    return [line for line in declared if re.split(r"[^\w-]", line)[0] == package]


def explain_missing(module: str | None) -> str | None:
    """What to tell the user, or None if the module is not from one of our packages."""
    package = PACKAGE_OF.get((module or "").partition(".")[0])
    if package is None:
        return None
    wanted = next(iter(requirements(package)), package).partition(";")[0].strip()
    return (
        f"this needs the package {package}, which is not installed. To add it:\n"
        f'  {sys.executable} -m pip install "{wanted}"\n'
        "If that fails, see Computers in docs/boards.md."
    )


def require(module: str) -> None:
    """For a package that we run as a program, so that no import would miss it."""
    if importlib.util.find_spec(module) is None:
        raise UserError(explain_missing(module))


def install(target: str) -> bool:
    """Returns whether the target can go on."""
    wanted = [line for package in NEEDED_BY[target] for line in requirements(package)]
    if _pip(wanted):
        return True
    # A marker cannot tell every computer: a 32-bit Raspberry Pi often has a 64-bit kernel.
    failed = [line for line in wanted if not _pip([line])]
    for line in failed:
        print(f"Could not install {line.partition(';')[0]}", file=sys.stderr)
    # One without a marker installs on every computer, so its failure is the network's.
    return all(";" in line for line in failed)


def _pip(wanted: list[str]) -> bool:
    # pip would warn of every package that this target leaves out.
    command = [*_PIP, "--prefer-binary", "--no-warn-conflicts", *wanted]
    return subprocess.run(command).returncode == 0


if __name__ == "__main__":
    sys.exit(0 if install(sys.argv[1]) else 1)
