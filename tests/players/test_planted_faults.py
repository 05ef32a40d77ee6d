"""Each planted fault is caught by a player, whose touch script then repeats the failure."""

from array import array
from functools import partial, reduce

import pytest

from minesweeper.core.cells import column_of
from minesweeper.ui.gestures import TOO_SLOW
from minesweeper_sim.chips.fault import ChipFault
from support import bad_finger, monkey, touch_script
from support.players import play_carefully, play_clumsily

CLUMSY = partial(play_clumsily, "pico-restouch", 0, 8)
CAREFUL = partial(play_carefully, "esp32-cyd", 1, "Beginner", 1)
BAD_FINGER = partial(bad_finger.session, "esp32-cyd", 1, 120, 0.05, 95)
MONKEY = partial(monkey.episode, 2, 150)


def wander_into_the_records(patches):
    with touch_script.recording("esp32-cyd", patches=patches) as recorder:
        player = monkey.Monkey(recorder, 1).start()
        player.press("Pause", "Records")
        player.get_back_to_playing()


def wrapping(module, name, fault):
    """Patches that put `fault(real, *arguments)` in the place of a function or a method."""

    def patch(owner):
        *path, last = name.split(".")
        owner = reduce(getattr, path, owner)
        real = getattr(owner, last)
        setattr(owner, last, lambda *arguments, **named: fault(real, *arguments, **named))

    return {"minesweeper." + module: patch}


def nothing(*_):
    pass


def miss_the_first_column(real, viewport, x, y):
    cell = real(viewport, x, y)
    return cell if column_of(cell) else 0


def add_one_row_short(real, rectangles, end, left, top, right, bottom):
    is_whole_screen = not (left or top)  # which the fake panel would notice first
    return real(rectangles, end, left, top, right, max(top + 1, bottom - 1 + is_whole_screen))


def add_without_merging(real, rectangles, end, *edges):
    if end == len(rectangles):
        return real(rectangles, end, *edges)
    rectangles[end : end + 4] = array("H", edges)
    return end + 4


def compose_a_wrong_pixel(real, items, canvas, strip, *place):
    real(items, canvas, strip, *place)
    strip[2] ^= 1


def heading_with_no_way_back(real, page, *arguments, **named):
    body = real(page, *arguments, **named)
    page.buttons.clear()
    return body


def bridge_only_5_ms(real, gestures, *_):
    real(gestures, 5)


def take_a_short_hold_for_a_tap(real, *arguments):
    doubt = real(*arguments)
    return 0 if doubt == TOO_SLOW else doubt


# Who plays, the complaint, and where the fault goes.
FAULTS = {
    "the viewport misses the first column": (
        (CLUMSY, "taps landed"),
        ("ui.board.viewport", "Viewport.cell_under", miss_the_first_column),
    ),
    "damage is one row short": (
        (MONKEY, "differs from a fresh repaint"),
        ("gfx.damage", "add", add_one_row_short),
    ),
    "the kernel gets one pixel wrong": (
        (MONKEY, "differs from a fresh repaint"),
        ("gfx.paint", "compose", compose_a_wrong_pixel),
    ),
    "overlapping damage is not merged": (
        (CLUMSY, "sent twice"),
        ("gfx.damage", "add", add_without_merging),
    ),
    "no wait for the wire": (
        (CLUMSY, "wait for BSY"),
        ("hw.dma", "DmaLink.finish", nothing),
    ),
    "opened cells are not redrawn": (
        (MONKEY, "differs from a fresh repaint"),
        ("ui.board.screen", "BoardScreen.show_cells", nothing),
    ),
    "a hint is not drawn": (
        (CAREFUL, "ticked or crossed"),
        ("ui.board.grid", "Grid.badge", nothing),
    ),
    "a menu has no way back": (
        (wander_into_the_records, "stuck on"),
        ("ui.page", "Page.heading", heading_with_no_way_back),
    ),
    "gaps are not bridged": (
        (BAD_FINGER, "unintended dig|holds landed"),
        ("ui.gestures", "Gestures.__init__", bridge_only_5_ms),
    ),
    "a short hold is a tap": (
        (BAD_FINGER, "unintended dig"),
        ("ui.gestures", "Gestures._judge", take_a_short_hold_for_a_tap),
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught_and_repeats(fault):
    (play, complaint), place = FAULTS[fault]
    patches = wrapping(*place)
    with pytest.raises((AssertionError, ChipFault), match=complaint) as caught:
        play(patches=patches)
    script = caught.value.script_path.read_text()
    caught.value.script_path.unlink()
    with pytest.raises(caught.type) as repeated:
        touch_script.replay(script, patches)
    assert str(repeated.value) == str(caught.value)


def test_a_script_repeats_a_sound_run_exactly():
    first = monkey.episode(3, 40)
    second = touch_script.replay(first.script)
    assert (second.now_us, second.flash.files) == (first.now_us, first.flash.files)
    assert (second.panel.bytes, second.script) == (first.panel.bytes, first.script)
