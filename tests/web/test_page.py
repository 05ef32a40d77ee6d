"""The page in real headless Chromium. Every test also fails on a console error."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from minesweeper.core.cells import cell_at
from minesweeper.core.game import DIG, LOST, WON
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats.gameid import game_id
from minesweeper.play.session import Session
from support import small_board
from support.small_board import ID, OPENING
from web.tab import PHONE, Finger

# Written by the first release. It must open for ever.
FROZEN_DATA = "08060400002100000010a40000000000000000000000000000001651000011110015111171"
FROZEN_SAVE = '{"version":1,"data":"' + FROZEN_DATA + '"}'
# Notes each cell that the page paints from now on.
COUNT_TILES = """() => {
  window.copies = [];
  const drawImage = CanvasRenderingContext2D.prototype.drawImage;
  CanvasRenderingContext2D.prototype.drawImage = function (tile, x, y) {
    copies.push([x / tile.width, y / tile.height]);
    drawImage.call(this, tile, x, y);
  };
}"""


def test_a_game_is_won_by_clicks_and_its_moves_replay(new_tab):
    tab = new_tab().open(f"#game={ID}")
    assert tab.rows() == OPENING
    assert "1546e0" in tab.colours(1, 2)  # a blue 1
    tab.page.evaluate(COUNT_TILES)
    tab.click(2, 3, "right")
    tab.shows("#counter", "003")
    assert tab.page.evaluate("copies") == [[2, 3]]
    assert "d92d20" in tab.colours(2, 3)
    tab.click(2, 2, "middle")
    assert tab.rows()[3] == " 1F1..1 "
    for cell in small_board.closed_safe_cells():
        tab.click(*cell)
    tab.shows("#message", "You won in")

    tab.press("Share")
    expect(tab.page.locator("#link")).to_have_value(f"{tab.url}#game={ID}")
    with tab.page.expect_download() as download:
        tab.press("Save moves")
    moves = download.value.path().read_text()
    assert re.match(rf"board {ID}\nflag 2 3 @[\d.]+\nchord 2 2 @[\d.]+\n", moves)
    assert small_board.replayed(moves).state == WON


def test_a_loss_is_judged_survives_a_reload_and_can_be_taken_back(new_tab):
    tab = new_tab(color_scheme="dark").open(f"#game={ID}")
    tab.click(3, 4, "right")
    tab.click(2, 3)
    tab.shows("#message", "mine")
    assert tab.game().state == LOST
    tab.reload()
    tab.shows("#message", "mine")
    assert "c9281c" in tab.colours(2, 3)  # the blast
    assert {"ff6a5c", "1a202a"} <= tab.colours(3, 4)  # a cross, on a flat cell
    tab.page.emulate_media(color_scheme="light")
    tab.press("Take back")
    tab.shows("#message", "taken back")
    assert tab.rows()[3:5] == [" 1....1 ", "12.F..21"]
    assert "a9bcd6" in tab.colours(7, 5)
    tab.click(5, 3)
    tab.press("Same board")
    assert tab.rows() == OPENING


def test_the_keyboard_and_a_held_right_button(new_tab):
    tab = new_tab().open(f"#game={ID}")
    keys = tab.page.keyboard
    keys.press("Enter")  # shows the cursor, and digs nothing
    assert tab.rows() == OPENING
    for key in (*["ArrowRight"] * 3, *"hjjj", "Space", "k", "Enter", "j", "j", "?"):
        keys.press(key)
    assert tab.rows()[3:5] == [" 1F1..1 ", "12?...21"]
    tab.shows("#spoken", "question mark, column 3, row 5")
    tab.page.mouse.click(*tab.point(7, 5), button="right", delay=700)
    assert tab.rows()[5] == ".......?"

    keys.press("r")
    keys.press("Enter")  # the dialog's default is to keep playing
    assert tab.rows()[5] == ".......?"
    keys.press("r")
    tab.press("Give it up")
    tab.shows("#message", "Dig anywhere")
    assert tab.rows() == ["." * 8] * 6


def test_a_large_board_scrolls_on_a_phone_and_a_hint_is_brought_into_sight(new_tab):
    tab = new_tab(**PHONE).open("#size=30x16&mines=99&seed=1&no-guess")
    tab.size = (30, 16)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 390
    expect(tab.page.locator(".more.right")).to_be_visible()
    Finger(tab).stop_timers().stroke(15, 8)
    tab.page.wait_for_selector("[data-state=running]")
    tab.page.evaluate("scroller.scrollLeft = 0")
    expect(tab.page.locator(".more.left")).to_be_hidden()
    tab.page.evaluate(COUNT_TILES)
    tab.press("Hint")
    tab.shows("#message", "circled")
    lit = tab.page.evaluate("copies")
    assert len(lit) >= 2
    assert all(0 < tab.point(*cell)[0] < 390 for cell in lit)


def test_a_seed_gives_the_same_boards_as_on_the_host(new_tab):
    tab = new_tab()
    tab.size = (30, 16)
    for no_guess in (False, True):
        session = Session(Pcg32("søme seed".encode()))
        session.no_guess = no_guess
        link = f"#size=30x16&mines=99&seed={quote('søme seed')}" + "&no-guess" * no_guess
        tab.open(link)
        for game in range(2):
            if game:
                tab.page.keyboard.press("r")
            if game or no_guess:
                tab.press("Give it up")
            tab.page.wait_for_selector("[data-state=ready]")
            session.new(30, 16, 99)
            session.play(DIG, cell_at(3, 12))
            while session.job:
                session.work()
            tab.click(3, 12)
            tab.page.wait_for_selector("[data-state=running]")
            tab.press("Share")
            expect(tab.page.locator("#game-id")).to_have_value(game_id(session.game))
            tab.press("Close")
    with tab.page.expect_download() as download:
        tab.press("Share")
        tab.press("Save moves")
    assert download.value.path().read_text() == f"board {game_id(session.game)}\n"


def test_a_reload_resumes_and_a_link_asks_before_replacing_the_game(new_tab):
    tab = new_tab().open(f"#game={ID}")
    tab.click(2, 3, "right")
    expect(tab.page.locator("#timer")).not_to_have_text("000")
    tab.reload()
    tab.shows("#message", "as you left it")
    tab.shows("#counter", "003")
    assert tab.page.inner_text("#timer") != "000"

    tab.open(f"#game={ID}")  # the same board, so nothing to ask
    other = new_tab().open("#game=4x4:0,0,u0005")
    other.press("Keep playing")
    assert other.rows()[3] == " 1F...1 "
    other.click(5, 3, "right")
    other.stored()
    tab.shows("#counter", "002")  # tabs follow each other
    other.open("#game=4x4:0,0,u0005").press("Give it up")
    other.shows("#title", "Custom 4x4")


def test_a_masked_id_opens_and_a_bad_link_is_explained_as_text(new_tab):
    tab = new_tab().open("#game=9x9:6,6,mbcd3189e2f8633f419098")
    tab.shows("#title", "Beginner")
    before = tab.rows()
    for link, cause in [
        ("#game=8x6:0,0,u<img src=x onerror=alert(1)>", "has '<' among its hexadecimal digits"),
        ("#game=" + ID[:-1], "12 hexadecimal digits, not 11"),
        ("#game=" + "9" * 50_000, "too long"),
        ("#game=%ff%00é", "not a game ID"),
        ("#game=8x6:0,0,ué", "among its hexadecimal digits"),
        ("#size=99x9&mines=5", "width must be 4 to 30, not 99"),
        ("#size=9x9", "mines must be 1 to 72."),
        ("#size=9x-3&mines=5", "height must be 4 to 30, not -3"),
        ("#<b>hello</b>", "names no board"),
    ]:
        tab.open(link)
        tab.shows("#warning", cause)
        assert tab.page.locator("#warning *").count() == 0
    assert tab.rows() == before


def test_the_timer_stops_while_the_board_is_out_of_sight(new_tab):
    tab = new_tab()
    tab.page.clock.install(time=0)
    tab.open(f"#game={ID}")
    tab.page.clock.pause_at(3600)

    def seconds_counted():
        before = int(tab.page.inner_text("#timer"))
        tab.page.clock.run_for(5000)
        return int(tab.page.inner_text("#timer")) - before

    def set_hidden(hidden):
        tab.page.evaluate(
            """value => {
              Object.defineProperty(document, "hidden", { value, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    assert int(tab.page.inner_text("#timer")) < 600  # an hour's sleep was not counted
    assert seconds_counted() >= 4
    set_hidden(True)
    assert seconds_counted() == 0
    set_hidden(False)
    assert seconds_counted() >= 4
    tab.page.dispatch_event("#help", "click")
    assert seconds_counted() <= 1


def test_the_new_game_dialog_checks_and_remembers(new_tab):
    tab = new_tab().open()
    tab.press("New game")
    tab.page.locator("#levels").get_by_text("Intermediate").click()
    tab.page.get_by_label("Mines", exact=True).fill("300")
    tab.press("Start")
    tab.shows("#new-problem", "Mines must be 1 to 247, not 300.")
    tab.page.get_by_label("Mines", exact=True).fill("30")
    tab.page.get_by_label("No guessing").check()
    tab.page.get_by_label("Question marks").uncheck()
    tab.press("Start")
    tab.reload()
    tab.shows("#title", "Custom 16x16")
    tab.shows("#subtitle", "30 mines · no guessing")
    tab.size = (16, 16)
    for cell in (0, 0), (0, 0), (1, 0):
        tab.click(*cell, "right")
    assert tab.rows()[0][:2] == ".F"


def test_dealing_can_be_cancelled_and_the_player_chooses_when_it_gives_up(new_tab, site_files):
    sources = json.loads(site_files["minesweeper.json"])
    sources["minesweeper/solver/dealer.py"] += (
        "\nimport js\nNoGuessDealer.step = lambda _: GAVE_UP if js.givesUp else WORKING\n"
    )
    tab = new_tab()
    tab.page.route("**/minesweeper.json", lambda route: route.fulfill(json=sources))
    tab.open("#size=8x6&mines=9&no-guess").page.evaluate("window.givesUp = false")
    tab.click(4, 3)
    expect(tab.page.locator("#progress")).to_be_visible()
    tab.page.click("#cancel-deal")
    tab.shows("#message", "cancelled")
    tab.page.evaluate("window.givesUp = true")
    tab.click(4, 3)
    tab.shows("#message", "No guess-free board was found")
    tab.page.keyboard.press("Escape")
    tab.shows("#message", "cancelled")
    tab.click(0, 0)
    tab.press("Play a classic board")
    expect(tab.page.locator("#subtitle")).to_have_text("9 mines")
    assert tab.rows()[0][0] == " "


def test_a_save_of_version_1_opens(new_tab):
    tab = new_tab(FROZEN_SAVE).open()
    tab.shows("#counter", "003")
    tab.shows("#timer", re.compile("0[4-9]."))
    assert tab.rows()[3:] == [" 1F...1 ", "12....21", ".......?"]


def test_a_newer_versions_save_is_never_overwritten(new_tab):
    newer = '{"version": 3, "board": [1, 2, 3]}'
    tab = new_tab(newer).open(f"#game={ID}")
    tab.shows("#warning", "newer version")
    tab.click(2, 3, "right")
    tab.shows("#counter", "003")
    tab.reload()
    assert tab.stored() == newer


@pytest.mark.parametrize("damaged", ["{", '{"version": 1, "data": "0909zz"}'])
def test_a_damaged_save_is_reported_and_put_aside(new_tab, damaged):
    tab = new_tab(damaged).open()
    tab.shows("#warning", "damaged")
    tab.shows("#title", "Beginner")
    assert tab.stored("minesweeper.damaged") == damaged
