"""Installs MicroPython on an ESP32, and keeps the files that it has."""

from minesweeper_host.errors import UserError
from minesweeper_tools.device import (
    boot_loader,
    esp32_files,
    other_programs,
    player_files,
    serial_ports,
)
from minesweeper_tools.device.backups import backup_name
from minesweeper_tools.device.boot_loader import BootLoader
from minesweeper_tools.device.esp32_files import Esp32Files
from minesweeper_tools.device.micropython_order import Order
from minesweeper_tools.device.progress import Progress
from minesweeper_tools.image import esp32_image
from minesweeper_tools.image.esp32_image import MEGABYTE

_PIECE_BYTES = 0x20000


def identify(port: str) -> str:
    """The chip. This restarts the board, and changes nothing on it."""
    with boot_loader.connect(port) as loader:
        return loader.chip


def install(port: str, order: Order, was_silent: bool) -> str:
    """Returns the port on which MicroPython then answers.

    `was_silent` is whether the board's own program has failed to stop for Ctrl-C.
    """
    native_ports = serial_ports.native_esp32_ports()
    with boot_loader.connect(port) as loader:
        order.check_chip(loader.chip)
        flash_bytes = loader.open_flash()
        image = order.image()
        assert isinstance(image, esp32_image.Image)
        if flash_bytes < image.least_flash:
            raise UserError(
                f"this MicroPython needs {image.least_flash / MEGABYTE:g} MB of flash, and the "
                f"board has {flash_bytes / MEGABYTE:g} MB. Give --micropython one that fits."
            )
        found = None if order.erases else esp32_files.find(loader, flash_bytes)
        if found and found.place.start >= image.end:
            order.confirm(image.version, "The files on the board stay, with any saved games.")
            # The files are never rewritten, so a pulled cable cannot cost them.
            _write(loader, esp32_image.with_files_at(image, found.place))
            _stop_other_program(found, was_silent)
        else:
            files = order.confirm_erasing(image.version, _read_player_files(found) if found else {})
            _write(loader, esp32_image.combine(image, files))
    if port in native_ports:
        return serial_ports.wait_for_s3(port, others=native_ports.keys() - {port})
    return port


def _write(loader: BootLoader, flash: bytes) -> None:
    progress = Progress(len(flash))
    progress.start("MicroPython")
    # From the end, so that what says where everything is, is written last.
    for at in reversed(range(0, len(flash), _PIECE_BYTES)):
        piece = flash[at : at + _PIECE_BYTES]
        loader.write(at, piece)
        progress.advance(len(piece))
    progress.finish()


def _stop_other_program(found: Esp32Files, was_silent: bool) -> None:
    """Done from here, since a program that swallows Ctrl-C can be stopped in no other way."""
    starts = {
        name: found.read(name, other_programs.START_BYTES) or b"" for name in ("main.py", "boot.py")
    }
    if other_programs.MAIN_MARK in starts["main.py"] and not was_silent:
        return
    for name, start in starts.items():
        if any(line.strip()[:1] not in b"#" for line in start.splitlines()):
            backup = backup_name(name, found.names())
            if not found.rename(name, backup):
                raise UserError(
                    f"the board's files are damaged or full, so its {name} cannot be set aside. "
                    "To start afresh, without any saved games, add --erase."
                )
            print(f"The board's {name} would run instead of the game. It is kept as {backup}")


def _read_player_files(found: Esp32Files) -> dict[str, bytes]:
    paths = [f"{folder}/{name}" for folder in player_files.FOLDERS for name in found.names(folder)]
    contents = {
        path: found.read(path, player_files.MOST_BYTES)
        for path in filter(player_files.is_one, [*found.names(), *paths])
    }
    return {path: content for path, content in contents.items() if content is not None}
