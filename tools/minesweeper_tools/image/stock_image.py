"""Reads an official MicroPython image, and finds or downloads the one for the plain Pico."""

import hashlib
import os
import urllib.request
from collections.abc import Mapping
from http.client import HTTPException
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_tools.device.chips import CHIPS
from minesweeper_tools.image import binary_info, littlefs_image, uf2
from minesweeper_tools.image.combined_image import combine

NAME = "RPI_PICO-20250415-v1.25.0.uf2"
URL = f"https://micropython.org/resources/firmware/{NAME}"
SHA256 = "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864"


def path() -> Path:
    """Where the image is looked for. It may not be there."""
    return Path(os.environ.get("MICROPYTHON_UF2") or _cached_path()).expanduser()


def is_the_default() -> bool:
    return path() == _cached_path()


def with_files(source: Path, chip: str, files: Mapping[str, bytes]) -> uf2.Image:
    """The MicroPython image in `source`, which must be for `chip`, with these files added."""
    try:
        stock = uf2.decode(source.read_bytes())
        if stock.chip != chip:
            raise ValueError(f"it is for the {stock.chip}, not for the {chip}")
        return combine(stock, files)
    except OSError as error:
        unset = "" if is_the_default() else " and unset MICROPYTHON_UF2"
        fetch = f" To fetch it, add --download{unset}. Or set MICROPYTHON_UF2 to your copy of {URL}"
        raise UserError(
            f"cannot read the MicroPython image {source}: {error.strerror}."
            + (fetch if source == path() and chip == "rp2040" else "")
        ) from error
    except ValueError as error:
        raise UserError(
            f"cannot use {source}: {error}. Take your board's newest .uf2 file (for Arm) from "
            f"micropython.org, such as the one at {CHIPS[chip].download_page}"
        ) from error


def flash_with(files: Mapping[str, bytes]) -> bytes:
    """The whole flash of a plain Pico, as it is emulated, with MicroPython and these files."""
    flash = with_files(path(), "rp2040", files).flash
    plain = range(littlefs_image.START, littlefs_image.START + littlefs_image.SIZE)
    if binary_info.read(flash).file_system != plain:
        raise UserError(f"{path()} is not stock MicroPython for the plain Pico. That is {URL}")
    return flash


def download() -> None:
    """Puts the image in the cache, unless a sound copy is there already."""
    target = _cached_path()
    if path() != target:
        raise UserError("MICROPYTHON_UF2 already names an image. Unset it, or drop --download.")
    if target.is_file() and _is_genuine(target.read_bytes()):
        return
    print(f"Downloading {URL}", flush=True)
    try:
        with urllib.request.urlopen(URL, timeout=30) as response:
            data = response.read()
    except (OSError, HTTPException) as error:
        raise UserError(f"cannot download {URL}: {error}. Save it as {target} yourself.") from error
    if not _is_genuine(data):
        raise UserError(f"the download from {URL} has the wrong checksum, so it was not kept.")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_suffix(".part")
        partial.write_bytes(data)
        partial.replace(target)
    except OSError as error:
        raise UserError(f"cannot write {target}: {error.strerror}") from error


def _cached_path() -> Path:
    return Path.home() / ".cache" / "minesweeper" / NAME


def _is_genuine(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == SHA256
