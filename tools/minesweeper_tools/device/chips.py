"""What the tools know of each value of a profile's CHIP."""

import re
from typing import NamedTuple


class Chip(NamedTuple):
    architecture: str  # as mpy-cross names it
    download_page: str


OLDEST_MICROPYTHON = (1, 23)
_DOWNLOADS = "https://micropython.org/download"
CHIPS = {
    "rp2040": Chip("armv6m", f"{_DOWNLOADS}/RPI_PICO/"),
    # It loads the RP2040's code too, so its build is the one that the emulated Pico has run.
    "rp2350": Chip("armv6m", f"{_DOWNLOADS}/RPI_PICO2/"),
    "esp32": Chip("xtensawin", f"{_DOWNLOADS}/ESP32_GENERIC/"),
    "esp32s3": Chip("xtensawin", f"{_DOWNLOADS}/ESP32_GENERIC_S3/"),
}


def is_esp32(chip: str) -> bool:
    """Of any series."""
    return chip.startswith("esp32")


def chip_called(name: str) -> str:
    """As a profile would have it, from a maker's name such as ESP32-D0WD-V3 or ESP32-S3-FN8."""
    name = name.lower()
    if series := re.match(r"esp32-?([chps]\d+)", name):
        return "esp32" + series[1]
    return "esp32" if is_esp32(name) else name


def micropython_advice(chip: str | None) -> str:
    """How to install it. None stands for a chip that is not known yet."""
    if chip is None:
        return "docs/boards.md says how to install MicroPython."
    if is_esp32(chip):
        return (
            f"Get the .bin file from {CHIPS[chip].download_page} "
            "and run `minesweeper flash` with --micropython FILE."
        )
    return (
        "Hold BOOTSEL while you plug it in, and copy the .uf2 file from "
        f"{CHIPS[chip].download_page} to the drive that appears."
    )
