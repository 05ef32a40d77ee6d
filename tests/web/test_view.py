"""The player finds a game as it was left, and a large board opens where the action is."""

import json

import pytest
from playwright.sync_api import expect

from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
from minesweeper.play.session import Session
from minesweeper.store import savegame
from support.small_board import ID, replayed, rows_of
from web.tab import PHONE

# Five mines fence in the start, which is the bottom right cell, and so the ID's last bit.
FENCE = sum(1 << 30 * up + left for left, up in [(2, 0), (2, 1), (2, 2), (1, 2), (0, 2)])
FAR_START = f"30x30:29,29,u{FENCE:0225x}"
SCROLL = "[scroller.scrollLeft, scroller.scrollTop]"


@pytest.fixture
def far(phone):
    return phone.follow(f"#game={FAR_START}")


def test_a_shared_or_retried_board_opens_at_its_start_and_a_new_one_in_the_middle(far):
    assert far.has_in_sight(29, 29)
    far.click(27, 27)
    far.page.evaluate("scroller.scrollTo(0, 0)")
    far.press("Take back")
    assert far.has_in_sight(27, 27)
    far.click(27, 27)
    far.page.evaluate("scroller.scrollTo(0, 0)")
    far.press("Same board")
    assert far.has_in_sight(29, 29)
    far.press("Restart")
    far.press("Give it up")
    assert far.has_in_sight(15, 15) and not far.has_in_sight(29, 29)


def test_a_reload_keeps_the_view_the_cursor_the_flag_mode_and_the_moves(far):
    far.page.evaluate("scroller.scrollTo(0, 0)")
    far.click(1, 2, "right")
    far.press("Flag mode")
    far.page.evaluate("scroller.scrollTo(20, 30)")
    far.reload()
    assert far.page.evaluate(SCROLL) == pytest.approx([20, 30], abs=1)
    switch = far.page.locator("#flag-mode")
    expect(switch).to_have_attribute("aria-pressed", "true")
    far.keys("Space")
    assert far.text("#spoken") == "question mark, column 2, row 3"
    far.press("Menu")
    far.press("Share")
    assert rows_of(replayed(far.saved_moves())) == far.rows()
    far.keys("Escape")
    far.follow(f"#game={ID}")
    expect(switch).to_have_attribute("aria-pressed", "false")


def test_a_save_with_no_usable_view_opens_at_its_start(new_profile):
    session = Session(Pcg32())
    session.load(gameid.parse(FAR_START))
    save = {
        "version": savegame.VERSION,
        "data": b"".join(savegame.pack(session)).hex(),
        "view": {"cursor": 9999, "centre": ["a", None], "zoom": "far"},
    }
    tab = new_profile({"minesweeper.game": json.dumps(save)}, PHONE).new_tab().open()
    assert tab.state == "running" and tab.has_in_sight(29, 29)


def test_turning_the_phone_keeps_the_same_cells_in_sight(far):
    expect(far.page.locator(".more.left")).to_be_visible()
    expect(far.page.locator(".more.right")).to_be_hidden()
    far.resize(640, 360)
    assert far.has_in_sight(29, 29)


def test_a_jump_finds_the_closed_cells_that_are_out_of_sight(phone):
    # Three mines shut in the corner at 29,29, and all the rest opens.
    tab = phone.follow(f"#game=30x30:0,0,u{1 << 31 | 1 << 30 | 1 << 1:0225x}")
    assert not tab.has_in_sight(29, 29)
    tab.press("Jump")
    assert tab.has_in_sight(29, 29)
    tab.keys("g")
    assert tab.text("#message") == "All unfinished numbers are in view."
