"""Files that are versioned, checksummed and replaced whole.

Each is "MS", a version byte, the payload, and a CRC-32 of all that. Every release keeps this
envelope, so an older one can tell a newer file from a damaged one.
"""

import os
import struct
from binascii import crc32

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

_FOLDER = const("saves")
_CHUNK = const(1024)  # more than any file of ours; a newer version's may be longer
_SOUND = const(0x2144DF1C)  # the CRC-32 of any data followed by its own CRC-32
_NO_SUCH_FILE = const(2)
_NO_SPACE = const((28, 36))  # littlefs says 36, name too long, with no room for a new file


class Files:
    def __init__(self, notify: "Callable[[str], None]") -> None:
        self._notify = notify
        self._newer: list[str] = []
        self._failing = False

    def read(self, name: str, version: int, accept: "Callable[[bytes], None]") -> bool:
        """Hand a sound file's payload to `accept`, which raises if it makes no sense."""
        path = _FOLDER + "/" + name
        try:
            with open(path, "rb") as file:
                data = chunk = file.read(_CHUNK)
                checksum = 0
                while chunk:
                    checksum = crc32(chunk, checksum)
                    chunk = file.read(_CHUNK)
            if checksum != _SOUND or data[:2] != b"MS" or not data[2]:
                raise ValueError
            if data[2] > version:
                self._newer.append(name)
                self._notify(f"Newer {name} file left as is")
                return False
            accept(data[3:-4])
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

    def write(self, name: str, version: int, payload: bytes) -> bool:
        """Return whether the payload needs no further attempt."""
        if name in self._newer:
            return True
        path = _FOLDER + "/" + name
        data = b"MS" + bytes((version,)) + payload
        try:
            if _FOLDER not in os.listdir():
                os.mkdir(_FOLDER)
            # Written in place, a file is left empty by a power cut. A rename is atomic.
            with open(path + ".new", "wb") as file:
                file.write(data + struct.pack("<I", crc32(data)))
            os.rename(path + ".new", path)
        except OSError as error:
            if not self._failing:
                full = error.args[0] in _NO_SPACE
                self._notify("Flash is full: not saved" if full else "Could not save")
            self._failing = True
            return False
        self._failing = False
        return True
