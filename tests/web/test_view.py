"""The player finds a game as it was left, and a large board opens where the action is."""

import json

import pytest
from playwright.sync_api import expect

from support.small_board import ID, replayed, rows_of
from web.tab import EXPERT, NARROW_PHONE

# Five mines fence in the start, which is the bottom right cell, and so the ID's last bit.
FENCE = sum(1 << 30 * up + left for left, up in [(2, 0), (2, 1), (2, 2), (1, 2), (0, 2)])
FAR_START = f"30x30:29,29,u{FENCE:0225x}"
SCROLL = "[scroller.scrollLeft, scroller.scrollTop]"


@pytest.fixture(params=[NARROW_PHONE, {}], ids=["phone", "desktop"])
def far(new_tab, request):
    tab = new_tab(**request.param).open(f"#game={FAR_START}")
    tab.size = (30, 30)
    return tab


def test_a_shared_or_retried_board_opens_at_its_start_and_a_new_one_in_the_middle(far):
    assert far.has_in_sight(29, 29)
    far.click(27, 27)
    far.page.evaluate("scroller.scrollTo(0, 0)")
    far.press("Take back")
    assert far.has_in_sight(27, 27)
    far.page.keyboard.press("Enter")
    far.page.keyboard.press("Enter")
    far.page.wait_for_selector("[data-state=lost]")
    far.page.evaluate("scroller.scrollTo(0, 0)")
    far.press("Same board")
    assert far.has_in_sight(29, 29)
    far.page.keyboard.press("r")
    far.press("Give it up")
    far.page.wait_for_selector("[data-state=ready]")
    assert far.has_in_sight(15, 15) and not far.has_in_sight(29, 29)


def test_a_reload_keeps_the_view_and_the_cursor(far):
    far.page.evaluate("scroller.scrollTo(0, 0)")
    far.click(1, 2, "right")
    far.stored()
    far.page.evaluate("scroller.scrollTo(20, 30)")
    place = far.page.evaluate(SCROLL)
    far.reload()
    assert far.page.evaluate(SCROLL) == pytest.approx(place, abs=1)
    far.page.keyboard.press("Space")
    far.shows("#spoken", "flag, column 2, row 3")


@pytest.mark.parametrize("view", [None, 7, {"cursor": 9999, "centre": ["a", None]}])
def test_a_save_with_no_usable_view_opens_at_its_start(new_tab, view):
    first = new_tab(**NARROW_PHONE).open(f"#game={FAR_START}")
    save = json.dumps({"version": 1, "data": json.loads(first.stored())["data"], "view": view})
    first.page.add_init_script(f"localStorage.setItem('minesweeper.game', {json.dumps(save)})")
    first.reload()
    first.size = (30, 30)
    first.shows("#message", "as you left it")
    assert first.has_in_sight(29, 29)


def test_turning_the_phone_keeps_the_same_cells_in_sight(new_tab):
    tab = new_tab(**NARROW_PHONE).open(f"#game={FAR_START}")
    tab.size = (30, 30)
    tab.page.set_viewport_size({"width": 640, "height": 360})
    tab.stored()
    assert tab.has_in_sight(29, 29)


@pytest.mark.parametrize("link", [f"#game={ID}", EXPERT], ids=["under way", "untouched"])
def test_flag_mode_outlasts_a_reload_but_not_the_game(new_tab, link):
    tab = new_tab().open(link)
    switch = tab.page.locator("#flag-mode")
    tab.press("Flag mode")
    tab.reload()
    expect(switch).to_have_attribute("aria-pressed", "true")
    tab.page.keyboard.press("r")
    if link != EXPERT:
        tab.press("Give it up")
    expect(switch).to_have_attribute("aria-pressed", "false")


def test_the_move_file_of_a_reloaded_game_leads_to_its_position(new_tab):
    tab = new_tab().open(f"#game={ID}")
    tab.click(2, 3, "right")
    tab.reload()
    tab.click(2, 2)
    tab.press("Share")
    with tab.page.expect_download() as download:
        tab.press("Save moves")
    assert rows_of(replayed(download.value.path().read_text())) == tab.rows()
