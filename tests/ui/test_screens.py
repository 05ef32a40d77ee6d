"""Every screen, in both themes, against the pictures in docs/ and the rules of the layout."""

import itertools
import math
from pathlib import Path

import pytest
from PIL import Image, ImageChops

import minesweeper
from minesweeper.gfx import icons
from minesweeper_tools.art import themes
from minesweeper_tools.art.files import art_files
from minesweeper_tools.pictures import THEMES, picture_of
from minesweeper_tools.tour import tour
from support.play import started

PACKAGE = Path(minesweeper.__file__).parent
PICTURES = Path(__file__).resolve().parents[2] / "docs" / "pictures"


def assert_well_laid_out(player):
    canvas = player.shell.canvas
    inked = []
    for item, text in player._texts():
        _, x, y, width, height, _, _, indent = canvas.items[item : item + 8]
        assert canvas.art.measure(text) <= width, f"{text} is clipped"
        assert x + width <= 320 and y + height <= 240
        inked.append((x + indent, y, canvas.art.measure(text), height, text))
    areas = [(*area, labels) for area, labels in player.buttons()]
    assert all(min(width, height) >= 40 for _, _, width, height, _ in areas)
    for boxes in (areas, inked):
        for a, b in itertools.combinations(boxes, 2):
            apart = any(a[n] + a[n + 2] <= b[n] or b[n] + b[n + 2] <= a[n] for n in (0, 1))
            assert apart, f"{a[4]} overlaps {b[4]}"


@pytest.mark.parametrize("theme", THEMES)
def test_every_screen_matches_its_picture(theme, tmp_path):
    names, screens, changed = set(), set(), []
    for name, player in tour(dark=theme == "dark"):
        names.add(name)
        screens.add(player.screen)
        assert_well_laid_out(player)
        seen = picture_of(player.simulator)
        with Image.open(PICTURES / theme / f"{name}.png") as reference:
            if ImageChops.difference(seen, reference).getbbox():
                seen.save(tmp_path / f"{name}.png")
                changed.append(name)
    assert not changed, f"look at {tmp_path}; if they are right, run `make pictures`"
    assert names == {path.stem for path in (PICTURES / theme).iterdir()}
    modules = (PACKAGE / "ui" / "screens").glob("*.py")
    assert screens == {path.stem for path in modules if "\nSCREEN = " in path.read_text()}


def test_the_longest_figures_fit():
    player = started("COL=30 ROW=30 MINE_COUNT=891")
    player.shell.records._rows = [[99_999, 99_999, 99_999, 99_999, *[9_999_900] * 3]] * 6
    player.press(icons.PAUSE, "Records")
    assert_well_laid_out(player)
    player.press(icons.BACK, "New game")
    assert_well_laid_out(player)
    player.press("Custom")
    assert_well_laid_out(player)


@pytest.mark.parametrize("elapsed_ms", [1, 999_000, 35_000_000, 999_000_000])
@pytest.mark.parametrize("wins", [False, True])
def test_any_time_fits_the_result(elapsed_ms, wins):
    player = started("COL=5 ROW=4 MINE_COUNT=4")
    player.dig_centre()
    player.game.elapsed_ms = elapsed_ms
    if wins:
        player.dig_safe_cells()
    else:
        player.dig(player.cells(mine=True)[0])
    assert player.screen == "result"
    assert_well_laid_out(player)


@pytest.mark.parametrize("text", ["i" * 3000, "W" * 3000, "il " * 900, "\N{SNOWMAN}\0\n" * 200])
@pytest.mark.parametrize("screen", ["crash", "problems"])
def test_any_message_fits(screen, text):
    player = started()
    player.shell.open(screen, text if screen == "crash" else [text] * 4)
    player.wait(100)
    assert_well_laid_out(player)


def test_the_art_is_what_the_script_draws_and_fits_its_buffers():
    files = art_files()
    assert files == {path.name: path.read_bytes() for path in (PACKAGE / "art").iterdir()}
    art = started().shell.canvas.art
    assert len(files["tiles32.bin"]) <= len(art.pairs) // 2 + len(art.tiles)
    assert len(files["theme0.bin"]) <= len(art.colours)


def linear(colour):
    return [c / 3295 if c < 11 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in colour]


def contrast(*colours):
    dark, light = sorted(
        sum(map(float.__mul__, linear(c), (0.2126, 0.7152, 0.0722))) for c in colours
    )
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("dark, colour_blind", list(itertools.product((False, True), repeat=2)))
def test_digits_and_text_stand_out(dark, colour_blind):
    colours = themes.tile_colours(dark, colour_blind)
    assert all(contrast(colours[f"digit{n}"], colours["open"]) >= 3.5 for n in range(1, 9))
    assert all(contrast(*pair) >= 3.9 for pair in themes.inks(dark).values())


@pytest.mark.parametrize("dark", [False, True])
@pytest.mark.parametrize("red_share", [0.11, 0.29], ids=["protanopia", "deuteranopia"])
def test_without_red_and_green_the_safe_digits_still_differ_and_the_classic_ones_barely(
    dark, red_share
):
    def least_distance(colour_blind):
        """Among the digits 1 to 4, with red and green merged into one channel."""
        colours = themes.tile_colours(dark, colour_blind)
        seen = []
        for number in range(1, 5):
            red, green, blue = linear(colours[f"digit{number}"])
            seen.append(((red_share * red + (1 - red_share) * green) ** 0.45, blue**0.45))
        return min(math.dist(a, b) for a, b in itertools.combinations(seen, 2))

    assert least_distance(True) > 0.25 > least_distance(False)
