"""Playing with a mouse and keys, and the links that choose a game."""

import json
import re
from urllib.parse import quote

from playwright.sync_api import expect

from minesweeper.core.cells import cell_at
from minesweeper.core.game import DIG, WON
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats.gameid import game_id
from minesweeper.play.session import Session
from support import small_board
from support.small_board import ID, OPENING
from web.tab import SETTINGS

# Notes each cell that the page paints from now on.
COUNT_TILES = """() => {
  window.copies = [];
  const pen = board.getContext("2d");
  pen.drawImage = (tile, x, y, ...size) => {
    copies.push([x / tile.width, y / tile.height]);
    CanvasRenderingContext2D.prototype.drawImage.call(pen, tile, x, y, ...size);
  };
}"""
SET_HIDDEN = """value => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_game_is_won_by_clicks_and_its_moves_replay(desktop):
    tab = desktop.follow(f"#game={ID}")
    assert tab.rows() == OPENING
    assert "number-1" in tab.colours(1, 2)
    tab.page.evaluate(COUNT_TILES)
    tab.click(2, 3, "right")
    assert tab.text("#counter") == "3"
    assert tab.page.evaluate("copies") == [[2, 3]]
    assert "flag" in tab.colours(2, 3)
    tab.click(2, 2, "middle")
    assert tab.rows()[3] == " 1F1..1 "
    tab.win()
    assert tab.text("#standing") == "Won"

    tab.press("Share")
    expect(tab.page.locator("#link")).to_have_value(f"{tab.url}#game={ID}")
    moves = tab.saved_moves()
    assert re.match(rf"board {ID}\nflag 2 3 @1\.000\nchord 2 2 @2\.000\n", moves)
    assert small_board.replayed(moves).state == WON


def test_a_press_that_digs_follows_the_pointer_and_one_that_marks_stays(desktop):
    tab, mouse = desktop.follow(f"#game={ID}"), desktop.page.mouse

    def slip(x, button):
        """From just inside the right edge of a cell to just past it."""
        (left, down), (right, _) = tab.point(x, 3), tab.point(x + 1, 3)
        tab.wait(1000)
        mouse.move((left + right) / 2 - 1, down)
        mouse.down(button=button)
        mouse.move((left + right) / 2 + 1, down)
        mouse.up(button=button)

    slip(2, "left")
    slip(5, "right")
    assert tab.rows()[3] == " 1.1.F1 "
    mouse.move(*tab.point(2, 3))
    mouse.down()
    mouse.move(1, 1)
    mouse.up()
    assert tab.state == "running"


def test_the_keyboard_and_a_held_right_button(desktop):
    tab = desktop.follow(f"#game={ID}")
    tab.keys("Enter")  # shows the cursor, and digs nothing
    assert tab.rows() == OPENING
    tab.keys(*["ArrowRight"] * 3, *"hjjj", "Space", "k", "Enter", "j", "j", "?")
    assert tab.rows()[3:5] == [" 1F1..1 ", "12?...21"]
    assert tab.text("#spoken") == "question mark, column 3, row 5"
    tab.click(7, 5, "right", held_ms=700)
    assert tab.rows()[5] == ".......?"
    tab.click(7, 5)
    assert tab.text("#message") == "Clear the question mark to dig."

    tab.keys("r", "Enter")  # the dialog's default is to keep playing
    assert tab.rows()[5] == ".......?"
    tab.press("Restart")
    tab.press("Give it up")
    assert tab.rows() == ["." * 8] * 6


def test_the_timer_stops_while_the_board_is_out_of_sight(desktop):
    tab = desktop.follow(f"#game={ID}")

    def seconds_counted(ms=1000):
        before = int(tab.text("#timer"))
        tab.wait(ms)
        return int(tab.text("#timer")) - before

    assert seconds_counted() == 1
    assert seconds_counted(3_600_000) == 2  # the computer slept
    tab.page.evaluate(SET_HIDDEN, True)
    assert seconds_counted() == 0
    tab.page.evaluate(SET_HIDDEN, False)
    assert seconds_counted() == 1
    tab.keys("p")
    tab.wait(100)
    assert seconds_counted() == 0


def test_the_new_game_dialog_checks_and_remembers(desktop):
    tab = desktop
    tab.press("New game")
    tab.choose(tab.page.locator("#levels").get_by_text("Intermediate"))
    tab.page.get_by_label("Mines", exact=True).fill("300")
    tab.press("Start")
    assert tab.text("#new-problem") == "Mines must be 1 to 247, not 300."
    tab.page.get_by_label("Mines", exact=True).fill("30")
    tab.page.get_by_label("No guessing").check()
    tab.page.get_by_label("Question marks").uncheck()
    tab.press("Start")
    tab.reload()
    assert (tab.text("#title"), tab.text("#subtitle")) == ("Custom 16x16", "no guessing")
    for cell in (0, 0), (0, 0), (1, 0):
        tab.click(*cell, "right")
    assert tab.rows()[0][:2] == ".F"


def test_dealing_can_be_cancelled_and_the_player_chooses_when_it_gives_up(new_profile, site_files):
    sources = json.loads(site_files["minesweeper.json"])
    sources["minesweeper/solver/dealer.py"] += (
        "\nimport js\n"
        "def step(_):\n"
        "    js.passTime(1, False)\n"
        "    return GAVE_UP if js.givesUp else WORKING\n"
        "NoGuessDealer.step = step\n"
    )
    tab = new_profile().new_tab()
    tab.page.route("**/minesweeper.json", lambda route: route.fulfill(json=sources))
    tab.open("#size=8x6&mines=9&no-guess").page.evaluate("window.givesUp = false")
    tab.page.mouse.click(*tab.point(4, 3))
    expect(tab.page.locator("#progress")).to_be_visible()
    tab.press("Cancel")
    tab.shows("#message", "cancelled")
    tab.page.evaluate("window.givesUp = true")
    tab.click(4, 3)
    tab.shows("#no-board-text", "No guess-free board was found")
    tab.keys("Escape")
    tab.shows("#message", "cancelled")
    tab.click(0, 0)
    tab.press("Play a classic board")
    expect(tab.page.locator("#subtitle")).to_have_text("9 mines")
    assert tab.rows()[0][0] == " "


def test_a_seed_deals_as_on_the_host_and_the_next_game_is_no_practice(desktop):
    tab = desktop
    for no_guess in (False, True):
        session = Session(Pcg32("søme seed".encode()))
        session.no_guess = no_guess
        session.new(16, 16, 40)
        session.play(DIG, cell_at(3, 12))
        while session.job:
            session.work()
        tab.follow(f"#size=16x16&mines=40&seed={quote('søme seed')}" + "&no-guess" * no_guess)
        if no_guess:
            tab.reload()
        tab.click(3, 12)
        assert game_id(tab.game()) == game_id(session.game)
        assert "practice" in tab.text("#subtitle")
    tab.press("Restart")
    tab.press("Give it up")
    tab.click(3, 12)
    assert tab.text("#subtitle") == "no guessing" and not tab.game().practice


def test_a_size_link_leaves_the_no_guess_setting_as_it_was(desktop):
    tab = desktop
    assert tab.follow("#size=9x9&mines=10&no-guess").text("#subtitle") == "no guessing"
    assert tab.stored(SETTINGS) is None
    tab.store({SETTINGS: '{"noGuess":true}'})
    assert tab.follow("#size=9x9&mines=10").text("#subtitle") == "10 mines"
    tab.press("Restart")
    assert tab.text("#subtitle") == "no guessing"
    assert tab.stored(SETTINGS) == '{"noGuess":true}'


def test_a_link_asks_before_it_replaces_another_board(desktop):
    tab = desktop.follow(f"#game={ID}")
    tab.click(2, 3, "right")
    tab.follow(f"#game={ID}", gives_up=False)
    expect(tab.page.locator("#confirm-dialog")).to_be_hidden()
    tab.follow("#game=4x4:0,0,u0005", gives_up=False).press("Keep playing")
    assert tab.rows()[3] == " 1F...1 "


def test_a_masked_id_opens_and_a_bad_link_is_explained_as_text(desktop):
    tab = desktop.follow("#game=9x9:6,6,mbcd3189e2f8633f419098")
    assert tab.text("#title") == "Beginner"
    before = tab.rows()
    for link, cause in [
        ("#game=8x6:0,0,u<img src=x onerror=alert(1)>", "has '<' among its hexadecimal digits"),
        ("#game=" + ID[:-1], "12 hexadecimal digits, not 11"),
        ("#game=" + "9" * 50_000, "too long"),
        ("#game=%ff%00é", "not a game ID"),
        ("#game=8x6:0,0,ué", "among its hexadecimal digits"),
        ("#size=99x9&mines=5", "width must be 4 to 30, not 99"),
        ("#size=9x9", "mines must be 1 to 72."),
        ("#size=9x<b>&mines=5", "height must be 4 to 30, not <b>"),
        ("#<b>hello</b>", "names no board"),
    ]:
        assert cause in tab.follow(link).text("#warning")
        assert tab.page.locator("#warning *").count() == 0
    assert tab.rows() == before
    tab.press("Dismiss")
    expect(tab.page.locator("#warnings")).to_be_hidden()
