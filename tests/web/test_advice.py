"""Hints, odds, verdicts and lessons, as the page draws them."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import minesweeper_web
from minesweeper.play import marks
from minesweeper.play.lessons import PATTERNS
from support.small_board import ID, OPENING, PAIR, THREE_TICKS, TOSS_UP
from web.tab import EXPERT, SMALLEST_PHONES

# The start is 0,0 and only cells near it are safe. Nothing is known of the mine at 29,29.
CORNER_MINE = f"30x30:0,0,u{1 << 899 - 61 | 1 << 899 - 32 | 1:0225x}"
DEEP = "8x8:0,0,u0000002400810042"  # the small board, with two more rows that no number touches
# Longer than any step of a proof.
LONG_STEP = "Suppose that the framed cell is a mine. Then the circled 2 has all its mines. " * 3
FITS = """text => {
  message.textContent = text;
  dispatchEvent(new Event("resize"));
  return message.scrollHeight <= message.clientHeight;
}"""


def last_step(tab):
    while not re.fullmatch(r"(\d+)/\1", tab.text("#step")):
        tab.keys("m")


def test_the_page_has_a_shape_for_every_mark():
    script = (Path(minesweeper_web.__file__).parent / "page" / "marks.js").read_text()
    bits = {name: int(bit) for name, bit in re.findall(r"const (\w+) = (\d+);", script)}
    single = {name: bit for name, bit in vars(marks).items() if name.isupper()}
    assert bits == {name: bit for name, bit in single.items() if bit.bit_count() == 1}
    assert sorted(re.findall(r"^  \[(\w+), ", script, re.MULTILINE)) == sorted(bits)


def test_a_hint_is_drawn_step_by_step(phone):
    tab = phone.follow(f"#game={PAIR}")
    tab.press("Hint")
    tab.shows("#message", "circled 1")
    assert "first" in tab.colours(0, 1) and "safe" not in tab.colours(2, 0)
    tab.press("More")
    last_step(tab)
    assert "second" in tab.colours(1, 1) and "safe" in tab.colours(2, 0)
    assert "first" in tab.colours(1, 0)
    tab.click(2, 0)
    expect(tab.page.locator("#next-step")).to_be_hidden()
    assert "closed" in tab.colours(1, 0)


def test_a_hint_and_then_enter_never_loses(desktop):
    tab = desktop.follow(f"#game={ID}")
    for _ in range(12):
        tab.keys("i")
        for _ in range(int(tab.text("#step").split("/")[1])):
            tab.keys("Enter")
        if tab.state != "running":
            break
    assert tab.state == "won"


def test_enter_digs_a_guess_only_after_saying_that_it_is_one(desktop):
    tab = desktop.follow(f"#game={TOSS_UP}")
    tab.click(7, 0)
    before = tab.rows()
    tab.keys("i")
    last_step(tab)
    tab.keys("Enter")
    assert "only a guess" in tab.text("#message") and tab.rows() == before
    tab.keys("Enter")
    assert tab.rows() != before


def test_a_wrong_flag_is_shown_again_after_a_take_back_and_comes_straight_off(desktop):
    tab = desktop.follow(f"#game={ID}")
    tab.click(3, 3, "right")
    tab.click(2, 2)
    assert tab.state == "lost" and "flag" in tab.text("#message")
    tab.press("Take back")
    assert "closed" not in tab.colours(3, 3)
    tab.click(3, 3, "right")
    assert tab.rows() == OPENING


def test_the_first_help_in_a_game_that_counts_asks(desktop):
    tab = desktop.follow("#size=16x16&mines=40")
    tab.click(8, 8)
    tab.press("Odds")
    assert tab.text("#confirm-text") == "This game will then set no record."
    tab.press("Not now")
    assert not tab.game().practice
    tab.keys("o", "Enter")
    assert tab.game().practice


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_odds_are_on_the_frontier_and_a_proven_flag_stays_a_flag(desktop, theme):
    tab = desktop.follow(f"#game={DEEP}")
    tab.prefer(theme)
    tab.click(2, 3, "right")
    flag, far = tab.cell_picture(2, 3), tab.cell_picture(3, 7)
    tab.press("Odds")
    assert re.search(r"Other cells: \d+%", tab.text("#message"))
    assert (tab.cell_picture(2, 3), tab.cell_picture(3, 7)) == (flag, far)
    assert "safe" in tab.colours(3, 3) and "odds-mine" in tab.colours(5, 3)
    tab.keys("o")
    assert "closed" in tab.colours(3, 3)


def test_the_best_guess_stands_out_and_is_spoken(desktop):
    tab = desktop.follow(f"#game={TOSS_UP}")
    tab.click(7, 0)
    tab.keys("o", *"hhhhhhh")
    spoken = [tab.text("#spoken")]
    tab.keys("l")
    spoken.append(tab.text("#spoken"))
    assert all(text.startswith("closed, 50%") for text in spoken)
    best = [x for x in range(8) if "gold" in tab.colours(x, 0)]
    assert best in ([0], [1]) and "best guess" in spoken[best[0]]


def test_the_mine_that_went_off_stays_a_mine_on_red_at_every_step(desktop):
    tab = desktop.follow(f"#game={ID}")
    tab.click(2, 3)
    mine = tab.cell_picture(2, 3)
    assert {"blast", "mine"} <= tab.colours(2, 3)
    last_step(tab)
    assert {"blast", "mine"} <= tab.colours(2, 3) and "ink" not in tab.colours(2, 3)
    assert tab.reload().cell_picture(2, 3) == mine
    tab.press("Same board")
    assert tab.rows() == OPENING


@pytest.mark.parametrize("size", SMALLEST_PHONES)
def test_a_long_step_shows_whole(phone, size):
    tab = phone.follow(f"#game={PAIR}")
    tab.resize(*size)
    tab.press("Hint")
    assert tab.page.evaluate(FITS, LONG_STEP)


def test_a_hint_is_brought_into_sight(phone):
    tab = phone.follow(EXPERT)
    tab.click(15, 8)
    tab.page.evaluate("scroller.scrollTo(9999, 0)")
    tab.press("Hint")
    canvas = tab.canvas()
    cells = [(x, y) for x in range(10, 21) for y in range(5, 12)]
    (circled,) = (cell for cell in cells if "first" in tab.colours(*cell, canvas))
    assert tab.has_in_sight(*circled)


@pytest.mark.parametrize("by_mouse", [True, False])
def test_following_a_hint_scrolls_for_the_keys_but_never_under_the_mouse(desktop, by_mouse):
    tab = desktop.follow(f"#game={THREE_TICKS}")
    tab.keys("i")
    last_step(tab)
    tab.page.evaluate("scroller.scrollTop = 2 * board.clientHeight / 30")
    before = tab.point(2, 2)
    if by_mouse:
        tab.click(2, 2)
    else:
        tab.keys("Enter")
    tab.shows("#message", "Dig the 2 ticked cells")
    assert (tab.point(2, 2) == before) == by_mouse


def test_the_board_shrinks_to_show_both_cells_of_a_verdict(phone):
    tab = phone.follow(f"#game={CORNER_MINE}")
    width = tab.box("#board")["width"]
    tab.page.evaluate("scroller.scrollTo(9999, 9999)")
    tab.click(29, 29)
    tab.shows("#message", "needless guess")
    assert tab.has_in_sight(29, 29) and tab.has_in_sight(3, 3)
    tab.press("Take back")
    assert tab.box("#board")["width"] == width


def test_the_help_has_a_picture_for_each_step(desktop):
    desktop.open_menu("Help")
    steps = [text for pattern in PATTERNS for text, _ in pattern.steps]
    expect(desktop.page.locator(".step:has(canvas)")).to_have_text(steps)
