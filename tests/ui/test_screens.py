"""Every screen, in both themes, against the pictures in docs/, and the art."""

import itertools
import math
from pathlib import Path

import pytest
from PIL import Image, ImageChops

import minesweeper
from minesweeper_tools.art import themes
from minesweeper_tools.art.files import art_files
from minesweeper_tools.art.pictures import THEMES, picture_of
from minesweeper_tools.art.tour import tour
from support.play import started
from support.soak import scale

PACKAGE = Path(minesweeper.__file__).parent
PICTURES = Path(__file__).resolve().parents[2] / "docs" / "pictures"


@pytest.mark.soak
@pytest.mark.parametrize("theme", THEMES)
def test_every_screen_matches_its_picture(theme, tmp_path):
    # A theme changes only the colours, so the quick form sees just the first few dark screens.
    most = scale(4, None) if theme == "dark" else None
    names, changed = set(), []
    for name, player in itertools.islice(tour(*THEMES[theme]), most):
        names.add(name)
        seen = picture_of(player.simulator)
        with Image.open(PICTURES / theme / f"{name}.png") as reference:
            if ImageChops.difference(seen, reference).getbbox():
                seen.save(tmp_path / f"{name}.png")
                changed.append(name)
    assert not changed, f"look at {tmp_path}; if they are right, run `make pictures`"
    assert most or names == {path.stem for path in (PICTURES / theme).iterdir()}


def test_the_art_is_what_the_script_draws_and_fits_its_buffers():
    files = art_files()
    assert files == {path.name: path.read_bytes() for path in (PACKAGE / "art").iterdir()}
    art = started().canvas.art
    assert len(files["tiles32.bin"]) <= len(art.pairs) // 2 + len(art.tiles)
    assert len(files["theme0.bin"]) == 2 * len(art.colours)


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
