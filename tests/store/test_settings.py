"""The device over config.txt over the profile, until config.txt is edited."""

import json
from collections import defaultdict
from pathlib import Path

import pytest

from minesweeper.config import reader as config
from minesweeper.store.opening import unpack_settings
from minesweeper.store.settings import SettingsFile
from minesweeper_host.profiles import profile_path
from support.saves import Device


def start(text, reset=False, **changes):
    """One run of the device with this config.txt. Returns its settings at the end."""
    Path("board.txt").write_bytes(profile_path("esp32-cyd").read_bytes())
    Path("config.txt").write_text(text)
    device = Device(config.load()[0])
    for key, value in changes.items():
        setattr(device.storage.settings, key.lower(), value)
    if reset:
        device.storage.reset()
    device.save()
    assert not device.notices
    return device.state()["settings"]


def test_a_change_on_the_device_outlasts_edits_to_other_keys():
    assert start("ROW=16 COL=16 INVERT=1")["BOARD"] == [16, 16, 40]
    start("ROW=16 COL=16 INVERT=1", BOARD=[30, 16, 99], INVERT=False)
    settings = start("# edited\nROW=16 COL=16 INVERT=1 BGR=0")
    assert (settings["BOARD"], settings["INVERT"], settings["BGR"]) == ([30, 16, 99], False, False)


def test_an_edited_key_counts_again_and_undoing_the_edit_brings_nothing_back():
    start("MINE_COUNT=20", BOARD=[30, 16, 99])
    assert start("MINE_COUNT=21")["BOARD"] == [9, 9, 21]
    assert start("MINE_COUNT=20")["BOARD"] == [9, 9, 20]


@pytest.mark.parametrize(
    ("key", "changed", "text", "expected"),
    [("INVERT", True, "INVERT=0", False), ("BOARD", [30, 16, 99], "ROW=9", [9, 9, 10])],
)
def test_writing_the_value_that_the_profile_already_had_is_an_edit(key, changed, text, expected):
    start("", **{key: changed})
    assert start("DEBUG=1")[key] == changed
    assert start(text)[key] == expected


def test_a_reset_keeps_the_picture_true():
    settings = start("NO_GUESS=1", True, PANEL="st7789", INVERT=True, DARK=True, NO_GUESS=False)
    assert [settings[key] for key in ("PANEL", "INVERT", "DARK", "NO_GUESS")] == [
        "st7789", True, False, True,
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("switches", "degrees"),
    [(["PORTRAIT"], 90), (["TURNED"], 180), (["PORTRAIT", "TURNED"], 270)],
)
def test_a_rotation_that_is_stored_as_two_switches_is_read_and_can_be_undone(switches, degrees):
    file = SettingsFile(defaultdict(bool))
    unpack_settings(file, json.dumps(dict.fromkeys(switches, (True, False, False))).encode())
    assert file.settings.rotation == degrees
    file.settings.rotation = 0
    assert file.pack() == b"{}"
