"""The history, a game's figures, its review and the statistics, as a player comes to them."""

import json

from playwright.sync_api import expect

from minesweeper.play.figures import THREE_BV
from support.small_board import ID, TOSS_UP
from web.kept import PREFIX, beginner_wins
from web.tab import Finger


def lose_after_a_needless_guess(tab):
    """The five digs are the first, a safe chord, a needless guess, a safe dig and a mine."""
    tab.follow(f"#game={ID}").click(2, 3, "right")
    for cell in (2, 2), (1, 5), (4, 3), (5, 3):
        tab.click(*cell)


def test_a_lost_game_opens_at_its_last_mistake_which_shows_its_proof(phone):
    tab = phone
    lose_after_a_needless_guess(tab)
    tab.press("Review")
    assert "Dig 5 of 5" in tab.text("#message") and "provable mine" in tab.text("#message")
    tab.press("More")
    assert any("first" in tab.colours(x, y) for x in range(3, 8) for y in (2, 3))
    tab.press("Next mistake")
    assert "Dig 3 of 5" in tab.text("#message") and "needless guess" in tab.text("#message")
    assert "proof" in tab.colours(1, 5)
    Finger(tab).stroke(7, 5)  # a board under review takes no moves
    assert "closed" in tab.colours(7, 5)

    tab.press("Figures")
    figures = tab.table("#figures")
    assert (figures["Mistakes"], figures["Clicks"]) == ("2", "6")
    assert tab.page.get_by_text(THREE_BV).count() == 1
    tab.press("Close")
    tab.press("Play on")
    assert tab.rows()[3:] == [" 1F1..1 ", "12....21", "........"] and tab.state == "running"


def test_the_timeline_has_a_pin_for_each_mistake_and_can_be_touched(phone):
    tab = phone
    lose_after_a_needless_guess(tab)
    tab.press("Review")
    assert tab.page.locator("#pins i").count() == 2
    finger = Finger(tab)
    for point, dig in [
        (tab.middle("#pins i:first-child"), 3),
        ((tab.box("#pins")["x"], tab.middle("#pins")[1]), 1),
    ]:
        finger.down(point)
        finger.up()
        tab.shows("#message", f"Dig {dig} of 5")
    tab.press("Later")
    assert tab.text("#message").startswith("Dig 2 of 5")


def test_a_review_by_keys_leaves_the_game_under_way_as_it_was(desktop):
    tab = desktop.follow(f"#game={TOSS_UP}")
    tab.click(0, 0)
    tab.follow(f"#game={ID}").click(2, 3, "right")
    before = tab.rows()
    tab.open_menu("History")
    tab.keys("Tab", "Enter", "Enter")
    assert "Dig 2 of 2" in tab.text("#message") and "forced" in tab.text("#message")
    tab.keys("Home", "Space")
    for _ in range(3):
        tab.wait(2000)
    assert "Lost after" in tab.text("#message")
    tab.keys("t")
    tab.press("Keep playing")
    tab.keys("Escape")
    expect(tab.page.locator("#games button")).to_be_focused()
    tab.keys("Escape")
    assert tab.rows() == before and "flag" in tab.colours(2, 3)


def test_fifty_games_and_the_records_stay_and_the_statistics_count_mistakes(desktop):
    stored = beginner_wins([10, 11, 12] + [40] * 49 + [20])
    tab = desktop
    tab.store(stored | {PREFIX + "54": '{"version": 1, "data": "zz"}'})
    tab.follow(f"#game={ID}").click(2, 3)
    rows = tab.history()
    assert [int(row.split()[0]) for row in rows] == [*range(55, 5, -1), 3, 2, 1]
    assert rows[1] == "54 Cannot be read"
    assert [row for row in rows if "Record" in row] == [rows[-1]]

    tab.open_menu("Statistics")
    tab.page.locator("#statistics-level").select_option("Beginner")
    figures = tab.table("#averages")
    assert figures["Best times"] == "10.0 s, 11.0 s, 12.0 s"
    assert (figures["Recent wins"], figures["Average time"]) == ("50 of 50", "39.6 s")
    assert figures["Mistakes a game"] == "1.0" and "steady" in tab.text("#trend")
    assert json.loads(tab.stored(PREFIX + "53-0-20000"))["data"].startswith("000100")
    *_, slow, fast = (bar.bounding_box()["height"] for bar in tab.page.locator("#chart i").all())
    assert round(slow / fast, 1) == 2
    tab.page.get_by_label("Kind of game").select_option("No guessing")
    tab.shows("#chart-note", "Win a game")
