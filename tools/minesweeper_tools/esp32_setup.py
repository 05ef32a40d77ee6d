"""Installs MicroPython on an ESP32, through esptool."""

import subprocess
import sys
from pathlib import Path

from minesweeper_host.errors import UserError

_ADDRESS = 0x1000
_PARTITION_TABLE = 0x8000 - _ADDRESS


def check_image(image: Path) -> None:
    try:
        data = image.read_bytes()
    except OSError as error:
        raise UserError(f"cannot read {image}: {error.strerror}") from error
    # A boot loader for chip number 0, the classic ESP32, and then a partition table.
    if (data[:1], data[12:14], data[_PARTITION_TABLE:][:2]) != (b"\xe9", b"\0\0", b"\xaa\x50"):
        raise UserError(
            f"{image} is not a whole image for the classic ESP32. "
            "Take the .bin file from https://micropython.org/download/ESP32_GENERIC/"
        )


def install_micropython(image: Path, port: str) -> None:
    question = f"Erase everything on the ESP32 at {port}, saved games too, and install {image}?"
    try:
        answer = input(f"{question} [y/N] ")
    except EOFError:
        answer = ""
    if answer.strip().lower() not in ("y", "yes"):
        raise UserError("nothing was changed.")
    esptool = [sys.executable, "-m", "esptool", "--chip", "esp32", "--port", port]
    write = ["write-flash", "--erase-all", hex(_ADDRESS), str(image.resolve())]
    if subprocess.run(esptool + write, check=False).returncode:
        raise UserError(
            "esptool did not install MicroPython. If it could not connect, hold the board's BOOT "
            "button while it tries."
        )
