"""Finds a board's serial port, and explains why one cannot be opened."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Container

import serial
from serial.tools import list_ports

from minesweeper_host.errors import UserError
from minesweeper_tools.device.boot_drive import mounting_advice
from minesweeper_tools.device.chips import is_esp32

_ESPRESSIF = 0x303A
_ESP32_BOOT_LOADER = 0x1001
_RP2_VENDORS = (0x2E8A, 0xF055)  # Raspberry Pi, MicroPython
_ESP32_VENDORS = (0x1A86, 0x10C4, 0x0403, _ESPRESSIF)  # CH340, CP210x, FTDI
_POLL_SECONDS = 0.5
_RESTART_POLLS = 60


def find_port(chip: str | None) -> str:
    """The one board that is plugged in. Other devices are left alone, since we would type at it."""
    ports = sorted((port for port in list_ports.comports() if port.vid), key=lambda p: p.device)
    likely = board_ports(chip) or board_ports(None)
    boards = [port for port in ports if port.device in likely]
    if len(boards) == 1:
        return str(boards[0].device)
    listing = "".join(f"\n  {port.device}  {port.description}" for port in boards or ports)
    if boards:
        raise UserError(f"several boards are plugged in. Choose one with --port:{listing}")
    hint = ""
    if is_esp32(chip or "esp32"):
        hint = " For an ESP32, Windows and macOS may need the CH340 or CP210x driver."
    if not is_esp32(chip or ""):
        hint += mounting_advice() or (
            " A Pico has no serial port until it has MicroPython, nor while a boot.py is running: "
            "hold BOOTSEL while you plug it in, and run `minesweeper flash`."
        )
    hint += brltty_advice(chip)
    others = f"\nIf it is one of these, name it with --port:{listing}" if ports else ""
    raise UserError(
        f"no board found. Plug it in, with a USB cable that carries data.{hint}{others}"
    )


def board_ports(chip: str | None) -> list[str]:
    """Those that may be a board with this chip, or with any of ours."""
    vendors = _RP2_VENDORS * (not is_esp32(chip or "")) + _ESP32_VENDORS * is_esp32(chip or "esp32")
    return sorted(port.device for port in list_ports.comports() if port.vid in vendors)


def pico_ports() -> list[str]:
    return board_ports("rp2040")


def brltty_advice(chip: str | None) -> str:
    """A sentence to add, where that program may have taken an ESP32 board's USB chip."""
    if sys.platform != "linux" or not shutil.which("brltty") or not is_esp32(chip or "esp32"):
        return ""
    return (
        " This computer has brltty, which takes many ESP32 boards for braille displays and removes"
        " their port. Unless you use one, run `sudo apt remove brltty` and plug the board in again."
    )


def native_esp32_ports() -> dict[str, int]:
    """The product number of each port that is an ESP32's own USB, with no chip in between."""
    return {port.device: port.pid for port in list_ports.comports() if port.vid == _ESPRESSIF}


def wait_for_s3(old_port: str, others: Container[str]) -> str:
    """An ESP32-S3's boot loader and its MicroPython are two USB devices, often on two ports."""
    print("Waiting for MicroPython's port. If nothing happens, press the board's RESET button.")
    for _ in range(_RESTART_POLLS):
        ports = native_esp32_ports()
        time.sleep(_POLL_SECONDS)  # after the look, since a new port cannot be opened at once
        for port, product in ports.items():
            if port not in others and product != _ESP32_BOOT_LOADER:
                return port
    if old_port in ports:  # some builds keep to the boot loader's device
        return old_port
    raise UserError(
        "MicroPython is installed, but its port did not appear. Plug the board in again, "
        "and flash without --micropython, --erase and --port."
    )


def wait_for_pico(others: Container[str]) -> str:
    """The port of a Pico that has just been given MicroPython."""
    print("Waiting for MicroPython's port", flush=True)
    for _ in range(_RESTART_POLLS):
        time.sleep(_POLL_SECONDS)
        for port in pico_ports():
            if port not in others:
                return port
    raise UserError(
        "MicroPython was copied, but its port did not appear. Plug the board in again, and flash "
        "without --micropython, --erase and --port. If it still has no port, an old boot.py never "
        "ends, and USB starts only after that. Then hold BOOTSEL while you plug it in, and flash "
        "with --erase, which deletes every file on the board."
    )


def explain_refusal(port: str) -> UserError:
    """Opens the port once more, since mpremote does not pass on why it could not."""
    try:
        serial.serial_for_url(port, exclusive=True).close()
    except (OSError, ValueError) as error:
        number = getattr(error, "errno", None)
        # Windows says "access denied" for a port that is in use.
        if number in (errno.EBUSY, errno.EAGAIN) or (
            os.name == "nt" and "Permission" in str(error)
        ):
            return UserError(
                f"{port} is busy. Close the program that has it open, such as Thonny, mpremote "
                "or a serial monitor."
            )
        if number == errno.EACCES:
            return UserError(
                f"you have no permission to open {port}. On Linux, run "
                "`sudo usermod -aG dialout $USER` (uucp on Arch), then log out and in again."
            )
        if number == errno.ENOENT or "FileNotFound" in str(error):
            return UserError(
                f"there is no port {port}. Plug the board in, or leave out --port to search for it."
                + brltty_advice(None)
            )
        return UserError(f"cannot open {port}: {error}. Leave out --port to search for the board.")
    return UserError(f"{port} was not ready. Try again.")
