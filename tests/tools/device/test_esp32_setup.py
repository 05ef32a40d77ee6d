"""`minesweeper flash --micropython`, against a mock of esptool."""

from types import SimpleNamespace

import pytest

from minesweeper_tools.device import esp32_setup, serial_ports
from support.flashing import plug_in, usb_port, version

S3_IMAGE = b"\xe9".ljust(12, b"\0") + b"\x09".ljust(0x8000 - 12, b"\0") + b"\xaa\x50"
ESPRESSIF, BOOT_LOADER, MICROPYTHON = 0x303A, 0x1001, 0x4001


@pytest.fixture
def esptool(monkeypatch, tmp_path):
    """A mock of esptool's process, and an image for it."""
    image = tmp_path / "esp32.bin"
    image.write_bytes(b"\xe9".ljust(0x7000, b"\0") + b"\xaa\x50")
    mock = SimpleNamespace(calls=[], returncode=0, stderr="", image=image)
    runner = SimpleNamespace(run=lambda command, **_: mock.calls.append(command) or mock, PIPE=-1)
    monkeypatch.setattr(esp32_setup, "subprocess", runner)
    monkeypatch.setattr("builtins.input", lambda question: "y")
    plug_in(monkeypatch)
    mock.options = ("--port", str(tmp_path / "tty"), "--micropython", str(image))
    return mock


def test_esptool_runs_only_after_a_yes(flash, esptool, monkeypatch):
    files = version(1, "esp32")
    monkeypatch.setattr("builtins.input", lambda question: "")
    assert "nothing was changed" in flash(files, *esptool.options)[1]
    assert not esptool.calls
    monkeypatch.setattr("builtins.input", lambda question: "y")
    assert "Connecting to" in flash(files, *esptool.options)[1]
    assert esptool.calls[0][-4:] == ["write-flash", "--erase-all", "0x1000", str(esptool.image)]
    esptool.returncode = 2
    said = flash(files, *esptool.options)[1]
    assert "BOOT button" in said and "Connecting to" not in said


def test_a_wrong_image_or_chip_never_reaches_esptool(flash, esptool):
    assert "BOOTSEL" in flash(version(1), *esptool.options)[1]
    esptool.image.write_bytes(b"UF2\n" * 9000)
    assert "not a whole image" in flash(version(1, "esp32"), *esptool.options)[1]
    assert not esptool.calls


def test_each_esp32_takes_only_its_own_image_at_its_own_address(flash, esptool):
    assert "ESP32_GENERIC_S3" in flash(version(1, "esp32s3"), *esptool.options)[1]
    esptool.image.write_bytes(S3_IMAGE)
    assert "for the classic ESP32" in flash(version(1, "esp32"), *esptool.options)[1]
    flash(version(1, "esp32s3"), *esptool.options)
    (call,) = esptool.calls
    assert call[call.index("--chip") + 1] == "esp32s3" and call[-2] == "0x0"


@pytest.mark.parametrize(
    ("complaint", "cure"),
    [
        ("ESP32: Wrong boot mode\ndetected (0x13)! The chip needs", "(boot mode 0x13)"),
        ("This chip is ESP32-S3, not ESP32. Wrong chip argument?", "has an ESP32-S3. Leave out"),
        ("Could not open tty, the port is busy or doesn't exist.", "there is no port"),
    ],
)
def test_esptools_complaint_is_shown_with_its_cure(flash, esptool, complaint, cure):
    esptool.returncode, esptool.stderr = 2, complaint
    status, said = flash(version(1, "esp32"), *esptool.options)
    assert status == 1 and complaint in said and cure in said


@pytest.mark.parametrize(
    ("afterwards", "outcome"),
    [
        ([usb_port("new", ESPRESSIF, MICROPYTHON)], "Connecting to new"),
        ([usb_port("old", ESPRESSIF, MICROPYTHON)], "Connecting to old"),
        ([usb_port("old", ESPRESSIF, BOOT_LOADER)], "Connecting to old"),
        ([], "its port did not appear"),
    ],
)
def test_an_s3_is_followed_to_its_new_port(flash, esptool, monkeypatch, afterwards, outcome):
    monkeypatch.chdir(esptool.image.parent)
    loader = [usb_port("old", ESPRESSIF, BOOT_LOADER)]
    another_board = [usb_port("another", ESPRESSIF, MICROPYTHON)]
    looks = iter([loader, loader, []])
    monkeypatch.setattr(
        serial_ports.list_ports, "comports", lambda: another_board + next(looks, afterwards)
    )
    monkeypatch.setattr(serial_ports, "_POLL_SECONDS", 0)
    esptool.image.write_bytes(S3_IMAGE)
    assert outcome in flash(version(1, "esp32s3"), *esptool.options, "--port", "old")[1]
