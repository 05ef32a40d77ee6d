"""Copies of the files that a user may have edited, kept when a build or a flash replaces them."""

import re
from binascii import crc32
from collections.abc import Container
from itertools import count

from minesweeper_host import profiles

_BACKUP = re.compile(r"(main|board|config)-backup-\d+\.(py|txt)")
# The CRC-32 of each profile of release 2fe4227, which a board may still have.
_EARLIER_PROFILES = (0xD148B40E, 0xE02D01E8, 0x65595D43, 0xB691A500, 0xB4D40045)


def backup_name(name: str, taken: Container[str]) -> str:
    stem, _, suffix = name.rpartition(".")
    return next(free for n in count(1) if (free := f"{stem}-backup-{n}.{suffix}") not in taken)


def is_backup(name: str) -> bool:
    return bool(_BACKUP.fullmatch(name))


def is_stock_profile(checksum: int | None) -> bool:
    """Whether this is the CRC-32 of one of our own profiles, which needs no copy."""
    paths = map(profiles.profile_path, profiles.profile_names())
    return checksum in [*_EARLIER_PROFILES, *(crc32(profiles.read_config(path)) for path in paths)]
