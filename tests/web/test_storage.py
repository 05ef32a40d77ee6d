"""What the browser stores: each tab's game, one history, and the saves of earlier releases."""

import json
from pathlib import Path

from playwright.sync_api import expect

from support.small_board import ID, OPENING, PAIR
from web.kept import PREFIX, beginner_wins

SAMPLES = Path(__file__).with_name("samples")
GAME = "minesweeper.game"
# Takes all the room that is left, as another page at the same address might.
FILL_STORAGE = """() => {
  for (let size = 1 << 22; size; size >>= 1) {
    try {
      localStorage.setItem(`other ${size}`, "x".repeat(size));
    } catch {}
  }
  const [smallest] = Object.keys(localStorage).filter((key) => key.startsWith("other"))
    .sort((a, b) => localStorage[a].length - localStorage[b].length);
  try {
    for (;;) localStorage[smallest] += "x";
  } catch {}
}"""
KEPT = f"Object.entries(localStorage).filter(([key]) => key.startsWith('{PREFIX}')).sort()"


def sample(release, name="local-storage"):
    return json.loads((SAMPLES / release / f"{name}.json").read_text())


def test_each_tab_has_its_own_game_and_they_share_a_history(new_profile):
    profile = new_profile()
    first = profile.new_tab().open(f"#game={ID}")
    first.click(2, 3, "right")
    second = profile.new_tab().open()
    assert second.state == "ready"
    second.follow(f"#game={PAIR}")
    assert first.history() == [] and first.rows()[3] == " 1F...1 "

    second.click(1, 0)
    first.reload()  # which must not undo the loss in the other tab
    assert first.text("#message") == "Your game is as you left it."
    assert first.rows()[3] == " 1F...1 " and second.state == "lost"
    first.click(5, 3)
    second.reload()  # whose game is no longer the newest, and must not be kept twice
    assert second.state == "lost"
    for tab in (first, second):
        assert [row.split()[:3] for row in tab.history()] == [
            ["2", "Custom", "8x6"],
            ["1", "Custom", "5x4"],
        ]


def test_on_plain_http_a_tab_whose_game_is_taken_gives_up_nothing(new_profile):
    """There are no locks there. The first tab is asleep, and misses the second one's question."""
    profile = new_profile()
    profile.context.add_init_script("delete Navigator.prototype.locks")
    first = profile.new_tab().open(f"#game={ID}")
    first.click(2, 3, "right")
    first.page.evaluate("() => { BroadcastChannel.prototype.postMessage = () => {} }")
    second = profile.new_tab().open()
    first.shows("#warning", "gone on in another tab")
    first.press("Dismiss")
    first.click(0, 0, "right")
    assert first.rows()[0] == "F......." and first.history() == []
    assert second.rows()[3] == " 1F...1 "


def test_a_full_storage_is_said_at_once_and_costs_no_kept_game(new_profile):
    tab = new_profile(beginner_wins([10] * 50)).new_tab().open(f"#game={ID}")
    tab.page.evaluate(FILL_STORAGE)
    kept = tab.page.evaluate(KEPT)
    tab.click(2, 3, "right")
    assert tab.text("#warning").startswith("Your game is not being saved.")
    tab.click(5, 3)
    assert "That game could not be added to the history." in tab.text("#warning")
    tab.follow("#size=8x30&mines=50").click(4, 15)
    assert len(kept) == 50 and tab.page.evaluate(KEPT) == kept

    tab.page.evaluate("localStorage.removeItem(`other ${1 << 22}`)")
    tab.press("Flag mode")
    assert "not being saved" not in tab.text("#warning")
    assert tab.rows()[15][4] == " "


def test_what_the_first_release_stored_opens(new_profile):
    tab = new_profile(sample("2fe4227")).new_tab().open()
    assert (tab.text("#counter"), tab.text("#timer")) == ("3", "42")
    assert tab.rows()[3:] == [" 1F...1 ", "12....21", ".......?"]
    tab.click(5, 3)
    tab.press("Review")
    tab.keys("End")
    tab.shows("#message", "not kept")


def test_what_the_second_release_stored_opens_as_that_release_showed_it(new_profile):
    tab, seen = new_profile(sample("6e399b2")).new_tab().open(), sample("6e399b2", "seen")
    assert tab.rows() == seen["rows"] and int(tab.text("#counter")) == int(seen["counter"])
    expect(tab.page.locator("#flag-mode")).to_have_attribute("aria-pressed", "true")
    for name in ("fadeNumbers", "keepFlagMode"):
        expect(tab.page.locator(f"#options [name={name}]")).to_be_checked()

    tab.open_menu("Statistics")
    tab.page.get_by_label("Level").last.select_option("Beginner")
    for kind, figures in seen["statistics"].items():
        tab.page.get_by_label("Kind of game").select_option(kind)
        shown = tab.table("#averages")
        for name in ("Recent wins", "Average time", "Best times"):  # the others were miscounted
            assert shown[name] == figures[name]
    tab.choose(tab.page.locator("#pages").get_by_text("History"))
    for row, game in zip(tab.page.locator("#games button").all(), seen["history"], strict=True):
        tab.choose(row)
        assert tab.text("#figures-heading") == game["heading"]
        assert tab.table("#figures").items() >= game["figures"].items()
        assert tab.saved_moves() == game["moves"]
        tab.keys("Escape")
    tab.press("Share")
    assert tab.saved_moves() == seen["moves"]


def test_a_newer_save_is_left_alone_and_a_damaged_one_is_put_aside(new_profile):
    newer, damaged = '{"version": 9, "board": [1, 2, 3]}', '{"version": 1, "data": "0909zz"}'
    tab = new_profile({GAME: newer, GAME + ".2": damaged}).new_tab().open(f"#game={ID}")
    assert "newer version" in tab.text("#warning") and "damaged" in tab.text("#warning")
    assert tab.rows() == OPENING
    assert (tab.stored(GAME), tab.stored("minesweeper.damaged")) == (newer, damaged)
