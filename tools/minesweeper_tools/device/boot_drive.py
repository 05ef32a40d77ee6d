"""The drive that a Pico shows when it is blank, or was plugged in with BOOTSEL held."""

import os
import sys
import time
from glob import glob
from pathlib import Path
from string import ascii_uppercase
from typing import NamedTuple

from minesweeper_host.errors import UserError

LABELS = {"rp2040": "RPI-RP2", "rp2350": "RP2350"}

_INFO = "INFO_UF2.TXT"
_LINUX_LABELS = Path("/dev/disk/by-label")
_POLL_SECONDS = 0.5
_POLLS = 40


class BootDrive(NamedTuple):
    folder: Path
    chip: str

    def copy(self, image: bytes) -> None:
        """The board restarts as the last block arrives, and the drive goes."""
        try:
            with open(self.folder / "micropython.uf2", "wb") as file:
                file.write(image)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            time.sleep(2 * _POLL_SECONDS)
            if drive_at(self.folder):  # otherwise it has only left before the computer was done
                raise UserError(f"cannot write to {self.folder}: {error.strerror}") from error


def drive_at(folder: str | Path) -> BootDrive | None:
    try:
        with open(Path(folder, _INFO), errors="replace") as file:
            lines = file.read(1024).splitlines()
    except OSError:
        return None
    chips = (chip for chip, label in LABELS.items() if f"Board-ID: {label}" in lines)
    return next((BootDrive(Path(folder), chip) for chip in chips), None)


def find_drives() -> list[BootDrive]:
    return [drive for drive in map(drive_at, mount_points()) if drive]


def mount_points() -> list[str]:
    """Where this computer may have put such a drive."""
    if sys.platform == "win32":
        return [f"{letter}:\\" for letter in ascii_uppercase[3:]]
    homes = ("/Volumes", "/media", "/media/*", "/run/media/*", "/mnt")
    patterns = [f"{home}/{label}*" for home in homes for label in LABELS.values()]
    return sorted(folder for pattern in patterns for folder in glob(pattern))


def mounting_advice() -> str:
    """A sentence to add, where Linux has the drive and has not opened it."""
    for label in LABELS.values():
        if (_LINUX_LABELS / label).exists():
            return (
                f" A Pico's drive is there, but not mounted: open {label} in the file manager, or "
                f"run `udisksctl mount -b {_LINUX_LABELS / label}`. If it is mounted, give its "
                "folder to --port."
            )
    return ""


def wait_for_drive(chip: str) -> BootDrive:
    print("Waiting for the Pico's drive", flush=True)
    for _ in range(_POLLS):
        time.sleep(_POLL_SECONDS)
        drives = [drive for drive in find_drives() if drive.chip == chip]
        if len(drives) == 1:
            return drives[0]
    raise UserError(
        f"the Pico's drive, {LABELS[chip]}, was not found, and nothing was changed."
        + (mounting_advice() or " Hold BOOTSEL while you plug it in, and run this again.")
    )
