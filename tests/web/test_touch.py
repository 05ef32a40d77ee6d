"""A finger on a phone: no move that was not meant, and no clear move dropped."""

import pytest
from playwright.sync_api import expect

from support.small_board import ID, OPENING
from web.tab import EXPERT, NARROW_PHONE, PHONE, Finger

HOLD_MS = 400
NEARLY_A_HOLD_MS = 300
# Stops each animation at its start, and so keeps what it shows on the screen.
FREEZE_ANIMATIONS = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...values) {
    window.frozen = animate.apply(this, values);
    frozen.pause();
    return frozen;
  };
}"""


@pytest.fixture
def tab(new_tab):
    return new_tab(**NARROW_PHONE).open(f"#game={ID}")


@pytest.fixture
def large(new_tab):
    tab = new_tab(**NARROW_PHONE).open(EXPERT)
    tab.size = (30, 16)
    tab.page.evaluate(FREEZE_ANIMATIONS)
    return tab


def test_the_canvas_has_a_pixel_for_each_of_the_screen(new_tab):
    tab = new_tab(**PHONE).open(f"#game={ID}")
    width, box = tab.page.evaluate("[board.width, board.getBoundingClientRect().width]")
    assert width == pytest.approx(box * PHONE["device_scale_factor"], abs=0.1)


def test_a_hold_marks_while_the_finger_is_still_down(tab):
    finger = Finger(tab)
    finger.down(tab.point(2, 3))
    tab.shows("#counter", "003")
    expect(tab.page.locator("#hold-ring.fired")).to_be_visible()
    finger.up(HOLD_MS)
    assert tab.rows()[3] == " 1F...1 "
    expect(tab.page.locator("#hold-ring")).to_be_hidden()


def test_the_ring_fills_up_and_a_press_that_is_nearly_a_hold_shows_its_refusal(tab):
    tab.page.evaluate(FREEZE_ANIMATIONS)
    finger = Finger(tab).stop_timers()
    finger.down(tab.point(2, 3))
    expect(tab.page.locator("#hold-ring.filling")).to_be_visible()
    for milliseconds, unfilled in ((0, "1px"), (175, "0.5px")):
        tab.page.evaluate("time => { frozen.currentTime = time }", milliseconds)
        expect(tab.page.locator(".arc")).to_have_css("stroke-dashoffset", unfilled)
    finger.up(NEARLY_A_HOLD_MS)
    expect(tab.page.locator(".refused .cross")).to_be_visible()
    assert tab.rows() == OPENING
    tab.page.evaluate("frozen.finish()")
    expect(tab.page.locator("#hold-ring")).to_be_hidden()


@pytest.mark.parametrize("slide", [14, 40])
def test_a_flick_does_not_dig(tab, slide):
    Finger(tab).stop_timers().stroke(2, 3, ms=50, slide=slide)
    assert tab.rows() == OPENING


@pytest.mark.parametrize("first_ms", [HOLD_MS, NEARLY_A_HOLD_MS, 60])
def test_a_clear_tap_elsewhere_lands_whatever_came_just_before(tab, first_ms):
    finger = Finger(tab).stop_timers()
    finger.stroke(3, 4, ms=first_ms)
    finger.stroke(3, 3, after_ms=110)
    finger.stroke(4, 3, after_ms=110)
    assert tab.rows()[3] == " 1.11.1 "


def test_a_finger_that_bounces_after_a_hold_does_not_dig_and_spoils_no_later_tap(tab):
    tab.page.evaluate(FREEZE_ANIMATIONS)
    finger = Finger(tab).stop_timers()
    for _ in ("flag", "question", "closed"):
        finger.stroke(2, 3, ms=HOLD_MS)
    finger.stroke(2, 3, after_ms=30)
    expect(tab.page.locator(".refused .cross")).to_be_visible()
    finger.stroke(4, 3, after_ms=110)
    assert tab.rows()[3] == " 1..1.1 "


@pytest.mark.parametrize("slide", [(14, 0), (-60, 0), (0, 60)])
def test_resting_and_then_dragging_leaves_the_mark_as_it_was(large, slide):
    finger = Finger(large)
    large.click(15, 8, "right")
    before = large.rows()
    for cell, counter in (((15, 8), "099"), ((16, 8), "097")):
        across, down = large.point(*cell)
        finger.down((across, down))
        large.shows("#counter", counter)
        finger.move((across + slide[0], down + slide[1]), HOLD_MS)
        finger.up(1000)
        large.shows("#counter", "098")
        assert large.rows() == before


@pytest.mark.parametrize("milliseconds", [60, HOLD_MS])
def test_touching_a_gliding_board_only_stops_it(large, milliseconds):
    finger = Finger(large).stop_timers()
    before = large.rows()
    large.page.evaluate(
        "new Promise(done => { scroller.onscroll = () => done(); scroller.scrollLeft += 20 })"
    )
    finger.stroke(15, 8, ms=milliseconds, after_ms=0)
    expect(large.page.locator(".refused .cross")).to_be_visible()
    assert large.rows() == before
    finger.stroke(15, 8)
    assert large.rows()[8][15] == " "


def test_a_board_that_moves_under_a_finger_is_not_dug(large):
    finger = Finger(large).stop_timers()
    finger.down(large.point(15, 8))
    large.page.evaluate("scroller.scrollLeft += 20")
    expect(large.page.locator(".refused .cross")).to_be_visible()
    finger.up()
    assert large.rows()[8][15] == "."


def test_in_flag_mode_a_tap_is_the_sessions(tab):
    finger = Finger(tab).stop_timers()
    tab.press("Flag mode")
    finger.stroke(1, 2)  # flags around the number
    finger.stroke(2, 2)  # chords
    finger.stroke(5, 3)  # marks
    assert tab.rows()[3] == " 1F1.F1 "
