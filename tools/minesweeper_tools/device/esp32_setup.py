"""Installs MicroPython on an ESP32, and asks one without it what it is, through esptool."""

import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from minesweeper_host.errors import UserError
from minesweeper_tools.commands import packages
from minesweeper_tools.device import serial_ports
from minesweeper_tools.device.chips import CHIPS, chip_called


class _Layout(NamedTuple):
    name: str
    chip_number: int  # in the header of an image's boot loader
    address: int


_LAYOUTS = {"esp32": _Layout("classic ESP32", 0, 0x1000), "esp32s3": _Layout("ESP32-S3", 9, 0)}
_PARTITION_TABLE = 0x8000
_ESPTOOL = (sys.executable, "-m", "esptool")


def check_image(image: Path, chip: str) -> None:
    try:
        data = image.read_bytes()
    except OSError as error:
        raise UserError(f"cannot read {image}: {error.strerror}") from error
    name, chip_number, address = _LAYOUTS[chip]
    # A boot loader for this chip, and then a partition table.
    found = (data[:1], data[12:14], data[_PARTITION_TABLE - address :][:2])
    if found != (b"\xe9", chip_number.to_bytes(2, "little"), b"\xaa\x50"):
        raise UserError(
            f"{image} is not a whole image for the {name}. "
            f"Take the .bin file from {CHIPS[chip].download_page}"
        )


def install_micropython(image: Path, port: str, chip: str) -> str:
    """Returns the port on which MicroPython then answers."""
    packages.require("esptool")
    question = f"Erase everything on the ESP32 at {port}, saved games too, and install {image}?"
    try:
        answer = input(f"{question} [y/N] ")
    except EOFError:
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise UserError("nothing was changed.")
    native_ports = serial_ports.native_esp32_ports()
    write = ["write-flash", "--erase-all", hex(_LAYOUTS[chip].address), str(image.resolve())]
    command = [*_ESPTOOL, "--chip", chip, "--port", port, *write]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
    sys.stderr.write(done.stderr)
    if done.returncode:
        cure = _cure(" ".join(done.stderr.split()), port, port in native_ports)
        raise UserError(f"esptool did not install MicroPython. {cure}")
    if port in native_ports:
        return serial_ports.wait_for_micropython(port, others=native_ports.keys() - {port})
    return port


def identify(port: str) -> str | None:
    """The chip, if its boot loader answers. This restarts the board, and changes nothing on it."""
    command = [*_ESPTOOL, "--port", port, "--connect-attempts", "2", "--no-stub", "read-mac"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    found = re.search(r"Chip type:\s*([\w-]+)", done.stdout)
    return chip_called(found[1]) if found else None


def _cure(complaint: str, port: str, is_native_usb: bool) -> str:
    if mode := re.search(r"Wrong boot mode detected \((\w+)\)", complaint):
        return (
            f"The board started its own program (boot mode {mode[1]}) instead of waiting for a new "
            "one. Run this again, and hold its BOOT button until writing starts."
        )
    if fitted := re.search(r"This chip is ([\w-]+)", complaint):
        return f"The board has an {fitted[1]}. Leave out --board to list the profiles that suit it."
    if is_native_usb:
        return (
            "This board's port changes as it restarts. Hold its BOOT button while you plug it in, "
            "and run this again without --port."
        )
    if "could not open" in complaint.lower():
        return f"It seems that {serial_ports.explain_refusal(port)}"
    return "If it could not connect, hold the board's BOOT button while it tries."
