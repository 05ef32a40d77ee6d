"""Finds the official MicroPython image for the Pico, and downloads it when asked to."""

import hashlib
import os
import urllib.request
from collections.abc import Mapping
from http.client import HTTPException
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_tools import littlefs_image, uf2

NAME = "RPI_PICO-20250415-v1.25.0.uf2"
URL = f"https://micropython.org/resources/firmware/{NAME}"
SHA256 = "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864"


def path() -> Path:
    """Where the image is looked for. It may not be there."""
    return Path(os.environ.get("MICROPYTHON_UF2") or _cached_path()).expanduser()


def flash_with(files: Mapping[str, bytes]) -> bytes:
    """The whole flash of a Pico that has MicroPython and these files."""
    try:
        pages = uf2.decode(path().read_bytes())
    except OSError as error:
        unset = "" if path() == _cached_path() else " and unset MICROPYTHON_UF2"
        raise UserError(
            f"cannot read the MicroPython image {path()}: {error.strerror}. To fetch it, add "
            f"--download{unset}. Or set MICROPYTHON_UF2 to your copy of {URL}"
        ) from error
    except ValueError as error:
        raise UserError(f"cannot use {path()}: {error}. The right image is {URL}") from error
    flash = uf2.to_flash(pages)
    # A Pico W's image is larger, and its file system is somewhere else.
    if max(pages) >= littlefs_image.START or b"MicroPython" not in flash:
        raise UserError(f"{path()} is not stock MicroPython for the plain Pico. That is {URL}")
    return bytes(flash[: littlefs_image.START]) + littlefs_image.pack(files)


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
