"""The five options, the preview of a chord, and the jump on a large board."""

import json

from playwright.sync_api import expect

from support.small_board import ID, OPENING
from web.tab import NARROW_PHONE, Finger

BLUE, CLOSED = "1546e0", "a9bcd6"
HOLD_MS = 400
WAKE_LOCKS = """
window.locks = [];
navigator.wakeLock.request = async () => {
  const lock = { released: false, release: async () => (lock.released = true) };
  locks.push(lock);
  return lock;
};"""
HELD = "count => locks.filter((lock) => !lock.released).length === count"


def flip(tab, *labels):
    tab.open_menu("Options")
    for label in labels:
        tab.page.get_by_label(label).click()
    tab.press("Close")


def test_a_chord_shows_its_cells_and_the_options_change_it_and_are_stored(new_tab):
    tab = new_tab()
    tab.page.add_init_script(WAKE_LOCKS)
    tab.open(f"#game={ID}")
    expect(tab.page.locator("#options :checked")).to_have_count(0)
    tab.click(2, 3, "right")
    mouse = tab.page.mouse
    mouse.move(*tab.point(2, 2))
    mouse.down()
    assert CLOSED not in tab.colours(3, 3) and CLOSED in tab.colours(4, 3)
    mouse.move(*tab.point(0, 0))
    mouse.up()
    assert CLOSED in tab.colours(3, 3) and BLUE in tab.colours(1, 2)
    assert tab.page.evaluate(HELD, 0)

    flip(tab, "Chording off", "Fade finished", "Screen stays on", "Keep flag mode")
    assert BLUE not in tab.colours(1, 2) and BLUE in tab.colours(2, 2)
    tab.reload()
    tab.page.wait_for_function(HELD, arg=1)
    tab.click(2, 2)
    assert tab.rows()[3] == " 1F...1 "
    tab.click(2, 3, "right")
    assert BLUE in tab.colours(1, 2)

    tab.page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    tab.page.wait_for_function(HELD, arg=1)
    flip(tab, "Screen stays on")
    tab.page.wait_for_function(HELD, arg=0)
    tab.press("Flag mode")
    tab.open("#size=9x9&mines=10").press("Give it up")
    tab.shows("#title", "Beginner")
    expect(tab.page.locator("#flag-mode")).to_have_attribute("aria-pressed", "true")


def test_when_taps_flag_a_hold_digs_unless_it_becomes_a_drag(new_tab):
    stored = {"minesweeper.settings": json.dumps({"tapFlags": True})}
    tab = new_tab(also_stored=stored, **NARROW_PHONE).open(f"#game={ID}")
    finger = Finger(tab)
    across, down = tab.point(2, 3)
    finger.down((across, down))
    expect(tab.page.locator("#hold-ring.fired")).to_be_visible()
    finger.move((across + 30, down), HOLD_MS)
    finger.up()
    assert tab.rows() == OPENING
    finger.down(tab.point(3, 3))
    expect(tab.page.locator("#hold-ring.fired")).to_be_visible()
    finger.up(HOLD_MS)
    finger.stop_timers().stroke(2, 3)
    tab.click(4, 3, "right")
    assert tab.rows()[3] == " 1F11.1 "


def test_a_jump_finds_the_closed_cells_that_are_out_of_sight(new_tab):
    # Three mines shut in the corner at 29,29, and all the rest opens.
    tab = new_tab(**NARROW_PHONE).open(f"#game=30x30:0,0,u{1 << 31 | 1 << 30 | 1 << 1:0225x}")
    tab.size = (30, 30)
    assert not tab.has_in_sight(29, 29)
    tab.page.tap("#jump")
    assert tab.has_in_sight(29, 29)
    tab.page.keyboard.press("g")
    tab.shows("#message", "All unfinished numbers are in view.")
    tab.open(f"#game={ID}").press("Give it up")
    expect(tab.page.locator("#jump")).to_be_disabled()
