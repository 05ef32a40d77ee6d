"""What moves, frame by frame, and the result of a win."""

import pytest

from minesweeper.play import tunes
from support.small_board import ID, MINES
from web.kept import beginner_wins
from web.tab import SETTINGS

# Three mines shut in the corner at 29,29. One dig at 0,0 opens all the rest.
SHUT_CORNER = f"30x30:0,0,u{1 << 31 | 1 << 30 | 1 << 1:0225x}"
# A wall of mines down column 4. A dig at 15,0 opens all to its right, and does not win.
WALL = "16x4:0,0,u08000800c8004800"
NOTE_PITCHES = """() => {
  window.pitches = [];
  OscillatorNode.prototype.start = function () { pitches.push(this.frequency.value); };
  OscillatorNode.prototype.stop = () => {};
}"""


@pytest.fixture
def tab(desktop):
    desktop.prefer(motion="no-preference")
    desktop.page.evaluate(NOTE_PITCHES)
    return desktop


def plain_picture(tab):
    """A change of theme repaints every cell."""
    tab.wait(5000)
    for theme in ("dark", "light"):
        tab.prefer(theme, "no-preference")
    return tab.canvas()


def pitches_of(tune):
    return [10 * pitch for pitch in tune[::2]]


def test_an_opening_ripples_out_from_the_dig_within_200_ms(tab):
    tab.follow(f"#game={WALL}")
    closed = tab.canvas()
    tab.click(15, 0)
    assert tab.rows()[0][5:] == "2" + " " * 10  # the rules have finished
    assert tab.cell_picture(15, 0) != tab.cell_picture(15, 0, closed)
    assert tab.cell_picture(6, 0) == tab.cell_picture(6, 0, closed)
    tab.wait(100)
    assert "closed" not in tab.colours(14, 0) and "closed" in tab.colours(6, 0)
    tab.wait(100)
    assert tab.canvas() == plain_picture(tab)


def test_a_flag_plants_and_a_move_during_that_is_not_lost(tab):
    tab.follow(f"#game={ID}")
    tab.click(2, 3, "right")
    falling = tab.cell_picture(2, 3)
    tab.page.mouse.click(*tab.point(2, 2))
    assert tab.rows()[3] == " 1F1..1 "
    tab.wait(200)
    assert tab.cell_picture(2, 3) != falling and tab.canvas() == plain_picture(tab)


def test_on_a_loss_the_mine_goes_off_and_the_others_follow(tab):
    tab.follow(f"#game={ID}")
    tab.click(2, 3)

    def gone_off():
        return [cell for cell in MINES if "closed" not in tab.colours(*cell)]

    assert gone_off() == [(2, 3)] and tab.page.is_visible("#sparks")
    tab.wait(650)
    assert gone_off() == MINES[:3]
    tab.wait(650)
    assert gone_off() == MINES and tab.canvas() == plain_picture(tab)
    assert tab.page.evaluate("pitches") == pitches_of(tunes.LOSS)


def test_a_win_pulls_back_to_the_whole_board_and_celebrates(tab):
    tab.follow(f"#game={SHUT_CORNER}").keys("g")
    tab.click(29, 29)
    assert not tab.has_in_sight(0, 0)
    tab.wait(500)
    assert tab.has_in_sight(0, 0) and tab.has_in_sight(29, 29)
    assert tab.page.is_visible("#sparks")
    tab.wait(2000)
    assert not tab.page.is_visible("#sparks") and tab.canvas() == plain_picture(tab)
    assert tab.page.evaluate("pitches") == pitches_of(tunes.WIN)


def win_beginner(tab):
    """Until the game is not won by its first dig alone, which would take no time."""
    while tab.state != "running":
        tab.follow("#size=9x9&mines=10").click(4, 4)
    tab.page.evaluate("pitches = []")
    tab.win()
    return tab.game().elapsed_ms // 1000


def test_a_record_gets_more_and_a_tune_of_its_own(tab):
    tab.store(beginner_wins([500]))
    seconds = win_beginner(tab)
    assert (tab.text("#result-time"), tab.text("#standing")) == (f"{seconds}.0 s", "New record")
    assert tab.page.evaluate("pitches") == pitches_of(tunes.RECORD)
    tab.wait(2500)
    assert tab.page.is_visible("#sparks")


def test_a_slower_win_gives_its_gap_to_the_best(desktop):
    desktop.store(beginner_wins([0, 0, 0]))
    seconds = win_beginner(desktop)
    assert desktop.text("#standing") == f"{seconds}.0 s off your best"
    assert "Mistakes" in desktop.text("#result-figures")


@pytest.mark.parametrize("by", ["option", "system"])
def test_motion_can_be_switched_off(tab, by):
    if by == "option":
        tab.flip("Motion")
    else:
        tab.prefer(motion="reduce")
    tab.follow(f"#game={WALL}").click(15, 0)
    opened = tab.cell_picture(6, 0)
    tab.click(4, 0)
    assert tab.state == "lost" and not tab.page.is_visible("#sparks")
    assert tab.canvas() == plain_picture(tab) and tab.cell_picture(6, 0) == opened


def test_sound_can_be_switched_off(tab):
    tab.store({SETTINGS: '{"sound": false}'})
    tab.follow(f"#game={ID}").click(2, 3)
    assert tab.state == "lost" and tab.page.evaluate("pitches") == []
