"""`minesweeper image`, and the stock image that it starts from. Nothing here leaves the machine."""

import hashlib
import io
import struct
from urllib.error import URLError

import pytest

from minesweeper_host.errors import UserError
from minesweeper_tools import cli, littlefs_image, stock_image, uf2
from minesweeper_tools.build import build
from minesweeper_tools.emulator import EmulatedPico
from support.pico import needs_pico

FAKE_IMAGE = uf2.encode(b"MicroPython".ljust(512))


def copy_to_boot_drive(image, flash):
    """As the boot ROM does it, by the format's specification rather than by our own decoder."""
    blocks = [image[start : start + 512] for start in range(0, len(image), 512)]
    for index, block in enumerate(blocks):
        flags, address, size, number, count, family = struct.unpack_from("<6I", block, 8)
        assert block[:8] + block[-4:] == b"UF2\nWQ]\x9e0o\xb1\n"
        assert (flags, size, number, count, family) == (0x2000, 256, index, len(blocks), 0xE48BFF56)
        assert address == 0x10000000 + 256 * index  # no gaps, which erratum RP2040-E14 forbids
        flash[256 * index : 256 * (index + 1)] = block[32:288]
    assert len(blocks) % 16 == 0  # and no part-filled sector


@needs_pico
def test_the_image_boots_into_the_game_over_an_old_file_system(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    config = tmp_path / "config.txt"
    config.write_text("DEBUG=1")
    assert cli.main(["image", "--board", "pico-restouch", "--config", str(config)]) == 0
    assert "including saved games" in capsys.readouterr().out
    old_files = {f"saves/{number}": bytes(30_000) for number in range(40)}
    flash = bytearray(littlefs_image.START) + littlefs_image.pack(old_files)
    copy_to_boot_drive((tmp_path / "minesweeper-pico-restouch.uf2").read_bytes(), flash)
    pico = EmulatedPico("pico-restouch", flash=bytes(flash))
    assert pico.read_files() == build("pico-restouch", config)
    pico.power_on()
    pico.wait_for("# screen calibrate")


@pytest.mark.parametrize("board", ["esp32-cyd", "pico2-ili9341"])
def test_other_chips_are_sent_to_flash(board, capsys):
    assert cli.main(["image", "--board", board]) == 1
    assert "minesweeper flash" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (None, "--download"),
        (b"", "not a UF2"),
        (b"<html>".ljust(512), "not a UF2"),
        (FAKE_IMAGE[:512], "incomplete"),
        (FAKE_IMAGE.replace(b"\x56\xff\x8b\xe4", b"\x59\xff\x8b\xe4"), "not for the RP2040"),
        (uf2.encode(bytes(512)), "not stock MicroPython"),
        (uf2.encode(b"MicroPython".ljust(littlefs_image.START + 256)), "plain Pico"),
    ],
    ids=range(7),
)
def test_a_missing_or_wrong_stock_image_is_explained(tmp_path, monkeypatch, content, complaint):
    monkeypatch.setenv("MICROPYTHON_UF2", str(tmp_path / "given.uf2"))
    if content is not None:
        stock_image.path().write_bytes(content)
    with pytest.raises(UserError, match=complaint):
        stock_image.flash_with({})


@pytest.fixture
def website(tmp_path, monkeypatch):
    """A mock of micropython.org that gives each of a list of answers in turn, and an empty home."""
    answers = []

    def urlopen(url, timeout):
        assert url.startswith("https://micropython.org/")
        answer = answers.pop(0)
        if isinstance(answer, Exception):
            raise answer
        return io.BytesIO(answer)

    monkeypatch.setattr(stock_image.urllib.request, "urlopen", urlopen)
    monkeypatch.setattr(stock_image, "SHA256", hashlib.sha256(FAKE_IMAGE).hexdigest())
    monkeypatch.setattr(stock_image.Path, "home", lambda: tmp_path)
    monkeypatch.delenv("MICROPYTHON_UF2", raising=False)
    monkeypatch.chdir(tmp_path)
    return answers


def test_only_the_option_downloads_and_only_once(website):
    website.append(FAKE_IMAGE)
    command = ["image", "--board", "pico-ili9341"]
    assert cli.main(command) == 1 and website
    assert cli.main([*command, "--download"]) == 0 and not website
    assert cli.main([*command, "--download"]) == 0
    assert cli.main([*command, "--out", str(stock_image.path())]) == 1
    assert stock_image.path().read_bytes() == FAKE_IMAGE


@pytest.mark.parametrize(
    ("answer", "complaint"), [(b"tampered", "wrong checksum"), (URLError("offline"), "offline")]
)
def test_a_bad_download_is_not_kept(website, tmp_path, answer, complaint):
    website.append(answer)
    with pytest.raises(UserError, match=complaint):
        stock_image.download()
    assert not list(tmp_path.iterdir())
