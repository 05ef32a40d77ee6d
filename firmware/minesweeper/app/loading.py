"""Which code is in memory, and when. The build reads `GROUPS` too, and makes a file of each row.

Stock MicroPython keeps loaded code on the heap, and no board has room for all of ours at once. So
only two groups stay for good. Any other module stays for as long as there is room to spare, and is
imported again when it is next needed.
"""

import gc
import sys

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

FOR_GOOD = const(0)  # at power-on, in the table's order
WHEN_IDLE = const(1)  # once the board shows and if there is room, so that a game never waits
WHEN_USED = const(2)

# Each group's name, when it loads, and its modules. A module brings those that it imports.
GROUPS = const((
    # An ESP32 runs viper code from memory that the heap takes as it grows, so this comes first.
    ("viper", FOR_GOOD, (
        "core.kernels",
        "core.pcg32",
        "hw.xpt2046_kernels",
        "gfx.canvas",
        "gfx.motion",
        "solver.kernels",
    )),
    ("resident", FOR_GOOD, (
        "app.shell",
        "ui.board.screen",
        "app.start",
    )),
    ("play", WHEN_IDLE, (
        "ui.screens.board",
        "ui.board.result",
        "ui.board.celebration",
        "ui.screens.menu",
    )),
    ("advice", WHEN_IDLE, (
        "solver.dealer",
        "solver.hints",
        "play.advice_words",
        "play.verdict_words",
        "ui.board.pointer",
        "ui.board.odds",
    )),
    ("review", WHEN_USED, (
        "ui.screens.review",
    )),
    ("page", WHEN_USED, (
        "ui.screens.new_game",
        "ui.screens.custom",
        "ui.screens.dealing",
        "ui.screens.abandon",
        "ui.screens.ask_to_help",
        "ui.screens.sent",
        "ui.screens.records",
        "ui.screens.history",
        "ui.screens.figures",
        "ui.screens.help",
        "ui.screens.settings",
        "ui.screens.diagnostics",
        "ui.screens.calibrate",
        "ui.screens.reset",
        "ui.screens.problems",
        "ui.screens.no_touch",
        "ui.screens.crash",
    )),
))  # fmt: skip

_WORKING_ROOM = const(32 * 1024)  # what a review or the hardest hint may take, with its code
_ROOM_TO_LOAD_AHEAD = const(_WORKING_ROOM + 12 * 1024)

_for_good: list[str] = []


def load(module: str) -> "Any":
    return __import__("minesweeper." + module, None, None, ("*",))


def modules_loaded(when: int) -> list[str]:
    return [module for _, its_time, modules in GROUPS if its_time == when for module in modules]


def group_of(screen: str) -> str:
    for group, _, modules in GROUPS:
        if "ui.screens." + screen in modules:
            return group
    raise ValueError(f"the screen '{screen}' has no row in app/loading.py")


def load_for_good() -> None:
    for module in modules_loaded(FOR_GOOD):
        load(module)
    _for_good.extend(sys.modules)


def load_ahead(module: str) -> None:
    if "minesweeper." + module not in sys.modules and gc.mem_free() >= _ROOM_TO_LOAD_AHEAD:
        load(module)


def make_room() -> None:
    """Collect the garbage, and if that frees too little, let the optional code go as well."""
    gc.collect()
    if len(sys.modules) > len(_for_good) and gc.mem_free() < _WORKING_ROOM:
        let_go()


def let_go() -> None:
    """Unload every optional module. One that is still in use lasts until its user has gone."""
    for name in [name for name in sys.modules if name not in _for_good]:
        del sys.modules[name]
        package, _dot, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)
    gc.collect()
