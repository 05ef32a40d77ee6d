"""Sets aside what an earlier program left on a board, where it would get in the game's way."""

from typing import NamedTuple

from minesweeper_tools.device.backups import backup_name
from minesweeper_tools.device.remote_board import RemoteBoard

# Every version of our main.py names this file, which tells it from somebody else's.
MAIN_MARK = b"minesweeper/build.txt"
START_BYTES = 4096  # of a program, which may be too large for the board's memory

# MicroPython takes a file with one of these names in place of its own module.
REPLACEABLE = (
    *("array", "binascii", "bluetooth", "collections", "errno", "hashlib", "io", "json"),
    *("machine", "os", "re", "rp2", "select", "struct", "time"),
)

# One round trip, since a watchdog may leave time for few. A new ESP32's boot.py is all comments.
_LOOK = f"""
def names(folder):
    try:
        return os.listdir(folder)
    except OSError:
        return []
def script(path):
    try:
        with open(path, "rb") as file:
            start = file.read({START_BYTES})
    except OSError:
        start = b""
    has_code = any(line.strip()[:1] not in b"#" for line in start.split(b"\\n"))
    return bool(start), has_code, {MAIN_MARK!r} in start, b"WDT" in start
"""


class _Script(NamedTuple):
    exists: bool
    has_code: bool
    has_our_mark: bool
    arms_watchdog: bool


class Findings(NamedTuple):
    """`obstacles` gives the reason for each path that must be set aside."""

    obstacles: dict[str, str]
    has_boot_py: bool
    paths: list[str]


def look(board: RemoteBoard, suspects_boot_py: bool) -> Findings:
    """A boot.py beside our own main.py is the owner's, and stays unless it does harm."""
    asked = "(names('/'), names('/lib'), script('main.py'), script('boot.py'))"
    top, library, *scripts = board.evaluate(asked, after=_LOOK)
    main, boot = (_Script(*facts) for facts in scripts)
    paths = [*top, *(f"lib/{name}" for name in library)]

    obstacles = {}
    if main.exists and (main.arms_watchdog or not main.has_our_mark):
        obstacles["main.py"] = "is another program"
    if boot.has_code:
        if boot.arms_watchdog:
            obstacles["boot.py"] = "arms a watchdog, which would keep restarting the game"
        elif suspects_boot_py:
            obstacles["boot.py"] = "fails, restarts the board or does not finish"
        elif not main.has_our_mark:
            obstacles["boot.py"] = "belongs to another program"
    for path in paths:
        module = path.removeprefix("lib/").removesuffix(".py").removesuffix(".mpy")
        if module in REPLACEABLE:
            obstacles[path] = f"hides MicroPython's own {module} module"
    return Findings(obstacles, boot.has_code, paths)


def set_aside(board: RemoteBoard, findings: Findings) -> None:
    """Reset the board next: a watchdog, a timer or a second core outlives its program."""
    backups = {path: backup_name(path, findings.paths) for path in findings.obstacles}
    board.run(f"for pair in {list(backups.items())!r}: os.rename(*pair)")
    for path, reason in findings.obstacles.items():
        print(f"The board's {path} {reason}. It is kept as {backups[path]}")
