"""Files that are versioned, checksummed and replaced whole.

Each is "MS", a version byte, the payload, and a CRC-32 of all that. Every release keeps this
envelope, so an older one can tell a newer file from a damaged one. A payload comes and goes in
pieces, since a nearly full heap has no large block to give.
"""

import os
import struct
from binascii import crc32

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

    Piece = bytes | memoryview

PIECE = const(1024)  # bytes. Only a game's moves make a payload longer

_MOST_PIECES = const(32)  # more than any file of ours; a newer version's may be longer
_ENVELOPE = const(7)
_SOUND = const(0x2144DF1C)  # the CRC-32 of any data followed by its own CRC-32
_NO_SUCH_FILE = const(2)
_NO_SPACE = const((28, 36))  # littlefs says 36, name too long, with no room for a new file


class Files:
    """Those of one folder, which is made when it is first needed.

    is_full: the last write that failed did so for want of room.
    """

    is_full = False

    def __init__(self, folder: str, notify: "Callable[[str], None] | None" = None) -> None:
        self._folder = folder
        self._notify = notify or (lambda _: None)
        self._newer: list[str] = []
        self._failing = False

    def names(self) -> list[str]:
        try:
            return list(os.listdir(self._folder))
        except OSError:
            return []

    def read(self, name: str, version: int, accept: "Callable[..., object]") -> bool:
        """Hand the pieces of a sound file's payload to `accept`, which raises at nonsense."""
        path = self._folder + "/" + name
        try:
            with open(path, "rb") as file:
                left = file.seek(0, 2) - _ENVELOPE
                file.seek(0)
                head = file.read(3)
                checksum = crc32(head)
                pieces = []
                is_ours = left >= 0 and head[2] <= version and left <= _MOST_PIECES * PIECE
                for done in range(0, left, PIECE):
                    piece = file.read(min(PIECE, left - done))
                    checksum = crc32(piece, checksum)
                    if is_ours:
                        pieces.append(piece)
                checksum = crc32(file.read(), checksum)
            if left < 0 or checksum != _SOUND or head[:2] != b"MS" or not head[2]:
                raise ValueError
            if head[2] > version:
                self._newer.append(name)
                self._notify(f"Newer {name} file left as is")
                return False
            accept(*pieces)
            return True
        except OSError as error:
            if error.args[0] == _NO_SUCH_FILE:
                return False
        except (ValueError, TypeError, LookupError, RuntimeError):
            try:
                os.rename(path, path + ".bad")  # or the notice would return at every start
            except OSError:
                pass
        self._notify(f"The {name} file was damaged")
        return False

    def write(self, name: str, version: int, *pieces: "Piece") -> bool:
        """Return whether the payload needs no further attempt.

        A write that fails changes nothing. No other file is ever deleted to make room for it.
        """
        if name in self._newer:
            return True
        try:
            self._replace(self._folder + "/" + name, version, pieces)
        except OSError as error:
            self.remove(name + ".new")
            self.is_full = error.args[0] in _NO_SPACE
            if not self._failing:
                cause = "Flash is full" if self.is_full else "Write error"
                self._notify(cause + ": saving has stopped")
                self._failing = True
            return False
        self._failing = False
        return True

    def remove(self, name: str) -> bool:
        try:
            os.remove(self._folder + "/" + name)
        except OSError:
            return False
        return True

    def _replace(self, path: str, version: int, pieces: "tuple[Piece, ...]") -> None:
        _make_folder(self._folder)
        # Written in place, a file is left empty by a power cut. A rename is atomic.
        with open(path + ".new", "wb") as file:
            checksum = 0
            for piece in (b"MS" + bytes((version,)),) + pieces:
                file.write(piece)
                checksum = crc32(piece, checksum)
            file.write(struct.pack("<I", checksum))
        os.rename(path + ".new", path)


def _make_folder(path: str) -> None:
    try:
        os.stat(path)
    except OSError:
        parent = path.rpartition("/")[0]
        if parent:
            _make_folder(parent)
        os.mkdir(path)
