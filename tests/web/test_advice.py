"""Hints, odds, verdicts and lessons, as the page draws them."""

import pytest
from playwright.sync_api import expect

from minesweeper.play.lessons import PATTERNS
from minesweeper.play.words import THREE_BV
from support.small_board import PAIR, TOSS_UP
from web.tab import NARROW_PHONE, PHONE_ON_ITS_SIDE

FIRST, SECOND, SAFE, CLOSED = "b34a00", "5b21b6", "6fdc96", "a9bcd6"
EVEN_ODDS = "3563a8"
# The start is 0,0 and only cells near it are safe. Nothing is known of the mine at 29,29.
CORNER_MINE = f"30x30:0,0,u{1 << 899 - 61 | 1 << 899 - 32 | 1:0225x}"
FITS = "message.scrollHeight <= message.clientHeight + 1"


@pytest.mark.parametrize("screen", [NARROW_PHONE, PHONE_ON_ITS_SIDE])
def test_a_hint_is_drawn_step_by_step(new_tab, screen):
    tab = new_tab(**screen).open(f"#game={PAIR}")
    tab.size = (5, 4)
    tab.press("Hint")
    tab.shows("#message", "The circled 1")
    assert FIRST in tab.colours(0, 1) and SECOND not in tab.colours(1, 1)
    tab.press("More")
    tab.shows("#message", "The boxed 1")
    assert tab.page.evaluate(FITS)
    assert SECOND in tab.colours(1, 1) and SAFE in tab.colours(2, 0)
    assert {FIRST, SECOND} <= tab.colours(1, 0)
    tab.click(2, 0)
    expect(tab.page.locator("#next-step")).to_be_hidden()
    assert CLOSED in tab.colours(1, 0)


def test_the_odds_are_drawn_and_spoken_until_they_are_switched_off(new_tab):
    tab = new_tab().open(f"#game={TOSS_UP}")
    tab.size = (8, 4)
    tab.press("Odds")
    tab.shows("#message", "chance of a mine")
    assert EVEN_ODDS in tab.colours(1, 0)
    for key in "kkkhhhh":
        tab.page.keyboard.press(key)
    tab.shows("#spoken", "closed, 50%, column 1, row 1")
    tab.page.keyboard.press("o")
    assert CLOSED in tab.colours(1, 0)
    tab.click(0, 0)
    tab.shows("#message", "A forced guess")


def test_the_board_shrinks_to_show_both_cells_of_a_verdict(new_tab):
    tab = new_tab(**NARROW_PHONE).open(f"#game={CORNER_MINE}")
    tab.size = (30, 30)
    width = tab.box("#board")["width"]
    tab.page.evaluate("scroller.scrollTo(9999, 9999)")
    tab.click(29, 29)
    tab.shows("#message", "A needless guess")
    assert tab.page.evaluate(FITS)
    assert tab.has_in_sight(29, 29) and tab.has_in_sight(3, 3)
    tab.press("Take back")
    assert tab.box("#board")["width"] == width


def test_how_to_play_has_a_picture_for_each_step_and_says_what_3bv_is(new_tab):
    tab = new_tab().open()
    tab.press("Help")
    steps = [text for pattern in PATTERNS for text, _ in pattern.steps]
    expect(tab.page.locator(".step:has(canvas)")).to_have_text(steps)
    tab.shows("#help-dialog", THREE_BV)
