"""The table of what loads when, and the first loading. The build makes a file of each row."""

import gc

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

FOR_GOOD = const(0)  # at power-on, in the table's order
WHEN_IDLE = const(1)  # once the board shows and if there is room, so that a game never waits
WHEN_USED = const(2)

# Each group's name, when it loads, and its modules. A module brings those that it imports. A name
# with no folder is that of a screen, in ui/screens/.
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
        "board",
        "play.messages",
        "ui.board.result",
        "ui.board.celebration",
        "menu",
    )),
    # Each comes after what it imports, so that no one load is long enough to hide a tap.
    ("advice", WHEN_IDLE, (
        "solver.knowledge",
        "solver.dealer",
        "solver.reasons",
        "solver.hints",
        "solver.frontier",
        "solver.sweep",
        "solver.odds",
        "solver.guess",
        "solver.judge",
        "solver.lesson",
        "play.phrases",
        "play.advice_words",
        "play.proof_words",
        "play.verdict_words",
        "ui.board.pointer",
        "ui.board.odds",
        # This stays on show. Joined to the code that makes it, it would hold on to that.
        "play.odds_view",
    )),
    ("review", WHEN_USED, (
        "review",
    )),
    ("page", WHEN_USED, (
        "new_game",
        "custom",
        "dealing",
        "abandon",
        "ask_to_help",
        "sent",
        "records",
        "history",
        "figures",
        "help",
        "settings",
        "diagnostics",
        "calibrate",
        "reset",
        "problems",
        "no_touch",
        "crash",
    )),
))  # fmt: skip

NAMES_FILE = "minesweeper/names.txt"

_ROOMY_AT_POWER_ON = const(212 * 1024)  # then loading need not be tidy, which saves half a second
_BYTES_A_COLLECTION = const(16 * 1024)  # see loading.py
_BYTES_A_BLOCK = const(16)


def modules_loaded(when: int) -> list[str]:
    names = [name for _, its_time, modules in GROUPS if its_time == when for name in modules]
    return [name if "." in name else "ui.screens." + name for name in names]


def groups_of_screens() -> dict[str, str]:
    return {name: group for group, _, names in GROUPS for name in names if "." not in name}


def load_the_first(load: "Callable[[str], object]") -> None:
    must_be_tidy = gc.mem_free() < _ROOMY_AT_POWER_ON
    if must_be_tidy:
        gc.threshold(_BYTES_A_COLLECTION)
    for module in modules_loaded(FOR_GOOD):
        load(module)
    if must_be_tidy:
        _load_names()
        _use_up_false_pointers()


def _load_names() -> None:
    """MicroPython never frees a name. Loaded one by one, they would cut up the free heap."""
    try:
        with open(NAMES_FILE) as file:
            for line in file:
                hasattr(None, line[:-1])  # asking for a name is enough to load it
    except OSError:  # only a shortened build has the list
        pass


def _use_up_false_pointers() -> None:
    """Some bytes of our code look like addresses, so the collector never frees what lies at those.

    Let that be a number, and not a part of a module that should go. Each float takes one block.
    """
    gc.threshold(-1)
    gc.collect()
    max(map(float, range(gc.mem_free() // _BYTES_A_BLOCK)))
    gc.threshold(_BYTES_A_COLLECTION)
