"""Games and positions that are chosen, dropped or pasted."""

import threading
from pathlib import Path

import pytest

from minesweeper_tools.cli import main
from minesweeper_tools.commands import play
from minesweeper_web import site
from support.small_board import ID, OPENING
from web.tab import Profile

RECORDINGS = Path(__file__).parents[3] / "shared" / "recordings"
MOVES = f"board {ID}\nflag 2 3 @1.0\nchord 2 2 @2.0\nreveal 5 3 @3.5\n"
POSITION = "3x3x1\nHHH\n111\n000\n"
RAWVF = """RawVF_Version: Rev5
Width: 4
Height: 4
Mines: 2
Board:
*0*0
0000
0000
0000
Events:
0.00 lc 4 4 (56 56)
0.00 lr 4 4 (56 56)
1.50 lc 1 1 (8 8)
1.50 lr 1 1 (8 8)
"""
BRING = """([how, text, name]) => {
  const data = new DataTransfer();
  if (name) data.items.add(new File([text], name));
  else data.setData("text", text);
  const init = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  document.body.dispatchEvent(new (how === "drop" ? DragEvent : ClipboardEvent)(how, init));
}"""


def bring(tab, how, text, name=None):
    tab.page.evaluate(BRING, [how, text, name])


def choose(tab, content, name="game.moves"):
    if not tab.page.is_visible("#open-dialog"):
        tab.press("New game")
        tab.press("Open…")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Choose a file")
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_the_page_reopens_its_own_saved_moves_with_the_same_figures(desktop):
    tab = desktop.follow(f"#game={ID}")
    for cell in (0, 0), (1, 5), (5, 3):  # the first changes nothing, and is still a click
        tab.click(*cell)
    tab.keys("v", "v")
    figures, moves = tab.table("#figures"), tab.saved_moves()
    tab.keys("Escape", "Escape", "r")
    choose(tab, moves.encode())
    tab.shows("#message", "Dig 3 of 3")
    tab.press("Figures")
    assert tab.table("#figures") | {"Result": figures["Result"]} == figures
    assert tab.saved_moves() == moves


@pytest.mark.parametrize(
    ("how", "text", "name", "says"),
    [
        ("drop", MOVES, "a.moves", "Dig 3 of 3"),
        ("paste", MOVES, None, "Dig 3 of 3"),
        ("paste", RAWVF, "a.rawvf", "Dig 2 of 2"),
        ("drop", POSITION, None, "percent chance of a mine"),
    ],
    ids=["dropped file", "pasted text", "pasted file", "dropped text"],
)
def test_what_is_brought_opens_and_the_game_under_way_waits(desktop, how, text, name, says):
    tab = desktop.follow(f"#game={ID}")
    bring(tab, how, text, name)
    tab.shows("#message", says)
    tab.press("Leave")
    assert tab.state == "running" and tab.rows() == OPENING and tab.history() == []


def test_a_position_as_notepad_saves_it_shows_its_odds_and_gives_hints(desktop):
    tab = desktop
    choose(tab, POSITION.replace("\n", "\r\n").encode("utf-16"), "a.mine")
    tab.shows("#message", "percent chance of a mine")
    tab.columns = 3
    assert "safe" in tab.colours(0, 0) and "odds-mine" in tab.colours(1, 0)
    tab.press("Hint")
    tab.shows("#message", "circled")
    tab.click(0, 0)
    tab.shows("#message", "cannot be dug")


def test_a_file_that_cannot_be_opened_is_explained_as_text(desktop):
    tab, name = desktop.follow(f"#game={ID}"), "<img src=x>.moves"
    for content, cause in [
        (b"\x04\0\0\x10\x10\x28", "run “minesweeper play --web --game FILE”"),
        (f"board {ID}\n<b>dig</b> 1 1\n".encode(), "line 2: "),
        (b"3x3x1\nHHH\n141\n000\n", "the 4 at 1,1 cannot be met"),
        (b"\n" * (2**20 + 1), "at most 1 MB"),
        (f"board {ID}\n".encode() + b"flag 2 3\n" * 20_001, "at most 20,000 moves"),
        (b"", "no game here"),
    ]:
        choose(tab, content, name)
        tab.shows("#open-problem", cause)
        assert tab.text("#open-problem").startswith(f"Cannot open {name}: ")
        assert tab.page.locator("#open-problem *").count() == 0
    tab.keys("Escape")
    bring(tab, "paste", "what a nice day")
    tab.shows("#warning", "Cannot open the pasted text")
    assert tab.state == "running" and tab.rows() == OPENING


def test_a_typed_link_opens_its_board_and_a_bad_one_says_why(desktop):
    tab = desktop
    tab.press("New game")
    tab.press("Open…")
    field = tab.page.get_by_label("Game ID or link")
    field.fill("sgtpuzzles:mines:9x9n10#123")
    tab.press("Open")
    tab.shows("#open-problem", "no mines yet")
    field.fill(f"https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/mines.html#{ID}")
    field.press("Enter")
    tab.shows("#title", "8x6")
    assert tab.rows() == OPENING


@pytest.fixture(autouse=True)
def site_built_once(site_files, monkeypatch):
    monkeypatch.setattr(site, "site_files", lambda: site_files)


def play_web(monkeypatch, capsys, file, visit):
    """Runs the command, and gives `visit` its server and the link that it prints."""
    serve = play.SiteServer.serve_forever

    def serve_one_visit(server):
        threading.Thread(target=serve, args=[server, 0.02], daemon=True).start()
        try:
            visit(server, capsys.readouterr().out.split()[2].removeprefix(server.url))
        finally:
            server.shutdown()

    monkeypatch.setattr(play.SiteServer, "serve_forever", serve_one_visit)
    assert main(["play", "--web", "--port", "0", "--game", str(file)]) == 0


def test_play_web_reviews_a_binary_recording(browser, monkeypatch, capsys):
    if not RECORDINGS.exists():
        pytest.skip("the recordings are not here")

    def visit(server, link):
        with Profile(browser, server.url) as profile:
            tab = profile.new_tab().open(link)
            tab.shows("#subtitle", "review")
            tab.keys("End")
            tab.shows("#message", "Won")

    play_web(monkeypatch, capsys, RECORDINGS / "beginner-a.avf", visit)


@pytest.mark.parametrize(
    ("text", "link"), [(POSITION, "#review"), (f"board {ID}\n", f"#game={ID}")], ids=["mine", "ID"]
)
def test_play_web_serves_a_position_and_links_to_a_board_with_no_moves(
    monkeypatch, capsys, tmp_path, text, link
):
    (tmp_path / "file").write_text(text)
    seen = []
    play_web(monkeypatch, capsys, tmp_path / "file", lambda *visit: seen.extend(visit))
    assert seen[1] == link
    assert seen[0].files.get(site.GAME) == (text.encode() if link == "#review" else None)


def test_play_web_takes_a_link_that_is_too_long_to_be_a_file_name(monkeypatch, capsys):
    seen, link = [], f"https://example.org/{'a' * 300}#game={ID}"
    play_web(monkeypatch, capsys, link, lambda _, link: seen.append(link))
    assert seen == [f"#game={ID}"]
