"""The history, a game's figures, its review and the statistics, as a player comes to them."""

import json
import re

from playwright.sync_api import expect

from minesweeper.core.game import LOST
from minesweeper.formats import movefile
from support.small_board import ID, TOSS_UP, replayed
from web.kept import PREFIX, beginner_wins
from web.tab import NARROW_PHONE, Finger

# Release 2fe4227 wrote this, of a game that was under way.
FIRST_RELEASE = json.dumps(
    {
        "version": 1,
        "data": "08060400002100000010a40000000000000000000000000000001651000011110015111171",
    }
)
# Takes all the room that is left, as another page at the same address might.
FILL_STORAGE = """() => {
  let text = "";
  for (let size = 1 << 23; size; size >>= 1) {
    try {
      localStorage.setItem("other", text + "x".repeat(size));
      text += "x".repeat(size);
    } catch {}
  }
}"""
REFUSE_WRITES = """() => {
  Storage.prototype.setItem = () => { throw new DOMException("no", "SecurityError") };
}"""
SAFE, CLOSED = "6fdc96", "a9bcd6"


def numbers(rows):
    return [int(row.split()[0]) for row in rows]


def test_a_reloaded_game_is_kept_whole_and_reviewed_by_touch(new_tab):
    tab = new_tab(**NARROW_PHONE).open(f"#game={ID}")
    tab.click(2, 3, "right")
    tab.click(2, 2)
    tab.reload()
    tab.click(1, 5)
    tab.click(5, 3)
    tab.page.tap("#review")
    figures = r"Lost, practice.*3BV solved\s*2 of 4.*Clicks\s*5.*Efficiency\s*40%"
    tab.shows("#figures", re.compile(figures))
    tab.page.tap("#open-review")
    tab.shows("#message", "Dig 1 of 4: the first dig.")
    tab.page.tap("#later")
    tab.shows("#message", "Dig 2 of 4: safe.")
    tab.page.tap("#mistake")
    tab.shows("#message", "Dig 3 of 4: needless guess, risk 50%")
    assert SAFE in tab.colours(2, 5)
    Finger(tab).stroke(4, 3)  # a board under review takes no moves
    assert CLOSED in tab.colours(4, 3)
    tab.page.tap("#play-on")
    tab.shows("#message", "Play on from here")
    assert tab.rows()[3:] == [" 1F1..1 ", "12....21", "........"]

    tab.open_menu("History")
    expect(tab.page.locator("#games button")).to_have_count(1)
    tab.page.tap("#games button")
    text = tab.saved_moves()
    (recording,) = movefile.parse(text)
    assert [move[1:] for move in recording.moves] == [(2, 3), (2, 2), (1, 5), (5, 3)]
    assert 0 < recording.times[0] < recording.times[-1]
    assert replayed(text).state == LOST


def test_a_review_by_keys_leaves_the_game_under_way_as_it_was(new_tab):
    tab = new_tab().open(f"#game={TOSS_UP}")
    tab.size = (8, 4)
    tab.click(0, 0)
    tab.open(f"#game={ID}").shows("#title", "8x6")
    tab.size = (8, 6)
    tab.click(2, 3, "right")
    before = tab.rows()
    keys = tab.page.keyboard
    for key in ("s", "Tab", "Enter", "Enter", "ArrowRight"):
        keys.press(key)
    tab.shows("#message", "Dig 2 of 2: forced guess")
    for key in ("Home", "Space"):
        keys.press(key)
    tab.shows("#message", "Lost after")
    keys.press("t")
    tab.press("Keep playing")
    keys.press("Escape")
    expect(tab.page.locator("#games button")).to_be_focused()
    keys.press("Escape")
    tab.shows("#counter", "003")
    assert tab.rows() == before and "d92d20" in tab.colours(2, 3)


def test_fifty_games_and_the_records_stay_and_a_full_storage_drops_the_oldest(new_tab):
    stored = beginner_wins([10, 11, 12] + [40] * 49 + [20])
    stored[PREFIX + "54"] = '{"version": 1, "data": "zz"}'
    tab = new_tab(also_stored=stored).open(f"#game={ID}")
    tab.click(2, 3)
    rows = tab.history()
    assert numbers(rows) == [*range(55, 5, -1), 3, 2, 1]
    assert rows[1] == "54 Cannot be read" and rows[-1] == "1 Beginner Record 10.0 s"

    tab.open_menu("Statistics")
    tab.shows("#averages", re.compile(r"48 of 48.*39\.5 s.*10\.0 s, 11\.0 s, 12\.0 s"))
    *_, slow, fast = (bar.bounding_box()["height"] for bar in tab.page.locator("#chart i").all())
    assert round(slow / fast, 1) == 2
    tab.page.get_by_label("Kind of game").select_option("No guessing")
    tab.shows("#chart-note", "Win a game")
    tab.press("Close")

    tab.page.evaluate(FILL_STORAGE)
    tab.open("#size=30x30&mines=200")  # whose save is as large as several small games
    tab.shows("#title", "30x30")
    assert tab.game().width == 30
    left = numbers(tab.history())
    assert 40 < len(left) < 52 and left == [*range(55, 58 - len(left), -1), 3, 2, 1]
    expect(tab.page.locator("#warnings")).to_be_hidden()

    tab.page.evaluate(REFUSE_WRITES)
    tab.open(f"#game={ID}").shows("#title", "8x6")
    tab.click(2, 3)
    tab.shows("#warning", "could not be stored in the history")
    tab.press("Dismiss")
    assert numbers(tab.history()) == left


def test_two_tabs_keep_each_game_once_beginning_with_one_of_the_first_release(new_tab):
    first = new_tab(FIRST_RELEASE).open()
    second = new_tab().open()
    first.click(5, 3)
    second.page.wait_for_selector("[data-state=lost]")
    first.press("Review")
    first.press("Review the moves")
    first.shows("#message", "The last moves were not kept.")
    second.press("Same board")
    second.click(2, 3)
    second.stored()
    first.page.keyboard.press("Escape")
    first.shows("#subtitle", "practice")
    first.press("Play again")
    first.shows("#message", "Dig anywhere")
    assert numbers(first.history()) == numbers(second.history()) == [2, 1]
