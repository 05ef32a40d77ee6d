"""What is around the board: it stays put, passes no click on, and says what is wrong."""

import pytest
from playwright.sync_api import expect

from support.small_board import ID, OPENING
from web.tab import EXPERT, SMALLEST_PHONES, Finger

PLACES = """[...document.querySelectorAll("#stage, header button, nav button")]
  .map((part) => JSON.stringify([part.id, part.getBoundingClientRect()]))"""
CUT_OFF = """[...document.querySelectorAll("header button, footer button, #position, #result")]
  .filter((part) => part.checkVisibility())
  .filter((part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    return !isInside || part.scrollWidth > part.clientWidth;
  })
  .map((part) => part.id)"""


def double_click(tab, point, by_touch):
    finger = Finger(tab)
    for after_ms in (1000, 200):
        if by_touch:
            finger.down(point, after_ms=after_ms)
            finger.up()
        else:
            tab.wait(after_ms)
            tab.page.mouse.click(*point)
        tab.settle()


@pytest.mark.parametrize("by_touch", [False, True])
@pytest.mark.parametrize("button", ["#refuse", "#agree"])
def test_a_double_click_on_a_dialog_does_not_reach_the_board(phone, by_touch, button):
    tab = phone.follow("#size=30x30&mines=500&seed=1")
    tab.click(15, 12)
    before = tab.rows()
    tab.press("Restart")
    point = tab.middle(button)
    double_click(tab, point, by_touch)
    assert tab.page.evaluate("point => document.elementFromPoint(...point) === board", point)
    assert tab.rows() == (before if button == "#refuse" else ["." * 30] * 30)


def test_a_double_click_does_not_press_the_button_that_takes_the_place_of_the_first(desktop):
    tab = desktop.follow(f"#game={ID}")
    point = tab.middle("#odds")
    tab.click(2, 3)
    double_click(tab, (point[0] + 30, point[1]), by_touch=False)  # on Play again, and then on Odds
    assert tab.state == "ready" and tab.text("#message").startswith("Dig anywhere")


def test_a_second_enter_meant_for_a_dialog_does_not_dig(desktop):
    tab = desktop.follow(f"#game={ID}")
    tab.keys(*"lljjj", "r", "Enter", "Enter")  # on a mine
    assert tab.rows() == OPENING


def test_only_the_buttons_that_apply_show(desktop):
    tab = desktop.follow(f"#game={ID}")
    assert tab.buttons() == ["Flag", "Hint", "Odds"]
    tab.click(2, 3)
    assert tab.buttons() == ["Take back", "Same board", "Review", "Play again"]
    tab.press("Take back")
    tab.win()
    assert tab.buttons() == ["Share", "Same board", "Review", "Play again"]
    tab.follow("#size=30x30&mines=99").click(15, 15)
    assert tab.buttons() == ["Flag", "Hint", "Odds", "Whole", "Jump"]
    assert tab.page.locator(":is(header, nav) :disabled").count() == 0


@pytest.mark.parametrize("size", SMALLEST_PHONES)
def test_nothing_moves_during_a_game_and_nothing_is_cut_off(phone, size):
    tab = phone
    tab.resize(*size)
    tab.follow(EXPERT)
    places = tab.page.evaluate(PLACES)
    tab.click(15, 8)
    for name in ("Hint", "Odds", "Flag mode", "Whole", "Closer", "Flag mode"):
        tab.press(name)
        assert tab.page.evaluate(PLACES) == places
    assert tab.page.evaluate(CUT_OFF) == []
    tab.click(*next(cell for cell in tab.mines() if tab.has_in_sight(*cell)))
    assert tab.page.evaluate(PLACES)[:4] == places[:4]  # the header and the board
    assert tab.page.evaluate(CUT_OFF) == []
    tab.press("Review")
    assert "Leave" in tab.buttons() and tab.page.evaluate(CUT_OFF) == []


def test_a_size_out_of_range_is_explained_beside_its_field(phone):
    tab = phone.follow("#size=9x9&mines=10")
    tab.resize(*SMALLEST_PHONES[1])
    tab.press("New game")
    problem = tab.page.locator("#new-problem")
    for name, typed, sentence in [
        ("Width", "1e1", "Width must be 4 to 30, not 1e1."),
        ("Height", "", "Height must be 4 to 30."),
        ("Mines", "0", "Mines must be 1 to 72, not 0."),
        ("Mines", "9" * 40, "Mines must be 1 to 72."),
    ]:
        field = tab.page.get_by_label(name, exact=True)
        field.fill(typed)
        field.press("Enter")
        expect(problem).to_have_text(sentence)
        expect(problem).to_be_in_viewport(ratio=0.9)
        expect(field).to_be_focused()
        expect(field).to_have_attribute("aria-invalid", "true")
        field.fill(" 9 ")
        expect(problem).to_be_empty()


def test_the_focus_wears_a_ring_and_on_the_board_shows_and_speaks_the_cursor(desktop):
    tab = desktop.follow(f"#game={ID}")
    ring = """() => {
      const wearer = document.activeElement.closest("#scroller") ?? document.activeElement;
      return [document.activeElement.id, getComputedStyle(wearer).outlineStyle];
    }"""
    tab.page.focus("#new")
    for name in ("restart", "board", "flag-mode", "hint", "odds"):
        tab.keys("Tab")
        assert tab.page.evaluate(ring) == [name, "solid"]
        assert ("cursor" in tab.colours(0, 0)) == (name == "board")
        assert tab.text("#spoken") == ("0, column 1, row 1" if name == "board" else "")
    tab.keys("l", "j", "j")
    assert tab.text("#spoken") == "1, column 2, row 3"
    tab.keys("i", "m", "m")  # which moves the cursor
    (cell,) = ((x, y) for x in range(8) for y in (2, 3, 4) if "cursor" in tab.colours(x, y))
    assert tab.text("#spoken").endswith(f"column {cell[0] + 1}, row {cell[1] + 1}")


def test_with_question_marks_off_nothing_makes_or_offers_one(desktop):
    tab = desktop
    tab.press("New game")
    tab.page.get_by_label("Question marks").uncheck()
    tab.press("Start")
    tab.keys("?")
    tab.click(0, 0, "right", held_ms=700)
    assert "".join(tab.rows()) == "F" + "." * 15
    tab.keys("p")
    expect(tab.page.locator("#help")).to_be_visible()
    expect(tab.page.locator("#question-help")).to_be_hidden()


def test_a_slow_right_click_on_a_number_still_flags_around_it(desktop):
    tab = desktop.follow(f"#game={ID}")
    tab.click(1, 2, "right", held_ms=700)
    assert tab.rows()[3] == " 1F...1 "
