"""Calibration, and curing every kind of panel on the device itself."""

import itertools
import random

import pytest

from minesweeper.core.cells import FLAG, cell_at
from minesweeper.ui.screens.affine_fit import fit, targets
from minesweeper_sim.chips.film import CYD_FILM
from minesweeper_sim.chips.glass import ORIENTATIONS, PanelVariant
from minesweeper_sim.player import BOOT_MS, Player
from minesweeper_sim.simulator import Simulator
from support.play import started, under_way
from support.soak import scale

TARGETS = targets(320, 240)
EDGE, MIDDLE = (10, 120), (160, 120)
BOTH = (False, True)
FILMS = [CYD_FILM.turned(*turns) for turns in itertools.product(BOTH, repeat=3)]


def at_set_up(board="esp32-cyd", **options):
    simulator = Simulator(board, **options)
    simulator.power_on()
    simulator.run(BOOT_MS)
    return Player(simulator)


def assert_touch_is_true(player):
    for corner in (cell_at(0, 0), cell_at(8, 0), cell_at(0, 8), cell_at(8, 8)):
        x, y = player.point_of(corner)
        player.hold(x + 9, y - 9)
        assert player.game.faces[corner] == FLAG


@pytest.mark.parametrize("film", FILMS)
def test_any_mounting_of_the_film_calibrates_once(film):
    player = at_set_up()
    player.simulator.touch.film = film
    player.simulator.touch.noise = 15
    player.calibrate()
    player.simulator.power_on()
    player.simulator.run(BOOT_MS)
    assert player.screen == "game"
    assert_touch_is_true(player)


@pytest.mark.parametrize(
    "taps",
    [
        [(28, 28), (292, 28), (28, 212), (292, 212)],
        [(28, 28), (292, 28), (292, 212), (60, 190)],
        [(100, 90), (200, 90), (200, 150), (100, 150)],
        [(28, 28), (110, 90), (200, 150), (292, 212)],
        [(28, 28), (200, 28), (292, 212), (120, 212)],
    ],
)
def test_taps_that_cannot_be_the_targets_are_asked_for_again(taps):
    player = at_set_up()
    for point in taps:
        player.stroke((point,), 100)
    assert b"Those did not line up. Once more:" in player.texts()
    player.calibrate()
    assert_touch_is_true(player)


def test_a_second_tap_on_one_target_is_not_taken_for_the_next():
    player = at_set_up()
    for _ in range(4):
        player.stroke((TARGETS[0],), 100)
    assert b"Target 2 of 4" in player.texts()


def test_whatever_fits_can_be_stored_and_stays_within_small_integers():
    chance = random.Random(1)
    fitted = 0
    for _ in range(20_000):
        x, y, across, down, skew = (chance.randint(-3000, 3000) for _ in range(5))
        x, y, skew = 2048 + x // 2, 2048 + y // 2, skew // 6
        points = [(x, y), (x + across, y + skew), (x + across, y + down + skew), (x, y + down)]
        if all(64 < value < 4031 for point in points for value in point) and (
            terms := fit(points, 320, 240)
        ):
            fitted += 1
            xx, xy, x0, yx, yy, y0 = terms
            assert max(map(abs, (xx, xy, yx, yy))) < 1 << 15 and max(abs(x0), abs(y0)) < 1 << 28
            for (raw_x, raw_y), (want_x, want_y) in zip(points, TARGETS, strict=True):
                assert (xx * raw_x + xy * raw_y + x0 >> 16, yx * raw_x + yy * raw_y + y0 >> 16) == (
                    want_x,
                    want_y,
                )
    assert fitted > 100


def top(picture):
    """The part of the set-up screen that does not name the variant."""
    return picture[: 3 * 320 * 196]


def shapes(picture):
    """What can be read, whatever the colours."""
    pixels = [picture[at : at + 3] for at in range(0, len(top(picture)), 3 * 7)]
    return [pixel == pixels[0] for pixel in pixels]


VARIANTS = [
    PanelVariant(controller, madctl, bgr, invert, needs_mode_3=controller == "st7789" and invert)
    for controller in ("ili9341", "st7789")
    for madctl in ORIENTATIONS
    for bgr in BOTH
    for invert in BOTH
]
EACH_ORIENTATION = [VARIANTS[4 * n + n % 4] for n in range(16)]  # with the colourings in turn


@pytest.fixture(scope="module")
def right():
    player = at_set_up()
    set_up = player.simulator.panel.picture()
    player.calibrate()
    return set_up, player.simulator.panel.picture()


@pytest.mark.soak
@pytest.mark.parametrize("variant", scale(EACH_ORIENTATION, VARIANTS), ids=repr)
@pytest.mark.parametrize("board", scale(["esp32-cyd"], ["esp32-cyd", "pico-restouch"]))
def test_an_owner_who_only_looks_and_holds_cures_any_panel(board, variant, right):
    set_up, game = right
    player = at_set_up(board, variant=variant)
    player.simulator.touch.film = FILMS[VARIANTS.index(variant) * 3 % 8]
    picture = player.simulator.panel.picture
    for place, most_holds, looks in ((EDGE, 15, shapes), (MIDDLE, 3, top)):
        for _ in range(most_holds):
            if looks(picture()) != looks(set_up):
                player.stroke((place,), 3200, 300)
    assert top(picture()) == top(set_up)
    player.calibrate()
    player.wait(1000)
    player.simulator.power_on()
    player.simulator.run(BOOT_MS)
    assert picture() == game
    assert_touch_is_true(player)


def test_one_long_hold_in_the_middle_goes_through_every_variant():
    player = at_set_up()
    player.simulator.touch.press(*MIDDLE)
    settings = player.settings
    keys = ("PANEL", "SWAP_XY", "MIRROR_X", "MIRROR_Y", "BGR", "INVERT")
    seen = set()
    for _ in range(64 * 4):
        player.simulator.run(800)
        seen.add(tuple(getattr(settings, key.lower()) for key in keys))
    assert len(seen) == 64


def test_a_finger_held_at_power_on_starts_set_up_and_the_game_is_kept():
    player = under_way()
    player.wait(1500)
    before = bytes(player.game.faces)
    simulator = player.simulator
    simulator.touch.press(*MIDDLE)
    simulator.power_on()
    simulator.run(8000)
    assert player.screen == "calibrate" and not any(b"Picture" in text for text in player.texts())
    simulator.touch.release()
    player.wait(21_000)
    assert b"Paused" in player.texts() and player.game.faces == before


def test_set_up_can_be_cancelled_only_once_touch_is_calibrated():
    player = at_set_up()
    assert not player.buttons()
    player.calibrate()
    player.press("Pause", "Settings", "Set up screen", "Cancel")
    assert_touch_is_true(player)


def test_recalibrating_cures_a_film_that_has_shifted_even_upside_down():
    player = started()
    player.press("Pause", "Settings", "Rotation", "Rotation")
    player.wait(500)
    player.press("Set up screen")
    player.simulator.touch.offset = (-9, 8)
    player.calibrate()
    assert_touch_is_true(player)


def test_a_new_orientation_in_the_config_asks_for_calibration():
    simulator = started().simulator
    simulator.flash.put("/config.txt", b"MIRROR_X=0")
    simulator.power_on()
    simulator.run(30_000)
    assert Player(simulator).screen == "calibrate"
