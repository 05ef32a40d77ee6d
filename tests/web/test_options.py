"""The options, and the preview of a chord."""

from playwright.sync_api import expect

from support.small_board import ID

FAKE_WAKE_LOCKS = """() => {
  window.locks = [];
  navigator.wakeLock.request = async () => {
    const lock = { released: false, release: async () => (lock.released = true) };
    locks.push(lock);
    return lock;
  };
}"""
HELD = "count => locks.filter((lock) => !lock.released).length === count"


def test_a_chord_shows_its_cells_and_the_options_change_it_and_are_stored(desktop):
    tab, mouse = desktop.follow(f"#game={ID}"), desktop.page.mouse
    tab.click(2, 3, "right")
    mouse.move(*tab.point(2, 2))
    mouse.down()
    assert "closed" not in tab.colours(3, 3) and "closed" in tab.colours(4, 3)
    mouse.move(*tab.point(0, 0))
    mouse.up()
    assert "closed" in tab.colours(3, 3) and "number-1" in tab.colours(1, 2)

    tab.flip("Chording off", "Fade finished", "Keep flag mode")
    assert "number-1" not in tab.colours(1, 2) and "number-1" in tab.colours(2, 2)
    tab.reload()
    tab.click(2, 2)
    assert tab.rows()[3] == " 1F...1 "
    tab.click(2, 3, "right")
    assert "number-1" in tab.colours(1, 2)
    tab.press("Flag mode")
    tab.follow("#size=9x9&mines=10")
    expect(tab.page.locator("#flag-mode")).to_have_attribute("aria-pressed", "true")


def test_the_screen_stays_on_even_after_the_tab_was_hidden(desktop):
    page = desktop.page
    page.evaluate(FAKE_WAKE_LOCKS)
    desktop.flip("Screen stays on")
    page.wait_for_function(HELD, arg=1)
    page.evaluate("locks[0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    page.wait_for_function(HELD, arg=1)
    desktop.flip("Screen stays on")
    page.wait_for_function(HELD, arg=0)
