"""Which panel is fitted, which way the picture is turned, and the rest while it sleeps."""

import itertools

import pytest

from minesweeper.core.cells import FLAG, cell_at
from minesweeper_sim.chips.glass import TWO_USB_CYD, PanelVariant, to_rgb888
from minesweeper_sim.player import BOOT_MS, Player
from minesweeper_sim.simulator import Simulator
from support.play import started, under_way
from support.repaint import fresh_repaint

NOTICED = "The panel says that it is an ST7789"


def switched_on(board="esp32-cyd", config=None, **options):
    simulator = Simulator(board, config, **options)
    simulator.power_on()
    simulator.run(BOOT_MS)
    return Player(simulator)


def looks_right(player):
    return player.simulator.panel.view() == to_rgb888(fresh_repaint(player.canvas), False, False)


@pytest.mark.parametrize("identity", [0x858552, 0x0081B3])
@pytest.mark.parametrize("board", ["esp32-cyd", "esp32-2432s024r", "esp32-2432s024c"])
def test_an_st7789_works_from_an_ili9341s_profile_and_stays_known(board, identity):
    variant = PanelVariant("st7789", TWO_USB_CYD.madctl, bgr=False, identity=identity)
    player = switched_on(board, variant=variant)
    assert looks_right(player) and not player.simulator.panel.mistuned
    player.start().mark(cell_at(0, 8))
    player.wait(1500)
    player.start()
    assert looks_right(player) and player.game.faces[cell_at(0, 8)] == FLAG


def test_without_its_data_wire_the_st7789_is_garbled():
    player = switched_on(config="PANEL_MISO=none", variant=TWO_USB_CYD)
    assert not looks_right(player) and player.simulator.panel.mistuned


def test_an_ili9341_and_a_noisy_wire_are_not_taken_for_one(monkeypatch):
    assert NOTICED not in switched_on().simulator.serial
    simulator = Simulator("esp32-cyd")
    noise = itertools.chain(b"\x42\xc2\xa9\0", itertools.count(1))
    monkeypatch.setattr(simulator.panel, "_answer_byte", lambda _: next(noise))
    assert looks_right(Player(simulator).start()) and NOTICED not in simulator.serial


@pytest.mark.parametrize(
    "config, expected",
    [
        ("PANEL=ili9341", ("ili9341", False, True, False)),
        ("SWAP_XY=0 MIRROR_Y=1", ("ili9341", False, True, False)),
        ("MIRROR_X=0", ("ili9341", False, True, False)),
        ("BGR=1 INVERT=1", ("st7789", True, True, True)),
    ],
)
def test_what_config_txt_says_wins(config, expected):
    settings = switched_on(config=config, variant=TWO_USB_CYD).settings
    assert (settings.panel, settings.mirror_x, settings.bgr, settings.invert) == expected


def test_what_set_up_chose_wins_even_if_it_is_the_profiles_own():
    player = switched_on(variant=TWO_USB_CYD)
    player.stroke(((10, 120),), 3200, 300)
    assert (player.settings.panel, player.settings.mirror_x) == ("ili9341", False)
    player.calibrate()
    player.wait(2000)
    assert player.start().settings.panel == "ili9341"


def assert_true_in(player, portrait, turned):
    """It goes through a restart, at which the screens are laid out for the panel's new shape."""
    player.settings.rotation = 90 * portrait + 180 * turned
    while player.shell.storage.save_one():
        pass
    player.simulator.power_on()
    player.wait(BOOT_MS)
    panel, touch = player.simulator.panel, player.shell.hardware.touch
    width, height = sorted((panel.width, panel.height), reverse=not portrait)
    assert (player.canvas.width, player.canvas.height) == (width, height) == panel.view_size
    assert player.screen == "game"
    pixels = memoryview(fresh_repaint(player.canvas)).cast("H")
    expected = bytearray(pixels[::-1] if turned else pixels)
    assert panel.view() == to_rgb888(expected, False, False)
    for x, y in ((9, 20), (width - 30, 9), (12, height - 9)):
        player.stroke(((x, y),), 12 if touch.resistive else 17, 60)  # too brief to press anything
        assert (touch.x, touch.y) == (pytest.approx(x, abs=1), pytest.approx(y, abs=1))


@pytest.mark.parametrize(
    "board, config",
    [
        ("pico-restouch", ""),
        ("esp32-cyd", "SWAP_XY=0 MIRROR_Y=1"),
        ("esp32-3248s035r", ""),
        ("esp32-3248s035c", ""),
        ("esp32s3-es3c28p", ""),
        ("rp2350-waveshare-28", ""),
    ],
)
def test_the_picture_and_the_touch_follow_every_quarter_turn(board, config):
    player = started(config, board)
    for portrait, turned in ((True, False), (True, True), (False, True)):
        assert_true_in(player, portrait, turned)


def test_a_calibration_made_in_portrait_holds_in_landscape():
    player = started()
    assert_true_in(player, True, True)
    player.wait(600)
    player.press("Pause", "Settings", "Set up screen")
    player.simulator.touch.offset = (8, -6)
    player.calibrate()
    for portrait, turned in ((False, False), (False, True), (True, False)):
        assert_true_in(player, portrait, turned)


def test_a_wrong_variant_in_portrait_is_garbled_but_no_fault():
    player = started()
    player.settings.rotation, player.settings.swap_xy = 90, False
    player.shell.storage.save_one()
    player.simulator.power_on()
    player.wait(BOOT_MS)
    assert player.screen == "calibrate" and not looks_right(player)


@pytest.mark.parametrize("way_on", ["touch", "ctrl_c"])
@pytest.mark.parametrize("board", ["esp32-cyd", "esp32s3-es3c28p"])
def test_an_esp32_slows_down_while_the_screen_sleeps(board, way_on):
    player = under_way(board=board)
    simulator = player.simulator
    assert simulator.board.cpu_hz == 240_000_000
    player.shell.stage.gestures.idle_ms = 179_000
    player.wait(2000)
    assert not simulator.panel.awake and simulator.board.cpu_hz == 80_000_000
    if way_on == "touch":
        player.stroke(((100, 100),), 100, 400)
        assert simulator.panel.showing
    else:
        simulator.ctrl_c()
    assert simulator.board.cpu_hz == 240_000_000


def test_a_pico_keeps_its_clocks_through_sleep():
    player = under_way()
    chip = player.simulator.board
    player.shell.stage.gestures.idle_ms = 179_000
    player.wait(2000)
    assert not player.simulator.panel.awake and chip.cpu_hz == chip.peripheral_hz == 125_000_000


def test_pins_are_kept_high_and_low():
    levels = switched_on("esp32-e32r28t").simulator.rig.levels
    assert [levels[gpio] for gpio in (4, 16, 17, 22)] == [0, 1, 1, 1]
