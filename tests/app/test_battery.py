"""Switching off, on the boards that have a battery."""

import pytest

from minesweeper.core.cells import FLAG
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.simulator import Simulator
from support.layout_rules import layout_faults
from support.play import a_mine, started, under_way

BOARDS = ("esp32s3-waveshare-28", "rp2350-waveshare-28")
MINUTE = 60_000


def on_battery(board=BOARDS[0], **options):
    player = under_way(board=board, **options)
    player.simulator.rig.battery.plug(False)
    return player


def press_key(simulator, ms):
    simulator.rig.battery.set_key(True)
    simulator.run(ms)
    simulator.rig.battery.set_key(False)
    simulator.run(1000)


def is_lit(simulator):
    return simulator.powered and simulator.panel.brightness > 0


@pytest.mark.parametrize("board", BOARDS)
def test_holding_the_key_saves_and_switches_off_and_on_again(board):
    player = on_battery(board)
    simulator = player.simulator
    press_key(simulator, 500)
    assert is_lit(simulator)

    mine = a_mine(player)
    player.mark(mine)
    elapsed_ms = player.game.elapsed_ms
    press_key(simulator, 1500)
    assert not simulator.powered

    press_key(simulator, 3000)  # long enough to switch off, were it a new press
    assert is_lit(simulator) and player.game.faces[mine] == FLAG
    assert player.game.elapsed_ms < elapsed_ms + 6000  # a bare power cut adds up to 15 s


@pytest.mark.parametrize("config", ["", "SWAP_XY=0"])
def test_the_menu_saves_and_switches_off(config):
    player = on_battery(config=config)
    player.press("Pause")
    assert list(layout_faults(player)) == []
    faces, elapsed_ms = bytes(player.game.faces), player.game.elapsed_ms
    player.simulator.touch.tap(*player.on_glass(player.point_of_button("Off")))
    player.simulator.run(1000)
    assert not player.simulator.powered
    press_key(player.simulator, 1000)
    assert bytes(player.game.faces) == faces and player.game.elapsed_ms - elapsed_ms < 2000


def test_a_board_without_a_battery_offers_no_switch_and_loads_no_code_for_one():
    loaded = []
    player = started(patches={"minesweeper.hw.power": loaded.append})
    player.press("Pause")
    assert "Off" not in player.buttons() and not loaded
    started(board=BOARDS[0], patches={"minesweeper.hw.power": loaded.append})
    assert loaded


def test_the_key_wakes_a_sleeping_board_and_a_long_sleep_switches_it_off():
    simulator = on_battery().simulator
    simulator.run(3.1 * MINUTE)
    assert simulator.powered and not is_lit(simulator)
    press_key(simulator, 100)
    assert is_lit(simulator)
    simulator.run(12.8 * MINUTE)
    assert simulator.powered
    simulator.run(0.4 * MINUTE)
    assert not simulator.powered


def test_sleep_does_not_cut_off_a_game_that_could_not_be_saved():
    player = on_battery()
    player.simulator.flash.capacity = 0
    player.mark(a_mine(player))
    player.simulator.run(13.2 * MINUTE)
    assert player.simulator.powered


@pytest.mark.parametrize("by_key", [True, False])
def test_on_usb_it_goes_dark_and_wakes_with_the_battery_connected_again(by_key):
    player = under_way(board=BOARDS[1])
    simulator, faces = player.simulator, bytes(player.game.faces)
    press_key(simulator, 1500)
    assert simulator.running and not is_lit(simulator) and not simulator.rig.battery.is_latched
    if by_key:
        press_key(simulator, 2000)
    else:
        player.tap(100, 100)
    simulator.rig.battery.plug(False)
    simulator.run(1000)
    assert is_lit(simulator) and player.game.faces == faces


def test_the_key_still_works_after_a_crash():
    player = on_battery()
    player.shell.screen.tick = None
    player.simulator.run(1000)
    assert player.screen == "crash" and is_lit(player.simulator)
    press_key(player.simulator, 1500)
    assert not player.simulator.powered


def test_a_board_left_at_the_repl_goes_off_when_it_is_unplugged():
    simulator = started(board=BOARDS[0]).simulator
    simulator.ctrl_c()
    simulator.rig.battery.plug(False)
    simulator.run(200)
    assert not simulator.powered


def test_the_fake_refuses_a_key_pin_that_is_driven():
    main = "from machine import Pin\nPin(6, Pin.OUT, value=1)"
    with Simulator(BOARDS[0], sources={"main": main}) as simulator, pytest.raises(ChipFault):
        simulator.run(10)
