"""Finds a board's serial port, and explains why one cannot be opened."""

import errno
import os

import serial
from serial.tools import list_ports

from minesweeper_host.errors import UserError

_RP2_VENDORS = (0x2E8A, 0xF055)  # Raspberry Pi, MicroPython
_ESP32_VENDORS = (0x1A86, 0x10C4, 0x0403, 0x303A)  # CH340, CP210x, FTDI, Espressif


def find_port(chip: str) -> str:
    """The one board that is plugged in. Other devices are left alone, since we would type at it."""
    ports = sorted((port for port in list_ports.comports() if port.vid), key=lambda p: p.device)
    vendors = _ESP32_VENDORS if chip == "esp32" else _RP2_VENDORS
    boards = [port for port in ports if port.vid in vendors]
    boards = boards or [port for port in ports if port.vid in _RP2_VENDORS + _ESP32_VENDORS]
    if len(boards) == 1:
        return str(boards[0].device)
    listing = "".join(f"\n  {port.device}  {port.description}" for port in boards or ports)
    if boards:
        raise UserError(f"several boards are plugged in. Choose one with --port:{listing}")
    if chip == "esp32":
        hint = "Windows and macOS may need the CH340 or CP210x driver."
    else:
        hint = f"A Pico has no serial port until it has MicroPython. {micropython_advice(chip)}"
    others = f"\nIf it is one of these, name it with --port:{listing}" if ports else ""
    raise UserError(
        f"no board found. Plug it in, with a USB cable that carries data. {hint}{others}"
    )


def micropython_advice(chip: str) -> str:
    if chip == "esp32":
        return (
            "Get the .bin file from https://micropython.org/download/ESP32_GENERIC/ "
            "and run this command again with --micropython FILE."
        )
    page = "RPI_PICO2" if chip == "rp2350" else "RPI_PICO"
    return (
        "Hold BOOTSEL while you plug it in, and copy the .uf2 file from "
        f"https://micropython.org/download/{page}/ to the drive that appears."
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
            )
        return UserError(f"cannot open {port}: {error}. Leave out --port to search for the board.")
    return UserError(f"{port} was not ready. Try again.")
