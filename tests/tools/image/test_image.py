"""`minesweeper image`, and the stock image that it starts from. Nothing here leaves the machine."""

import hashlib
import io
import struct
from urllib.error import URLError

import pytest

from minesweeper_host.errors import UserError
from minesweeper_tools import cli
from minesweeper_tools.build.bundle import build
from minesweeper_tools.commands import image as image_command
from minesweeper_tools.emulator import EmulatedPico
from minesweeper_tools.image import littlefs_image, stock_image
from support.flashing import version
from support.pico import needs_pico
from support.soak import LONG
from support.stock_images import E10_BLOCK, FAMILIES, PLAIN_PICO, as_uf2, program


def copy_to_boot_drive(image, flash, chip="rp2040"):
    """As the boot ROM does it, by the format's specification rather than by our own decoder."""
    blocks = [image[start : start + 512] for start in range(0, len(image), 512)]
    for index, block in enumerate(blocks):
        flags, address, size, number, count, family = struct.unpack_from("<6I", block, 8)
        assert block[:8] + block[-4:] == b"UF2\nWQ]\x9e0o\xb1\n"
        assert (flags, size, number, count) == (0x2000, 256, index, len(blocks))
        assert family == FAMILIES[chip]
        assert address == 0x10000000 + 256 * index  # no gaps, which erratum RP2040-E14 forbids
        flash[256 * index : 256 * (index + 1)] = block[32:288]
    assert len(blocks) % 16 == 0  # and no part-filled sector


@needs_pico
@pytest.mark.soak
def test_the_image_boots_into_the_game_over_an_old_file_system(tmp_path, monkeypatch, capsys):
    """The quick form has a stand-in for the game."""
    monkeypatch.chdir(tmp_path)
    config = tmp_path / "config.txt"
    config.write_text("DEBUG=1")
    files = build("pico-restouch", config) if LONG else version(1)
    monkeypatch.setattr(image_command, "build", lambda *_: files)
    assert cli.main(["image", "--board", "pico-restouch"]) == 0
    assert "including saved games" in capsys.readouterr().out
    old_files = {f"saves/{number}": bytes(30_000) for number in range(40)}
    flash = bytearray(littlefs_image.START) + littlefs_image.pack(old_files)
    copy_to_boot_drive((tmp_path / "minesweeper-pico-restouch.uf2").read_bytes(), flash)
    pico = EmulatedPico("pico-restouch", flash=bytes(flash))
    assert pico.read_files() == files
    pico.power_on()
    pico.wait_for("# screen calibrate" if LONG else "v1")


@pytest.mark.parametrize(
    ("board", "chip", "start", "blocks", "drive"),
    [
        ("pico-ili9341", "rp2040", 0x12C000, 212, "RPI-RP2"),  # a Pico W
        ("pico2-ili9341", "rp2350", 0x100000, 768, "RP2350"),
        ("pico2-ili9341", "rp2350", 0x180000, 640, "RP2350"),  # a Pico 2 W
    ],
)
def test_the_files_go_where_the_given_image_keeps_them(
    board, chip, start, blocks, drive, tmp_path, capsys
):
    stock, out = tmp_path / "stock.uf2", tmp_path / "out.uf2"
    stock.write_bytes(as_uf2(program(start, blocks), chip))
    assert cli.main(["image", f"--board={board}", f"--micropython={stock}", f"--out={out}"]) == 0
    assert f"the {drive} drive" in capsys.readouterr().out
    assert out.read_bytes().startswith(E10_BLOCK) == (chip == "rp2350")
    flash = bytearray()
    copy_to_boot_drive(out.read_bytes().removeprefix(E10_BLOCK), flash, chip)
    assert flash.startswith(program(start, blocks)) and len(flash) == start + 4096 * blocks
    assert littlefs_image.unpack(flash[start:]) == build(board)


@pytest.mark.parametrize(
    ("content", "options", "complaint"),
    [
        (PLAIN_PICO, [], "it is for the rp2040, not for the rp2350"),
        (as_uf2(program(), "riscv"), [], "(for Arm)"),
        (as_uf2(program(blocks=16), "rp2350"), [], "64 KB for files are too few"),
        (as_uf2(program(), "rp2350"), ["--download"], "drop --download"),
        (as_uf2(program(), "rp2350"), ["--out=stock.uf2"], "the MicroPython image itself"),
        (b"", ["--micropython=absent.uf2"], "cannot read"),
    ],
    ids=range(6),
)
def test_a_given_image_that_will_not_do_is_refused(
    content, options, complaint, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stock.uf2").write_bytes(content)
    assert cli.main(["image", "--board=pico2-ili9341", "--micropython=stock.uf2", *options]) == 1
    assert complaint in capsys.readouterr().err
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [content]


@pytest.mark.parametrize("board", ["esp32-cyd", "pico2-ili9341"])
def test_other_chips_are_sent_to_flash(board, monkeypatch, capsys):
    monkeypatch.delenv("MICROPYTHON_UF2", raising=False)
    assert cli.main(["image", "--board", board]) == 1
    assert "minesweeper flash" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (None, "--download"),
        (b"", "not a UF2"),
        (b"<html>".ljust(512), "not a UF2"),
        (PLAIN_PICO[:512], "incomplete"),
        (PLAIN_PICO.replace(b"\x56\xff\x8b\xe4", b"\x59\xff\x8b\xe4"), "not for the rp2040"),
        (as_uf2(b"MicroPython".ljust(512)), "not stock MicroPython"),
        (as_uf2(program(0x12C000, 212)), "plain Pico"),
        (PLAIN_PICO.replace(b"\x56\xff\x8b\xe4", b"\x40\x28\xa5\xad"), "not for the RP2040 or"),
        (PLAIN_PICO + PLAIN_PICO, "several images"),
        (as_uf2(program(version=b"v1.22.2")), "needs 1.23 or later"),
        (as_uf2(program() + b"Board MSC".ljust(256)), "FAT drive"),
        (as_uf2(program(start=0)), "files in it already"),
        (as_uf2(program(start=0xA0100)), "not in a Pico's flash"),
        (as_uf2(program(blocks=5000)), "not in a Pico's flash"),
        (as_uf2(program(blocks=1)), "4 KB for files are too few"),
        (as_uf2(program()[:512]), "damaged"),
    ],
    ids=range(16),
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
    monkeypatch.setattr(stock_image, "SHA256", hashlib.sha256(PLAIN_PICO).hexdigest())
    monkeypatch.setattr(stock_image.Path, "home", lambda: tmp_path)
    monkeypatch.delenv("MICROPYTHON_UF2", raising=False)
    monkeypatch.chdir(tmp_path)
    return answers


def test_only_the_option_downloads_and_only_once(website):
    website.append(PLAIN_PICO)
    command = ["image", "--board", "pico-ili9341"]
    assert cli.main(command) == 1 and website
    assert cli.main([*command, "--download"]) == 0 and not website
    assert cli.main([*command, "--download"]) == 0
    assert cli.main([*command, "--out", str(stock_image.path())]) == 1
    assert stock_image.path().read_bytes() == PLAIN_PICO


@pytest.mark.parametrize(
    ("answer", "complaint"), [(b"tampered", "wrong checksum"), (URLError("offline"), "offline")]
)
def test_a_bad_download_is_not_kept(website, tmp_path, answer, complaint):
    website.append(answer)
    with pytest.raises(UserError, match=complaint):
        stock_image.download()
    assert not list(tmp_path.iterdir())
