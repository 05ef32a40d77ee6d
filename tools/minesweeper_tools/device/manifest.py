"""The list of a build's files, which goes on the board. It tells ours from the user's there."""

import re
from binascii import crc32
from collections.abc import Mapping
from pathlib import Path

PATH = "minesweeper/files.txt"

# What the releases without a list, 2fe4227 and 6e399b2, put on a board.
_EARLIER_FILES = Path(__file__).with_name("earlier_files.txt")


def of(files: Mapping[str, bytes]) -> bytes:
    """A line for each file, with its CRC-32 and its path."""
    return "".join(f"{crc32(files[path]):08x} {path}\n" for path in sorted(files)).encode()


def read(listed: bytes | None) -> dict[str, int | None]:
    """The CRC-32 of each file, or None where it is not known. `listed` is None if there is none."""
    if listed is None:
        return dict.fromkeys(["main.py", *_EARLIER_FILES.read_text().split()])
    lines = re.findall(r"^([0-9a-f]{8}) (.+)$", listed.decode(errors="replace"), re.MULTILINE)
    return {path: int(checksum, 16) for checksum, path in lines}
