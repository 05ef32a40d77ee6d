"""Every screen, laid out for each size of panel and played there."""

import ast

import pytest

from minesweeper.core.cells import CLOSED
from minesweeper.core.game import DIG
from minesweeper.gfx.art import PLACEHOLDER
from minesweeper_sim.fakes.interpreter import PACKAGE
from minesweeper_sim.player import NEW_SCREEN_MS
from minesweeper_tools.art.tour import tour
from support.layout_rules import layout_faults
from support.play import a_mine, change_settings, started
from support.repaint import fresh_repaint, shown_pixels
from support.screen_graph import SCREENS
from support.soak import scale

SMALL, LARGE = "esp32-cyd", "esp32-3248s035r"
# Each with its board and the settings to switch.
SIZES = {
    (320, 240): (SMALL, ()),
    (240, 320): (SMALL, ("Rotation",)),
    (480, 320): (LARGE, ()),
    (320, 480): (LARGE, ("Rotation",)),
}
at_every_size = pytest.mark.parametrize("size", SIZES, ids=str)


def started_at(size, config=""):
    board, settings = SIZES[size]
    player = started(config, board)
    if settings:
        change_settings(player, *settings)
    return player


def assert_well_laid_out(player, **options):
    assert list(layout_faults(player, **options)) == [], player.screen

    def is_drawn():
        return shown_pixels(player) == fresh_repaint(player.canvas)

    # A frame may be on its way. While dealing, simulated time passes only in mid-frame.
    assert player.session.job or player.simulator.run_until(is_drawn, 100, 7)


def each_page(player):
    """Turns the pages, and ends on the one that it began with."""
    first = player.texts()
    while True:
        yield
        if "Next page" in player.buttons():
            player.press("Next page")
        if player.texts() == first:
            return


@pytest.mark.soak
@pytest.mark.parametrize("size", list(SIZES)[: scale(3, 4)], ids=str)
def test_every_screen(size):
    seen = set()
    board, settings = SIZES[size]
    # No layout depends on the confetti, or on how long the dealer searches before it gives up.
    patches = {"minesweeper.solver.dealer": lambda dealer: setattr(dealer, "_BUDGET", 60_000)}
    for _, player in tour("Motion", *settings, board=board, patches=patches):
        assert player.simulator.panel.view_size == size
        seen.add(player.screen)
        for _ in each_page(player):
            assert_well_laid_out(player)
            assert not player.reads("The rest is on")
    assert seen == SCREENS


def test_a_list_that_does_not_fit_has_every_row_on_one_of_its_pages():
    def pages(size):
        player = started_at(size)
        player.press("Pause", "Settings")
        return [set(player.buttons()) - {"Back", "Next page"} for _ in each_page(player)]

    wide, narrow = pages((320, 240)), pages((240, 320))
    assert len(wide) < len(narrow)
    assert sorted(row for page in wide for row in page) == sorted(set().union(*narrow))
    assert sum(map(len, wide)) == sum(map(len, narrow))


@at_every_size
def test_the_longest_figures_fit(size):
    player = started_at(size, "COL=30 ROW=30 MINE_COUNT=891")
    rows = [[99_999] * 4 + [9_999_900] * 3] * 6
    player.session.records.replace(0, rows, [99_999] * 6)
    for names in (("Pause", "Records"), ("Back", "New game"), ("Custom",)):
        player.press(*names)
        for _ in each_page(player):
            assert_well_laid_out(player)


@at_every_size
def test_any_time_fits_the_result(size):
    player = started_at(size)
    player.settings.motion = False

    def finish(elapsed_ms, wins):
        session = player.session
        session.new(9, 9, 10)
        session.play(DIG, player.cells()[40])
        session.advance(elapsed_ms)
        for cell in player.cells(CLOSED, mine=False) if wins else [a_mine(player)]:
            session.play(DIG, cell)
        player.wait(NEW_SCREEN_MS)
        assert player.screen == "result"
        assert_well_laid_out(player)

    # The first three are ranked, and the others give their gap to the best.
    for elapsed_ms in (1, 1000, 2000, 99_000, 999_000, 35_000_000, 999_000_000):
        finish(elapsed_ms, wins=True)
    finish(999_000_000, wins=False)


@at_every_size
def test_any_message_fits(size):
    player = started_at(size)
    for text in ("i" * 3000, "W" * 3000, "il " * 900, "\N{SNOWMAN}\0\n" * 200):
        player.shell.storage.notices.append(text)
        for route, argument in (("board", None), ("crash", text), ("problems", [text] * 4)):
            player.shell.stage.open(route, argument)
            player.wait(250)
            assert not player.shell.storage.notices
            assert_well_laid_out(player, odd_characters=True)


def test_a_character_that_the_font_lacks_draws_a_placeholder():
    player = started()
    player.shell.storage.notices.append("caf\xe9 \x80\t\U0001f4a3!")
    player.wait(100)
    box = bytes([PLACEHOLDER])
    assert b"caf" + box + b" " + 3 * box + b"!" in player.texts()


def test_the_rules_notice_a_panel_that_is_too_small():
    player = started()
    player.shell.stage.fit(240, 228)
    player.shell.stage.open("new_game")
    player.wait(100)
    faults = " ".join(layout_faults(player))
    assert "too small" in faults


def test_nothing_above_the_panel_driver_knows_its_size():
    for path in [*PACKAGE.glob("app/*.py"), *PACKAGE.glob("ui/**/*.py"), *PACKAGE.glob("gfx/*.py")]:
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        numbers = {node.value for node in nodes if isinstance(node, ast.Constant)}
        assert not numbers & {239, 240, 319, 320}, path
