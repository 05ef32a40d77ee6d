"""The MicroPython that each kind of board is offered, and how it is downloaded and kept."""

import hashlib
import os
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from minesweeper_host.errors import UserError
from minesweeper_host.output import write_atomically

MOST_MEGABYTES = 16  # of an image's file. The stock ones are under 2 MB, or 4 MB as a UF2
_MOST_BYTES = MOST_MEGABYTES << 20
_SOURCE = "https://micropython.org/resources/firmware"
_PATIENCE_SECONDS = 30


@dataclass(frozen=True)
class Release:
    """`sha256` is that of the copy which we tested with, where there was one.

    Those copies were not compared with micropython.org's own.
    """

    name: str
    sha256: str | None = None
    folder: str = ""

    @property
    def url(self) -> str:
        return f"{(os.environ.get('MICROPYTHON_MIRROR') or _SOURCE).rstrip('/')}/{self.name}"

    @property
    def path(self) -> Path:
        """Where it is kept once downloaded."""
        return Path.home() / ".cache" / "minesweeper" / self.folder / self.name


# By the profile's CHIP and RADIO.
RELEASES = {
    ("rp2040", False): Release(
        "RPI_PICO-20250415-v1.25.0.uf2",
        "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864",
    ),
    ("rp2040", True): Release("RPI_PICO_W-20250415-v1.25.0.uf2"),
    ("rp2350", False): Release("RPI_PICO2-20250415-v1.25.0.uf2"),
    ("rp2350", True): Release("RPI_PICO2_W-20250415-v1.25.0.uf2"),
    ("esp32", False): Release(
        "ESP32_GENERIC-20250911-v1.26.1.bin",
        "6b5272b6edd15fc4d1627ec559a27a5d5a7b86e5ea7f8013941eb10c877edd4e",
        "esp32",
    ),
    ("esp32s3", False): Release(
        "ESP32_GENERIC_S3-20251209-v1.27.0.bin",
        "f533115edca660863b1308445d5c08e3fa108b34c39229a53c2f984a8186a9cd",
        "esp32s3",
    ),
}


def release_for(chip: str, has_radio: bool = False) -> Release:
    return RELEASES.get((chip, has_radio)) or RELEASES[chip, False]


def read_image(path: Path) -> bytes:
    """Raises OSError, or ValueError for a file that is too large to be one."""
    with path.open("rb") as file:
        return _within_limit(file.read(_MOST_BYTES + 1))


def is_kept(release: Release) -> bool:
    """Whether a sound copy has been downloaded before."""
    try:
        return _is_as_pinned(release, read_image(release.path))
    except (OSError, ValueError):
        return False


def download(release: Release, check: Callable[[bytes], object]) -> None:
    """`check` raises ValueError for what is not a whole image. Only a sound one is kept."""
    url = release.url
    by_hand = "You can download it in a browser, and give that file to --micropython."
    print(f"Downloading {url}", flush=True)
    try:
        with urllib.request.urlopen(url, timeout=_PATIENCE_SECONDS) as response:
            data = _within_limit(response.read(_MOST_BYTES + 1))
    except (OSError, HTTPException, ValueError) as error:
        raise UserError(f"cannot download {url}: {error}. {by_hand}") from error
    try:
        check(data)
    except ValueError as error:
        raise UserError(f"the download was not kept, since {error}. Try again. {by_hand}") from None
    if not _is_as_pinned(release, data):
        raise UserError(
            f"the download was not kept, since it is not the file that the game was tested with: "
            f"its SHA-256 is {hashlib.sha256(data).hexdigest()}, and ours is {release.sha256}. "
            "Our copy was not compared with micropython.org's, so either may be the odd one. "
            f"If you trust {url}, download it in a browser and give that file to --micropython."
        )
    try:
        release.path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(release.path, data)
    except OSError as error:
        raise UserError(f"cannot write {release.path}: {error.strerror}") from error


def _within_limit(data: bytes) -> bytes:
    if len(data) > _MOST_BYTES:
        raise ValueError(f"it is over {MOST_MEGABYTES} MB, which no MicroPython image is")
    return data


def _is_as_pinned(release: Release, data: bytes) -> bool:
    return release.sha256 in (None, hashlib.sha256(data).hexdigest())
