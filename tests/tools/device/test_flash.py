"""`minesweeper flash`, through real mpremote to the emulated Pico, with a small tree of files."""

import errno
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
import serial

from minesweeper.core.version import RELEASE
from minesweeper_host import profiles
from minesweeper_host.errors import UserError
from minesweeper_tools.device import remote_board, serial_ports
from minesweeper_tools.device.runtime import Runtime, check_runtime
from minesweeper_tools.image import littlefs_image
from support import soak
from support.flashing import MAIN, PLAYERS, board_with, listed, plug_in, version
from support.pico import needs_pico, with_port


@needs_pico
def test_a_new_board_gets_the_files_and_another_programs_main_is_kept(flash):
    theirs = {"main.py": b"print('weather station')", "main-backup-1.py": b"older"}
    pico = board_with(theirs)
    status, said = flash(version(1), pico=pico)
    assert status == 0
    assert "MicroPython 1.25.0" in said and "%  minesweeper/art/tiles.bin" in said
    assert "kept as main-backup-2.py" in said and f"Done. Minesweeper {RELEASE} " in said
    assert pico.read_files() == theirs | version(1) | {"main-backup-2.py": theirs["main.py"]}
    assert pico.run_until(lambda: pico.serial.count("v1\n") == 2, 500)


@needs_pico
def test_an_upgrade_of_a_running_game_copies_changes_removes_leftovers_and_keeps_saves(flash):
    leftovers = {
        "main.py": MAIN + b"# older",
        "minesweeper/gone/deep/old.mpy": b"x",
    }
    old, new = version(1) | leftovers, listed(version(2))
    pico = board_with(listed(old) | PLAYERS)
    status, said = flash(new, pico=pico)
    assert status == 0
    assert (
        "4 copied, 3 unchanged, 3 removed" in said
        and "board.txt" not in said
        and "backup" not in said
    )
    assert pico.read_files() == new | PLAYERS
    assert pico.run_until(lambda: pico.serial.count("v2\n") == 2, 500)  # tried, then reset
    before = pico.flash
    assert "up to date" in flash(new, pico=pico)[1]
    assert pico.flash == before


@needs_pico
@pytest.mark.parametrize("has_list", [True, False], ids=["this release", "an earlier one"])
def test_what_the_user_put_in_the_games_folder_is_kept_and_named(flash, has_list):
    old = version(1) | {"minesweeper/ui/screens/sent.mpy": b"ours, and no longer used"}
    del old["minesweeper/art/empty.bin"]
    folder = {"minesweeper/art/empty.bin/inner": b"where a file must go"}
    harmless = {"minesweeper/ui/mine.mpy": b"M", "minesweeper/notes.txt": b"to do"}
    twin = {"minesweeper/core/greeting.py": b"print('this would be imported first')"}
    pico = board_with((listed(old) if has_list else old) | harmless | twin | folder)
    status, said = flash(listed(version(1)), pico=pico)
    kept = harmless | {"minesweeper/core/greeting-backup-1.py": twin.popitem()[1]}
    assert status == 0 and all(path in said for path in kept)
    kept["minesweeper/art/empty-backup-1.bin/inner"] = folder.popitem()[1]
    assert pico.read_files() == listed(version(1)) | kept


@needs_pico
def test_a_file_of_the_game_that_the_user_has_edited_is_kept(flash):
    edited = {"main.py": MAIN + b"# mine", "minesweeper/art/tiles.bin": b"my own tiles"}
    pico = board_with(listed(version(1)) | edited)
    assert flash(listed(version(2)), pico=pico)[0] == 0
    backups = {path.replace(".", "-backup-1."): content for path, content in edited.items()}
    assert pico.read_files() == listed(version(2)) | backups


@needs_pico
@pytest.mark.soak
@pytest.mark.parametrize("unplugged", soak.scale([True], [True, False]))
def test_an_interrupted_flash_says_so_at_boot_and_is_cured_by_another(
    flash, monkeypatch, unplugged
):
    pico, new = board_with(listed(version(1)) | PLAYERS), listed(version(2))
    encode = remote_board.b64encode

    def fail_in_the_tiles(piece):
        if piece.endswith(b"xx"):
            raise serial.SerialException("unplugged") if unplugged else KeyboardInterrupt
        return encode(piece)

    with monkeypatch.context() as patch:
        patch.setattr(remote_board, "b64encode", fail_in_the_tiles)
        status, said = flash(new, pico=pico)
    assert status != 0 and ("try again" if unplugged else "Flash again") in said
    if unplugged:  # otherwise the board is still waiting for the rest of the file
        pico.power_on()
        pico.wait_for("Flashing was interrupted")
    assert flash(new, pico=pico)[0] == 0
    assert pico.read_files() == new | PLAYERS


@needs_pico
def test_a_file_damaged_on_the_wire_is_noticed_and_config_is_not_half_replaced(flash, monkeypatch):
    pico = board_with(version(1) | PLAYERS)
    encode = remote_board.b64encode
    monkeypatch.setattr(remote_board, "b64encode", lambda data: encode(data.replace(b"=9", b"=8")))
    status, said = flash(version(1) | {"config.txt": b"ROW=9"}, pico=pico)
    assert status == 1 and "damaged" in said
    assert pico.read_files()["config.txt"] == PLAYERS["config.txt"]


@needs_pico
def test_an_edited_profile_and_config_are_kept_but_a_stock_profile_is_not(flash):
    stock = profiles.profile_path("pico-ili9341").read_bytes()
    pico = board_with(version(1) | PLAYERS | {"board.txt": stock + b"INVERT=1"})
    new = version(1) | {"board.txt": stock, "config.txt": b"ROW=9"}
    _, said = flash(new, pico=pico)
    backups = {"board-backup-1.txt": stock + b"INVERT=1", "config-backup-1.txt": b"ROW=12"}
    assert all(name in said for name in backups)
    assert flash(new | version(1), pico=pico)[0] == 0
    assert pico.read_files() == PLAYERS | new | version(1) | backups


@needs_pico
def test_a_full_board_is_explained(flash):
    hog = {"hog": bytes(littlefs_image.SIZE - 12 * littlefs_image.BLOCK_SIZE)}
    pico = board_with(hog | {"main.py": b""})
    status, said = flash(version(20_000), pico=pico)
    assert status == 1 and "the board is full" in said and "backup" not in said
    assert pico.read_files()["hog"] == hog["hog"]


@needs_pico
def test_a_wrong_chip_is_refused_before_anything_is_written(flash):
    pico = board_with(PLAYERS)
    before = pico.flash
    status, said = flash(version(1, "esp32"), pico=pico)
    assert status == 1 and "for the esp32, but the board is a Raspberry Pi Pico" in said
    assert pico.flash == before


@needs_pico
def test_the_mpremote_command_works_on_the_emulators_port():
    command = [sys.executable, "-m", "mpremote", "connect"]
    printed = with_port(
        board_with(PLAYERS),
        lambda url: subprocess.check_output([*command, url, "cat", "config.txt"]),
    )
    assert printed == PLAYERS["config.txt"]


@pytest.mark.parametrize(
    ("change", "chip", "complaint"),
    [
        ({}, "esp32", None),
        ({"machine": "Generic ESP32 module with SPIRAM with ESP32"}, "esp32", None),
        ({"machine": "Generic ESP32-D2WD module with ESP32-D2WD"}, "esp32", None),
        ({"machine": "Raspberry Pi Pico2 with RP2350"}, "rp2350", None),
        ({"machine": "Raspberry Pi Pico2 with RP2350-RISCV"}, "rp2350", "the one for Arm"),
        ({"machine": "Raspberry Pi Pico2 with RP2350"}, "rp2040", "another --board"),
        ({"machine": "Generic ESP32S3 module with ESP32S3"}, "esp32", "another --board"),
        ({"machine": "ESP32C3 module with ESP32-C3"}, "esp32", "another --board"),
        ({"machine": "LOLIN_C3_MINI with ESP32-C3FH4"}, "esp32", "another --board"),
        ({"machine": "Generic ESP32S3 module with Octal-SPIRAM with ESP32S3"}, "esp32s3", None),
        ({"machine": "TinyS3 with ESP32-S3-FN8"}, "esp32s3", None),
        ({}, "esp32s3", "another --board"),
        ({"machine": "S3 with ESP32-S3", "version": (1, 22, 2)}, "esp32s3", "1.23 or later"),
        ({"version": (1, 22, 2)}, "esp32", "1.23 or later"),
        ({"name": "circuitpython", "version": (9, 0, 0)}, "esp32", "runs circuitpython"),
        ({"version": (2, 0, 0), "mpy": 7}, "esp32", "cannot load"),
    ],
)
def test_runtime_check(change, chip, complaint):
    runtime = Runtime("micropython", (1, 23, 0), 0x2B06, "Generic ESP32 module with ESP32")
    if complaint is None:
        assert check_runtime(runtime._replace(**change), chip) is None
    else:
        with pytest.raises(UserError, match=complaint):
            check_runtime(runtime._replace(**change), chip)


def test_the_port_is_found_among_other_devices(monkeypatch):
    plug_in(monkeypatch, builtin=None, modem=0x1234, pico=0x2E8A, ch340=0x1A86)
    assert serial_ports.find_port("rp2040") == "pico"
    assert serial_ports.find_port("esp32") == serial_ports.find_port("esp32s3") == "ch340"


@pytest.mark.parametrize("installed", [True, False])
def test_brltty_is_named_where_it_may_have_taken_the_port(flash, monkeypatch, tmp_path, installed):
    plug_in(monkeypatch)
    monkeypatch.setattr(serial_ports, "sys", SimpleNamespace(platform="linux"))
    monkeypatch.setattr(serial_ports.shutil, "which", {"brltty": installed}.get)
    for options in ([], ["--port", str(tmp_path / "ttyUSB0")]):
        assert ("apt remove brltty" in flash(version(1, "esp32"), *options)[1]) == installed
    assert "brltty" not in flash(version(1))[1]


@pytest.mark.parametrize(
    ("vendors", "chip", "advice"),
    [
        ({}, "rp2040", "BOOTSEL"),
        ({"builtin": None}, "esp32", "CH340"),
        ({"modem": 0x1234}, "esp32", "--port:\n  modem"),
        ({"one": 0x2E8A, "two": 0x2E8A}, "rp2040", "Choose one with --port:\n  one  \n  two"),
    ],
)
def test_no_board_or_several(flash, monkeypatch, vendors, chip, advice):
    plug_in(monkeypatch, **vendors)
    status, said = flash(version(1, chip))
    assert status == 1 and advice in said


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_busy_port_and_a_missing_one(flash, tmp_path):
    ends = os.openpty()
    with serial.Serial(os.ttyname(ends[1]), exclusive=True) as thonny:
        assert "is busy. Close the program" in flash(version(1), "--port", thonny.port)[1]
    for end in ends:
        os.close(end)
    assert "there is no port" in flash(version(1), "--port", str(tmp_path / "tty"))[1]
    assert "cannot open" in flash(version(1), "--port", "nonsense://")[1]


def test_a_port_without_permission(flash, monkeypatch):
    def refuse(port, **settings):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "serial_for_url", refuse)
    assert "dialout" in flash(version(1), "--port", "mock")[1]
