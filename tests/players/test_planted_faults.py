"""Each planted fault is caught by a player, whose touch script then repeats the failure."""

from functools import partial

import pytest

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.fakes.interpreter import source_path
from support import bad_finger, monkey, touch_script
from support.players import play_carefully, play_clumsily

CLUMSY = partial(play_clumsily, "pico-restouch", 0, 8)
CAREFUL = partial(play_carefully, "esp32-cyd", 1, "Beginner", 1)
BAD_FINGER = partial(bad_finger.session, "esp32-cyd", 1, 120, 0.05, 95)
MONKEY = partial(monkey.episode, 2, 150)

# Who plays, the module, the right text, the wrong text, and the complaint.
FAULTS = {
    "the viewport misses the first column": (
        CLUMSY,
        "ui.viewport",
        "on_board = 0 <= column",
        "on_board = 0 < column",
        "taps landed",
    ),
    "a cell's damage is one row short": (
        MONKEY,
        "gfx.damage",
        "bottom = top + size if",
        "bottom = top + size - 1 if",
        "differs from a fresh repaint",
    ),
    "the kernel stops a box one pixel early": (
        MONKEY,
        "gfx.paint",
        "stop = item[_WIDTH] - inset",
        "stop = item[_WIDTH] - 1 - inset",
        "differs from a fresh repaint",
    ),
    "overlapping damage is not merged": (
        CLUMSY,
        "gfx.damage",
        "if end < 4 * MOST_RECTANGLES and (",
        "if end < 4 * MOST_RECTANGLES and (True or",
        "sent twice",
    ),
    "no wait for BSY": (
        CLUMSY,
        "hw.dma",
        'touch reading.\n        self._spi.write(b"")',
        "touch reading.",
        "wait for BSY",
    ),
    "opened cells are not redrawn": (
        MONKEY,
        "ui.screens.game",
        "self.canvas.damage_cells(cells, count)",
        "pass",
        "differs from a fresh repaint",
    ),
    "a hint is not framed": (CAREFUL, "ui.board_view", "_outline(cell, ink)", "flash(0)", "framed"),
    "a menu has no way back": (
        partial(monkey.episode, 1, 150, round_length=10),
        "ui.screens.page",
        "if back:",
        "if False:",
        "stuck on",
    ),
    "gaps are not bridged": (
        BAD_FINGER,
        "ui.gestures",
        "_LONGEST_GAP_MS = const(20)",
        "_LONGEST_GAP_MS = const(0)",
        "unintended dig",
    ),
    "a short hold is a tap": (
        BAD_FINGER,
        "ui.gestures",
        "_DOUBT_MS = const(80)",
        "_DOUBT_MS = const(0)",
        "unintended dig",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught_and_repeats(fault):
    play, module, right, wrong, complaint = FAULTS[fault]
    name = "minesweeper." + module
    source = source_path(name).read_text("utf-8")
    assert right in source
    sources = {name: source.replace(right, wrong)}
    with pytest.raises((AssertionError, ChipFault), match=complaint) as caught:
        play(sources=sources)
    script = caught.value.script_path.read_text()
    caught.value.script_path.unlink()
    with pytest.raises(caught.type) as repeated:
        touch_script.replay(script, sources)
    assert str(repeated.value) == str(caught.value)


def test_a_script_repeats_a_sound_run_exactly():
    first = monkey.episode(3, 40)
    second = touch_script.replay(first.script)
    assert (second.now_us, second.flash.files) == (first.now_us, first.flash.files)
    assert (second.panel.bytes, second.script) == (first.panel.bytes, first.script)
