"""`minesweeper image`, and the stock image that it starts from. Nothing here leaves the machine."""

import struct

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
from support.stock_images import (
    E10_BLOCK,
    FAMILIES,
    PLAIN_PICO,
    as_uf2,
    esp32_bin,
    esp32_program,
    program,
)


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
    monkeypatch.setattr(image_command, "build", lambda *_, **__: files)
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


@pytest.mark.parametrize(
    ("board", "stock"),
    [
        ("esp32-cyd", esp32_bin()),
        ("esp32-cyd", esp32_bin(version=b"v1.25.0", files_size=0x200000)),
        ("esp32s3-es3c28p", esp32_bin("esp32s3", b"v1.23.0", files_size=0x600000)),
    ],
    ids=range(3),
)
def test_an_esp32s_file_says_where_its_files_are_so_that_any_size_of_flash_suits(
    board, stock, command, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(image_command, "build", lambda *_, **__: version(1, board.split("-")[0]))
    (tmp_path / "stock.bin").write_bytes(stock)
    status, said = command("image", "--board", board, "--micropython", "stock.bin")
    assert status == 0 and "offset 0" in said and "4 MB of flash or more" in said
    flash = (tmp_path / f"minesweeper-{board}.bin").read_bytes()
    # Byte for byte the image that MicroPython would be, had it been built with that partition.
    same = esp32_bin(board.split("-")[0], stock.partition(b"Python ")[2][:7], files_size=0x200000)
    assert flash[:0x200000].lstrip(b"\xff") == same.ljust(0x200000 - flash.index(0xE9), b"\xff")
    assert flash.index(0xE9) == (0x1000 if board == "esp32-cyd" else 0) and len(flash) == 4 << 20
    assert littlefs_image.unpack(flash[0x200000:]) == version(1, board.split("-")[0])
    assert command("image", "--board", board, "--micropython", "stock.bin")[0] == 0
    (tmp_path / "notes.bin").write_bytes(b"mine")
    assert command("image", "--board", board, "--micropython=stock.bin", "--out=notes.bin")[0] == 1


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        *((esp32_bin()[:size], "cut short") for size in (30, 0x7002, 0x7100, 0xF010, -1)),
        *((flipped(esp32_bin(), at), "damaged") for at in (40, 0x7009, 0xF100)),
        (b"", "not an image for an ESP32"),
        (PLAIN_PICO, "not an image for an ESP32"),
        (esp32_bin("esp32s3"), "not for the classic ESP32"),
        (esp32_bin(version=b"v1.22.2"), "needs 1.23 or later"),
        (esp32_bin(version=b""), "not MicroPython"),
        (esp32_program("esp32", bytes(50_000)), "app-bin"),
        (b"\xff" * 0x1000 + esp32_bin(), "a whole flash"),
        (esp32_bin().ljust(0x200000, b"\xff"), "files in it already"),
    ],
    ids=range(16),
)
def test_every_byte_of_an_esp32s_image_is_checked(content, complaint, tmp_path):
    (tmp_path / "stock.bin").write_bytes(content)
    with pytest.raises(UserError, match=complaint):
        stock_image.read(tmp_path / "stock.bin", "esp32")


@pytest.mark.parametrize("chip", ["esp32", "rp2040"])
def test_a_file_of_two_gigabytes_is_refused_by_its_size(chip, tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(2 << 30)
    with pytest.raises(UserError, match="over 16 MB"):
        stock_image.read(tmp_path / "huge", chip)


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


@pytest.mark.parametrize(
    ("board", "chip", "has_radio", "data"),
    [
        ("pico-ili9341", "rp2040", False, PLAIN_PICO),
        ("picow-ili9341", "rp2040", True, as_uf2(program(0x12C000, 212))),
        ("esp32-cyd", "esp32", False, esp32_bin()),
    ],
    ids=range(3),
)
def test_only_the_option_downloads_and_only_once(
    board, chip, has_radio, data, mirror, command, monkeypatch
):
    monkeypatch.setattr(image_command, "build", lambda *_, **__: version(1, chip))
    release = mirror.publish(chip, data, has_radio)
    status, said = command("image", "--board", board)
    assert status == 1 and "--download" in said and not mirror.requests
    for options in (["--download"], ["--download"], []):
        assert command("image", "--board", board, *options)[0] == 0
    assert command("image", "--board", board, "--out", release.path)[0] == 1
    assert release.path.read_bytes() == data and mirror.requests == [release.name]


@pytest.mark.parametrize(
    ("chip", "answer", "complaint"),
    [
        ("rp2040", as_uf2(program(version=b"v1.25.1")), "not the file that the game was tested"),
        ("rp2040", None, "404"),
        ("rp2040", bytes(17 << 20), "over 16 MB"),
        ("rp2350", as_uf2(program(), "rp2350")[:-512], "incomplete"),  # it has no pinned SHA-256
        ("rp2350", b"<html>Sign in to this network", "not a UF2"),
    ],
    ids=range(5),
)
def test_a_bad_download_is_not_kept(mirror, chip, answer, complaint):
    release = mirror.publish(chip, PLAIN_PICO)
    mirror.files[release.name] = answer
    with pytest.raises(UserError, match=complaint):
        stock_image.fetch(release, chip)
    assert not release.path.exists()
