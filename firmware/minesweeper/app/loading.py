"""Which code is in memory, and when. groups.py has the table that this follows.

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

ROOM_FOR_A_PAGE = const(44 * 1024)  # what a review may take, with its code
ROOM_FOR_PLAY = const(20 * 1024)  # what the hardest hint may take, once its code is loaded
_ROOM_TO_LOAD_AHEAD = const(ROOM_FOR_PLAY + 6 * 1024)
_SMALL_HEAP = const(76 * 1024)  # if less is free at the start, optional code never stays
# Loading leaves small holes between what lasts, and only a collection lets them be filled. So one
# comes after every so many bytes while code loads.
_BYTES_A_COLLECTION = const(4 * 1024)
_LEAST_BYTES_A_COLLECTION = const(3 * 1024)  # in a job

_is_heap_small = False
_room_for_work = 0
_group_of: dict[str, str] = {}
_for_good: list[str] = []
_when_idle: list[str] = []
_of_the_screen: list[str] = []  # unloading these would free nothing, and bring second copies


def load(module: str) -> "Any":
    return __import__("minesweeper." + module, None, None, ("*",))


def load_for_good() -> None:
    from minesweeper.app.groups import WHEN_IDLE, groups_of_screens, load_the_first, modules_loaded

    load_the_first(load)
    _for_good.extend([name for name in sys.modules if not name.endswith(".groups")])
    _group_of.update(groups_of_screens())
    _when_idle.extend(modules_loaded(WHEN_IDLE))


def group_of(screen: str) -> str:
    if screen not in _group_of:
        raise ValueError(f"the screen '{screen}' has no row in app/groups.py")
    return _group_of[screen]


def end_start_up() -> None:
    let_go()  # the code that opens pins and reads saves has done its work
    if gc.mem_free() < _SMALL_HEAP:
        note_shortage()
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
    gc.threshold(max(_LEAST_BYTES_A_COLLECTION, spare // 2) if _is_heap_small else -1)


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
    return [module for module in _when_idle if "minesweeper." + module not in sys.modules]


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
    """The heap is small, or has run out once. From now on, optional code never stays."""
    global _is_heap_small
    _is_heap_small = True
    _when_idle.clear()


def _unload() -> None:
    """A module that is still in use lasts until its user has gone."""
    for name in [name for name in sys.modules if name not in _for_good]:
        if name in _of_the_screen:
            continue
        del sys.modules[name]
        package, _dot, child = name.rpartition(".")
        if hasattr(sys.modules.get(package), child):
            delattr(sys.modules[package], child)
