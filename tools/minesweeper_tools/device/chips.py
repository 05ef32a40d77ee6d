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


def check_version(version: str) -> None:
    """Raises ValueError if an image's version, such as v1.22.2, is too old for the game."""
    numbers = re.match(r"v(\d{1,4})\.(\d{1,4})", version)
    if numbers and (int(numbers[1]), int(numbers[2])) < OLDEST_MICROPYTHON:
        oldest = dotted(OLDEST_MICROPYTHON)
        raise ValueError(f"it is MicroPython {numbers[0]}, and the game needs {oldest} or later")


def wrong_chip(chip: str, found: str) -> str:
    return (
        f"this profile is for the {chip}, but the board {found}. "
        "Choose another --board, or another --port. Leave out --board to list those that suit."
    )


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))
