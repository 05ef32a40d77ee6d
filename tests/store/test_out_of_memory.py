"""Wherever an allocation fails, the game and the saves stay whole, and the next try works."""

import linecache
import re
import shutil
import sys

import pytest

from minesweeper.core.game import RUNNING, WON
from support.saves import Device

FILES = re.compile(r"minesweeper[/\\](store[/\\]|play[/\\](records|scored|figures|session))")
# A call with plain arguments takes no memory on MicroPython. What it calls is tried in its turn.
TAKES_NONE = re.compile(r"[\w.]+\([\w., ]*\)$|[^(\[{+]*$")


def fail_at(count, action):
    """Run `action`, in which the line of this number, of those that may allocate, fails."""
    seen = set()

    def on_line(frame, event, _):
        place = frame.f_code.co_filename, frame.f_lineno
        if event == "line" and not TAKES_NONE.match(linecache.getline(*place).strip()):
            seen.add(place)
            if len(seen) == count:
                raise MemoryError
        return on_line

    sys.settrace(lambda frame, *_: on_line if FILES.search(frame.f_code.co_filename) else None)
    try:
        action()
    except MemoryError:
        return True
    finally:
        sys.settrace(None)
    return False


def win(device):
    device.win()
    device.save()


def give_up(device):
    if device.session.phase == RUNNING:
        device.new()
    device.save()


@pytest.mark.parametrize(("action", "row"), [(win, [2, 2, 2, 2]), (give_up, [2, 1, 0, 1])])
def test_a_game_is_counted_once_and_kept_once(action, row):
    device = Device()
    device.start()
    win(device)
    device.start()
    device.save()
    shutil.copytree("saves", "before")
    for count in range(1, 1000):
        shutil.rmtree("saves")
        shutil.copytree("before", "saves")
        device = Device()
        if not fail_at(count, lambda device=device: action(device)):
            break
        device.session.recover()
        assert Device().notices == []
        action(device)
        again = Device()
        history = again.storage.history()
        states = [history.read(name).figures.state for name in history.names()]
        assert states == [WON if action is win else RUNNING, WON], count
        assert again.storage.records.row(0, False)[:4] == row, count
        assert (again.state()["game"], device.notices) == (device.state()["game"], []), count
    assert 50 < count < 999
