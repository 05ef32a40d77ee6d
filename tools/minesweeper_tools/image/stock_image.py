"""Reads and checks an official MicroPython image, and finds the one for the emulated Pico."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_tools.device.chips import CHIPS, is_esp32
from minesweeper_tools.image import esp32_image, littlefs_image, pico_image, releases


def read(source: Path, chip: str) -> esp32_image.Image | pico_image.Image:
    """All of it is checked, so that a board is never erased for an image that cannot start."""
    with refusing(source, chip):
        return _decode(releases.read_image(source), chip)


def fetch(release: releases.Release, chip: str) -> None:
    """Puts the image at `release.path`, unless a sound copy is there already."""
    if not releases.is_kept(release):
        releases.download(release, lambda data: _decode(data, chip))


@contextmanager
def refusing(source: Path, chip: str) -> Iterator[None]:
    """Turns what is wrong with an image into a message for the user."""
    try:
        yield
    except OSError as error:
        raise UserError(f"cannot read the MicroPython image {source}: {error.strerror}") from error
    except ValueError as error:
        kind = ".bin file" if is_esp32(chip) else ".uf2 file (for Arm)"
        raise UserError(
            f"cannot use {source}: {error}. Take your board's {kind} from micropython.org, "
            f"such as the one at {CHIPS[chip].download_page}"
        ) from error


def path() -> Path:
    """Where the plain Pico's image is looked for. It may not be there."""
    return named_by_environment() or releases.release_for("rp2040").path


def named_by_environment() -> Path | None:
    name = os.environ.get("MICROPYTHON_UF2")
    return Path(name).expanduser() if name else None


def download() -> None:
    """Fetches the plain Pico's image."""
    release = releases.release_for("rp2040")
    if path() != release.path:
        raise UserError("MICROPYTHON_UF2 already names an image. Unset it, or drop --download.")
    fetch(release, "rp2040")


def flash_with(files: Mapping[str, bytes]) -> bytes:
    """The whole flash of a plain Pico, as it is emulated, with MicroPython and these files."""
    url = releases.release_for("rp2040").url
    if not path().exists():
        unset = " and unset MICROPYTHON_UF2" if named_by_environment() else ""
        raise UserError(
            f"cannot read the MicroPython image {path()}. To fetch it, add --download{unset}. "
            f"Or set MICROPYTHON_UF2 to your copy of {url}"
        )
    with refusing(path(), "rp2040"):
        image = pico_image.decode(releases.read_image(path()), "rp2040")
        flash = pico_image.combine(image, files).flash
    plain = range(littlefs_image.START, littlefs_image.START + littlefs_image.SIZE)
    if image.file_system != plain:
        raise UserError(f"{path()} is not stock MicroPython for the plain Pico. That is {url}")
    return flash


def _decode(data: bytes, chip: str) -> esp32_image.Image | pico_image.Image:
    return esp32_image.decode(data, chip) if is_esp32(chip) else pico_image.decode(data, chip)
