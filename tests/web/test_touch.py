"""A finger on a phone: no move that was not meant, and no clear move dropped."""

import pytest
from playwright.sync_api import expect

from support.small_board import ID, OPENING
from web.tab import EXPERT, PHONE, SETTINGS, Finger

HOLD_MS = 400
NEARLY_A_HOLD_MS = 300
SCROLL_TO = """left => new Promise((done) => {
  scroller.addEventListener("scroll", () => done(), { once: true });
  scroller.scrollLeft = left;
})"""


@pytest.fixture
def tab(phone):
    return phone.follow(f"#game={ID}")


@pytest.fixture
def large(phone):
    return phone.follow(EXPERT)


def is_refused(tab):
    return tab.page.locator(".refused .cross").is_visible()


def test_the_canvas_has_a_pixel_for_each_of_the_screen(tab):
    width, box = tab.page.evaluate("[board.width, board.getBoundingClientRect().width]")
    assert width == pytest.approx(box * PHONE["device_scale_factor"], abs=0.1)


def test_a_hold_marks_while_the_finger_is_still_down(tab):
    finger = Finger(tab)
    finger.down(tab.point(2, 3))
    tab.wait(HOLD_MS)
    assert tab.text("#counter") == "3"
    expect(tab.page.locator("#hold-ring.fired")).to_be_visible()
    finger.up()
    assert tab.rows()[3] == " 1F...1 "
    expect(tab.page.locator("#hold-ring")).to_be_hidden()


def test_the_ring_fills_up_and_a_press_that_is_nearly_a_hold_shows_its_refusal(tab):
    finger = Finger(tab)
    finger.down(tab.point(2, 3))
    expect(tab.page.locator("#hold-ring.filling")).to_be_visible()
    for milliseconds, unfilled in ((0, "1px"), (175, "0.5px")):
        tab.page.evaluate("time => { frozen.currentTime = time }", milliseconds)
        expect(tab.page.locator(".arc")).to_have_css("stroke-dashoffset", unfilled)
    finger.up(NEARLY_A_HOLD_MS)
    assert is_refused(tab) and tab.rows() == OPENING
    tab.page.evaluate("frozen.finish()")
    expect(tab.page.locator("#hold-ring")).to_be_hidden()


@pytest.mark.parametrize("slide", [14, 40])
def test_a_flick_does_not_dig(tab, slide):
    Finger(tab).stroke(2, 3, ms=50, slide=slide)
    assert tab.rows() == OPENING


@pytest.mark.parametrize("first_ms", [HOLD_MS, NEARLY_A_HOLD_MS, 60])
def test_a_clear_tap_elsewhere_lands_whatever_came_just_before(tab, first_ms):
    finger = Finger(tab, runs_timers=False)
    finger.stroke(3, 4, ms=first_ms)
    finger.stroke(3, 3, after_ms=110)
    finger.stroke(4, 3, after_ms=110)
    assert tab.rows()[3] == " 1.11.1 "


def test_a_finger_that_bounces_after_a_hold_does_not_dig_and_spoils_no_later_tap(tab):
    finger = Finger(tab, runs_timers=False)
    for _ in ("flag", "question", "closed"):
        finger.stroke(2, 3, ms=HOLD_MS)
    finger.stroke(2, 3, after_ms=30)
    assert is_refused(tab)
    finger.stroke(4, 3, after_ms=110)
    assert tab.rows()[3] == " 1..1.1 "


@pytest.mark.parametrize("slide", [(14, 0), (0, 60)])
def test_resting_and_then_dragging_leaves_the_mark_as_it_was(tab, slide):
    finger = Finger(tab)
    tab.click(2, 3, "right")
    before = tab.rows()
    for cell, counter in (((2, 3), "4"), ((3, 3), "2")):
        across, down = tab.point(*cell)
        finger.down((across, down))
        tab.wait(HOLD_MS)
        assert tab.text("#counter") == counter
        finger.move((across + slide[0], down + slide[1]))
        finger.up(1000)
        assert tab.rows() == before


@pytest.mark.parametrize(
    ("scroll_to", "after_ms", "length_ms"),
    [(280, 0, 60), (280, 0, HOLD_MS), (0, 100, 60), (0, 300, 60), (9999, 300, 60)],
)
def test_a_touch_that_stops_a_flick_does_nothing_even_at_the_edge(
    large, scroll_to, after_ms, length_ms
):
    finger, before = Finger(large), large.rows()
    large.page.evaluate(SCROLL_TO, scroll_to)
    x = next(x for x in range(2, 30) if large.has_in_sight(x, 8)) + 1
    finger.stroke(x, 8, ms=length_ms, after_ms=after_ms)
    assert is_refused(large) and large.rows() == before
    finger.stroke(x, 8, after_ms=400)
    assert large.rows()[8][x] == " "


def test_a_board_that_moves_under_a_finger_is_not_dug(large):
    finger = Finger(large)
    finger.down(large.point(15, 8))
    large.page.evaluate(SCROLL_TO, 280)
    assert is_refused(large)
    finger.up()
    assert large.rows()[8][15] == "."


def test_a_pinch_shows_the_whole_of_expert_and_a_tap_on_cells_that_small_zooms_in(large):
    finger, before = Finger(large), large.rows()
    x, y = large.middle("#stage")
    finger.down((x - 150, y), (x + 150, y))
    for spread in (100, 30):
        finger.move((x - spread, y), (x + spread, y))
    finger.up()
    assert large.has_in_sight(0, 0) and large.has_in_sight(29, 15)
    finger.stroke(27, 3)
    assert large.has_in_sight(27, 3) and not large.has_in_sight(0, 0)
    assert large.rows() == before
    finger.stroke(27, 3)
    assert large.rows()[3][27] == " "


def test_in_flag_mode_a_tap_is_the_sessions(tab):
    finger = Finger(tab)
    tab.press("Flag mode")
    finger.stroke(1, 2)  # flags around the number
    finger.stroke(2, 2)  # chords
    finger.stroke(5, 3)  # marks
    assert tab.rows()[3] == " 1F1.F1 "


def test_when_taps_flag_a_hold_digs_unless_it_becomes_a_drag(tab):
    tab.store({SETTINGS: '{"tapFlags": true}'})
    finger = Finger(tab)
    across, down = tab.point(2, 3)
    finger.down((across, down))
    finger.move((across + 30, down), after_ms=HOLD_MS)
    finger.up()
    assert tab.rows() == OPENING
    finger.stroke(3, 3, ms=HOLD_MS)
    finger.stroke(2, 3)
    tab.click(4, 3, "right")
    assert tab.rows()[3] == " 1F11.1 "
