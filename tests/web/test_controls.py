"""What is around the board: it stays put, passes no click on, and says what is wrong."""

import pytest
from playwright.sync_api import expect

from support.small_board import ID, OPENING
from web.tab import EXPERT, NARROW_PHONE, PHONE_ON_ITS_SIDE, Finger, Mouse

PLACES = """[...document.querySelectorAll("#stage, #scroller, nav button")]
  .map((part) => JSON.stringify([part.matches("button") && part.textContent,
                                 part.getBoundingClientRect()]))"""


def double_click(tab, selector, by_touch):
    """The page settles between the halves, whose made-up times are 200 ms apart."""
    point = tab.middle(selector)
    pointer = Finger(tab).stop_timers() if by_touch else Mouse(tab)
    for after_ms in (1000, 200):
        pointer.down(point, after_ms)
        pointer.up()
        tab.stored()


def switch_question_marks_off(tab):
    tab.press("New game")
    tab.page.get_by_label("Question marks").uncheck()
    tab.press("Start")
    tab.size = (9, 9)


@pytest.mark.parametrize("by_touch", [False, True])
@pytest.mark.parametrize("button", ["[value=keep]", "[value=give-up]"])
def test_a_double_click_on_a_dialog_does_not_reach_the_board(new_tab, by_touch, button):
    tab = new_tab(**(NARROW_PHONE if by_touch else {})).open("#size=30x30&mines=500&seed=1")
    tab.size = (30, 30)
    tab.click(15, 12)
    before = tab.rows()
    tab.page.keyboard.press("r")
    point = tab.middle(button)
    double_click(tab, button, by_touch)
    tab.page.wait_for_function("point => document.elementFromPoint(...point) === board", arg=point)
    assert tab.rows() == (before if "keep" in button else ["." * 30] * 30)


def test_a_double_click_does_not_answer_the_dialog_that_it_opens(new_tab):
    tab = new_tab(viewport={"width": 360, "height": 520}).open(f"#game={ID}")
    tab.page.evaluate(
        """() => {
          const { left, top } = document.getElementById("new").getBoundingClientRect();
          const cancel = document.querySelector("#new-dialog [data-closes]");
          Object.assign(cancel.style, { position: "fixed", left: `${left}px`, top: `${top}px` });
        }"""
    )
    double_click(tab, "#new", by_touch=False)
    expect(tab.page.locator("#new-dialog")).to_be_visible()


def test_a_second_enter_meant_for_a_dialog_does_not_dig(new_tab):
    tab = new_tab().open(f"#game={ID}")
    for key in (*"lljjj", "r", "Enter", "Enter"):  # on a mine
        tab.page.keyboard.press(key)
    assert tab.rows() == OPENING


@pytest.mark.parametrize("screen", [NARROW_PHONE, PHONE_ON_ITS_SIDE, {}])
def test_neither_the_board_nor_a_button_ever_moves(new_tab, screen):
    tab = new_tab(**screen).open(EXPERT + "&no-guess")
    tab.size = (30, 16)
    places = tab.page.evaluate(PLACES)

    def check(state):
        tab.page.wait_for_selector(f"[data-state={state}]")
        assert tab.page.evaluate(PLACES) == places
        assert tab.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    tab.click(15, 8)
    check("running")
    tab.press("Hint")
    tab.shows("#message", "circled")
    check("running")
    tab.click(*next(cell for cell in tab.mines() if tab.has_in_sight(*cell)))
    check("lost")
    tab.press("Take back")
    check("running")
    tab.open("#nothing").shows("#warning", "names no board")
    check("running")


def test_a_broken_link_is_explained_until_the_player_has_read_it(new_tab):
    tab = new_tab().open(f"#game={ID}")
    tab.click(2, 3)
    tab.stored()
    tab = new_tab().open("#game=nonsense")  # a page that loads, and has a loss to judge
    tab.shows("#message", "mine")
    tab.press("Take back")
    expect(tab.page.get_by_text("This link cannot be opened")).to_be_visible()
    tab.press("Dismiss")
    expect(tab.page.locator("#warnings")).to_be_hidden()


@pytest.mark.parametrize("screen", [NARROW_PHONE, PHONE_ON_ITS_SIDE])
def test_a_size_out_of_range_is_explained_beside_its_field(new_tab, screen):
    tab = new_tab(**screen).open()
    tab.press("New game")
    problem = tab.page.locator("#new-problem")
    for name, typed, sentence in [
        ("Width", "-5", "Width must be 4 to 30, not -5."),
        ("Width", "1e1", "Width must be 4 to 30, not 1e1."),
        ("Height", "9.5", "Height must be 4 to 30, not 9.5."),
        ("Height", "", "Height must be 4 to 30."),
        ("Mines", "0", "Mines must be 1 to 72, not 0."),
        ("Mines", "9" * 40, "Mines must be 1 to 72."),
    ]:
        field = tab.page.get_by_label(name, exact=True)
        field.fill(typed)
        tab.press("Start")
        expect(problem).to_have_text(sentence)
        expect(problem).to_be_in_viewport(ratio=0.9)
        expect(field).to_be_focused()
        expect(field).to_have_attribute("aria-invalid", "true")
        field.fill(" 9 ")
        expect(problem).to_be_empty()


def test_whatever_has_the_focus_wears_a_ring(new_tab):
    tab = new_tab().open(f"#game={ID}")
    ring = """() => {
      const wearer = document.activeElement.closest("#scroller, .level") ?? document.activeElement;
      return [document.activeElement.id, getComputedStyle(wearer).outlineStyle];
    }"""
    for name in ("board", "hint", "odds", "flag-mode", "new"):
        tab.page.keyboard.press("Tab")
        assert tab.page.evaluate(ring) == [name, "solid"]
    tab.page.keyboard.press("Enter")
    for _ in ("level", "width", "height", "mines", "no guess", "questions", "cancel", "start"):
        assert tab.page.evaluate(ring)[1] == "solid"
        tab.page.keyboard.press("Tab")


def test_with_question_marks_off_nothing_makes_or_offers_one(new_tab):
    tab = new_tab().open()
    switch_question_marks_off(tab)
    tab.page.keyboard.press("?")
    tab.page.mouse.click(*tab.point(0, 0), button="right", delay=700)
    assert "".join(tab.rows()) == "F" + "." * 80
    tab.press("Help")
    expect(tab.page.locator("#help-heading")).to_be_visible()
    expect(tab.page.locator("#question-help")).to_be_hidden()


def test_a_slow_right_click_on_a_number_still_flags_around_it(new_tab):
    tab = new_tab().open(f"#game={ID}")
    tab.page.mouse.click(*tab.point(1, 2), button="right", delay=700)
    assert tab.rows()[3] == " 1F...1 "


def test_a_pasted_link_opens_its_board_and_a_bad_one_says_why(new_tab):
    tab = new_tab(**NARROW_PHONE).open()
    tab.press("New game")
    tab.press("Paste an ID")
    field = tab.page.get_by_label("Game ID or link")
    field.fill("sgtpuzzles:mines:9x9n10#123")
    tab.press("Open")
    tab.shows("#paste-problem", "no mines yet")
    field.fill(f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html#{ID}")
    field.press("Enter")
    assert tab.rows() == OPENING
