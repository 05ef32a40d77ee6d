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

ROOM_FOR_A_PAGE = const(44 * 1024)  # what a review may take, with its code
ROOM_FOR_PLAY = const(20 * 1024)  # what the hardest hint may take, once its code is loaded
_ROOM_TO_LOAD_AHEAD = const(ROOM_FOR_PLAY + 6 * 1024)
_ROOMY_AT_POWER_ON = const(212 * 1024)  # then loading need not be tidy, which saves half a second
_SMALL_HEAP = const(76 * 1024)  # if less is free at the start, optional code never stays
# Loading leaves small holes between what lasts, and only a collection lets them be filled. So one
# comes after every so many bytes while code loads.
_BYTES_A_COLLECTION = const(4 * 1024)
_BYTES_A_COLLECTION_AT_START_UP = const(16 * 1024)
_BYTES_A_BLOCK = const(16)

NAMES_FILE = "minesweeper/names.txt"

_is_heap_small = False
_room_for_work = 0
_for_good: list[str] = []
_of_the_screen: list[str] = []  # unloading these would free nothing, and bring second copies


def load(module: str) -> "Any":
    return __import__("minesweeper." + module, None, None, ("*",))


def modules_loaded(when: int) -> list[str]:
    names = [name for _, its_time, modules in GROUPS if its_time == when for name in modules]
    return [name if "." in name else "ui.screens." + name for name in names]


def group_of(screen: str) -> str:
    for group, _, modules in GROUPS:
        if screen in modules:
            return group
    raise ValueError(f"the screen '{screen}' has no row in app/loading.py")


def load_for_good() -> None:
    must_be_tidy = gc.mem_free() < _ROOMY_AT_POWER_ON
    if must_be_tidy:
        gc.threshold(_BYTES_A_COLLECTION_AT_START_UP)
    for module in modules_loaded(FOR_GOOD):
        load(module)
    _for_good.extend(sys.modules)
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
    gc.threshold(_BYTES_A_COLLECTION_AT_START_UP)


def end_start_up() -> None:
    global _is_heap_small
    let_go()  # the code that opens pins and reads saves has done its work
    _is_heap_small = gc.mem_free() < _SMALL_HEAP
    end_work()


def begin_loading() -> None:
    """Until `end_work`, the program may load code."""
    _collect_often(_is_heap_small)


def resume_work() -> None:
    """Until `end_work`, a job may make things that last.

    In a small heap, these must not end up all over the free room, or no file could be opened. So
    collections come often, and the more so the less room the job has to spare.
    """
    spare = _room_for_work - ROOM_FOR_PLAY
    gc.threshold(max(_BYTES_A_COLLECTION, spare // 2) if _is_heap_small else -1)


def end_work() -> None:
    """Each call borrows heap, which would bring on collections in the middle of a stroke."""
    _collect_often(False)


def _collect_often(is_wanted: bool) -> None:
    gc.threshold(_BYTES_A_COLLECTION if is_wanted else -1)


def load_screen(name: str) -> "Any":
    before = list(sys.modules)
    _collect_often(_is_heap_small or group_of(name) != "play")  # the board must come quickly
    module = load("ui.screens." + name)
    begin_loading()
    _of_the_screen.extend([each for each in sys.modules if each not in before])
    return module


def forget_screens() -> None:
    _of_the_screen.clear()


def to_load_ahead() -> list[str]:
    wanted = [] if _is_heap_small else modules_loaded(WHEN_IDLE)
    return [module for module in wanted if "minesweeper." + module not in sys.modules]


def can_load_ahead() -> bool:
    return gc.mem_free() >= _ROOM_TO_LOAD_AHEAD


def make_room(needed: int) -> None:
    """Collect the garbage. If that frees fewer bytes than are needed, let optional code go too."""
    if not _is_heap_small:
        gc.collect()
        if gc.mem_free() >= needed:
            return
    _unload()
    gc.collect()


def make_room_for_work() -> None:
    """Call this before a job or a save. It costs no time where the heap is large."""
    global _room_for_work
    if _is_heap_small:
        make_room(ROOM_FOR_PLAY)
        _room_for_work = gc.mem_free()


def let_go() -> None:
    """Unload every optional module, however much room there is."""
    forget_screens()
    _unload()
    gc.collect()


def note_shortage() -> None:
    """Memory has run out once. From now on, optional code never stays."""
    global _is_heap_small
    _is_heap_small = True


def _unload() -> None:
    """A module that is still in use lasts until its user has gone."""
    for name in [name for name in sys.modules if name not in _for_good]:
        if name in _of_the_screen:
            continue
        del sys.modules[name]
        package, _dot, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)
