"""Copies of the files that a user may have edited, kept when a build or a flash replaces them."""

import re
from binascii import crc32
from collections.abc import Container
from itertools import count
from posixpath import splitext

from minesweeper_host import profiles

_BACKUP = re.compile(r"(main|board|config)-backup-\d+\.(py|txt)")
# The CRC-32 of each profile of the earlier releases, which a board may still have.
_EARLIER_PROFILES = (
    *(0x037BFCC7, 0x9A508F8A, 0xC83FF119, 0xA159B5BC, 0x17C5FF16, 0xAD823B07),
    *(0xD148B40E, 0x32A77931, 0xE02D01E8, 0x29AE0C51, 0xF3FF8185, 0xF37EE8EE),
    *(0x65595D43, 0xB691A500, 0xB4D40045, 0x023146AC, 0xE5CCA045, 0x74556172),
)


def backup_name(name: str, taken: Container[str]) -> str:
    stem, suffix = splitext(name)
    return next(free for n in count(1) if (free := f"{stem}-backup-{n}{suffix}") not in taken)


def is_backup(name: str) -> bool:
    return bool(_BACKUP.fullmatch(name))


def is_stock_profile(checksum: int | None) -> bool:
    """Whether this is the CRC-32 of one of our own profiles, which needs no copy."""
    paths = map(profiles.profile_path, profiles.profile_names())
    return checksum in [*_EARLIER_PROFILES, *(crc32(profiles.read_config(path)) for path in paths)]
