"""A plain ESP32's buffers go into Bluetooth's memory, but only when that is sure to be idle."""

import pytest

from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.fakes.bluetooth_ram import BluetoothRam
from minesweeper_sim.player import Player, repeatable_deals
from minesweeper_sim.simulator import Simulator


def played(config="", **state):
    simulator = Simulator("esp32-cyd", config=config, patches=repeatable_deals("test"))
    vars(simulator.bluetooth_ram).update(state)
    player = Player(simulator).start()
    player.dig_centre()
    player.hint()
    assert player.session.adviser.advice
    return simulator


def test_the_picture_is_the_same_with_the_buffers_in_either_place():
    lending, refusing = played(), played("BLUETOOTH_RAM=0")
    assert sum(map(len, lending.bluetooth_ram.lent)) > 29_000
    assert not refusing.bluetooth_ram.lent
    assert lending.panel.picture() == refusing.panel.picture()


@pytest.mark.parametrize("state", [{"radio_is_on": True}, {"is_reserved": False}], ids=str)
def test_without_the_proof_the_heap_is_used(state):
    assert not played(**state).bluetooth_ram.lent


def test_the_fake_refuses_memory_that_is_not_free():
    memory = BluetoothRam()
    memory.bytearray_at(0x3FFB0000, 16)
    for address, size in ((0x3FFB000C, 8), (0x3FFB6380, 12), (0x3FFB0101, 4), (0x3FFB7000, 4)):
        with pytest.raises(ChipFault):
            memory.bytearray_at(address, size)
