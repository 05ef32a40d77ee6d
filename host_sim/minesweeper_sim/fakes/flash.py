"""A flash file system that keeps littlefs's promises, and no others.

A new file exists, empty, from the moment it is opened. Its data is committed at close, after a
stall during which the power may fail. A rename is atomic.
"""

import errno

from minesweeper_sim.fakes.machine import raw_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from minesweeper_sim.fakes.clock import Clock

ENOSPC = 28  # MicroPython's `errno` has no names for these
ENOTDIR = 20
ENOTEMPTY = 39

_BLOCK_BYTES = 4096
_DIRECTORY_WRITE_US = 1000
_LOOK_UP_US = 100


def _error(number: int) -> OSError:
    names = {errno.ENOENT: "ENOENT", errno.EEXIST: "EEXIST", errno.EISDIR: "EISDIR"}
    return OSError(number, names.get(number, str(number)))


def _absolute(path: str) -> str:
    return "/" + "/".join([part for part in path.split("/") if part not in ("", ".")])


def _parent(path: str) -> str:
    return path[: path.rfind("/")] or "/"


class Flash:
    """What survives a power cut.

    files: contents by absolute path.
    stall_ms: how long closing a written file takes. An erase is 45 ms as a rule, 400 at worst.
    capacity: the bytes that all files together may hold.
    commits: how many written files have been closed.
    """

    def __init__(self, stall_ms: float = 45, capacity: int = 352 * _BLOCK_BYTES) -> None:
        self.files: dict[str, bytes] = {}
        self.folders = {"/"}
        self.stall_ms = stall_ms
        self.capacity = capacity
        self.commits = 0
        self.stalled = False

    @property
    def used(self) -> int:
        return sum(len(data) for data in self.files.values())

    def put(self, path: str, data: bytes) -> None:
        """Store a file at once, with the folders above it."""
        path = _absolute(path)
        self.files[path] = data
        while path != "/":
            path = _parent(path)
            self.folders.add(path)

    def delete(self, path: str) -> None:
        del self.files[_absolute(path)]

    def move(self, old: str, new: str) -> None:
        if old != new:
            self.put(new, self.files[old])
            self.delete(old)


class FileSystem:
    """`open` and the file functions of `os`. The working directory is always the root."""

    def __init__(self, flash: Flash, clock: "Clock") -> None:
        self._flash = flash
        self._clock = clock

    def _find(self, path: str) -> str:
        self._clock.advance(_LOOK_UP_US)
        path = _absolute(path)
        if path not in self._flash.files and path not in self._flash.folders:
            raise _error(errno.ENOENT)
        return path

    def _find_place(self, path: str) -> str:
        path = _absolute(path)
        if self._find(_parent(path)) not in self._flash.folders:
            raise _error(ENOTDIR)
        return path

    def _stall(self, us: int) -> None:
        self._flash.stalled = True
        try:
            self._clock.advance(us, False)
        finally:
            self._flash.stalled = False

    def open(self, path: str, mode: str = "r", encoding: "str | None" = None) -> "File":
        flash = self._flash
        writing = "r" not in mode
        path = self._find_place(path) if writing else self._find(path)
        if path in flash.folders:
            raise _error(errno.EISDIR)
        if path not in flash.files:
            self._stall(_DIRECTORY_WRITE_US)
            flash.put(path, b"")
        return File(self, path, mode, b"" if "w" in mode else flash.files[path])

    def _check_room(self, size: int) -> None:
        # Writes are copy-on-write, so a file's old contents take up room until it is closed.
        self._clock.advance(0, False)
        if self._flash.used + size > self._flash.capacity:
            raise _error(ENOSPC)

    def _commit(self, path: str, data: bytes) -> None:
        self._stall(int(self._flash.stall_ms * 1000))
        self._flash.put(path, data)
        self._flash.commits += 1

    def listdir(self, path: str = "/") -> "list[str]":
        path = self._find(path)
        if path not in self._flash.folders:
            raise _error(ENOTDIR)
        paths = list(self._flash.files) + list(self._flash.folders)
        return sorted([each.split("/")[-1] for each in paths if _parent(each) == path != each])

    def mkdir(self, path: str) -> None:
        path = self._find_place(path)
        if path in self._flash.files or path in self._flash.folders:
            raise _error(errno.EEXIST)
        self._check_room(1)
        self._stall(_DIRECTORY_WRITE_US)
        self._flash.folders.add(path)

    def remove(self, path: str) -> None:
        path = self._find(path)
        if path in self._flash.folders and self.listdir(path):
            raise _error(ENOTEMPTY)
        self._stall(_DIRECTORY_WRITE_US)
        if path in self._flash.files:
            self._flash.delete(path)
        else:
            self._flash.folders.remove(path)

    rmdir = remove

    def rename(self, old: str, new: str) -> None:
        old, new = self._find(old), self._find_place(new)
        if old in self._flash.folders or new in self._flash.folders:
            raise _error(errno.EISDIR)
        self._stall(_DIRECTORY_WRITE_US)
        self._flash.move(old, new)

    def stat(self, path: str) -> "tuple[int, ...]":
        data = self._flash.files.get(self._find(path))
        return (0x4000 if data is None else 0x8000, 0, 0, 0, 0, 0, len(data or b""), 0, 0, 0)


class File:
    def __init__(self, system: FileSystem, path: str, mode: str, data: bytes) -> None:
        self._system = system
        self._path = path
        self._data = data
        self._text = "b" not in mode
        self._writable = "r" not in mode or "+" in mode
        self._uncommitted = "w" in mode
        self._position = len(data) if "a" in mode else 0
        self._closed = False

    def _take(self, count: int) -> bytes:
        if self._closed:
            raise ValueError("the file is closed")
        data = self._data[self._position : None if count < 0 else self._position + count]
        self._position += len(data)
        return data

    def read(self, count: int = -1) -> "Any":
        data = self._take(count)
        return data.decode() if self._text else data

    def readline(self, limit: int = -1) -> "Any":
        end = self._data.find(b"\n", self._position)
        count = (len(self._data) if end < 0 else end + 1) - self._position
        return self.read(count if limit < 0 else min(count, limit))

    def readinto(self, buffer: "Any", limit: int = -1) -> int:
        view: Any = memoryview(buffer)
        if hasattr(view, "cast"):  # MicroPython cannot cast, so there it must be a byte buffer
            view = view.cast("B")
        data = self._take(len(view) if limit < 0 else min(limit, len(view)))
        view[: len(data)] = data
        return len(data)

    def write(self, buffer: "Any") -> int:
        if self._closed or not self._writable:
            raise _error(errno.EBADF)
        data = buffer.encode() if isinstance(buffer, str) else raw_bytes(buffer)
        end = self._position + len(data)
        try:
            self._system._check_room(max(end, len(self._data)))
        except OSError:
            self._writable = self._uncommitted = False  # littlefs never commits a failed file
            raise
        self._data = self._data[: self._position] + data + self._data[end:]
        self._position = end
        self._uncommitted = True
        return len(data)

    def seek(self, offset: int, whence: int = 0) -> int:
        self._position = offset + (0, self._position, len(self._data))[whence]
        return self._position

    def flush(self) -> None:
        if self._uncommitted:
            self._uncommitted = False
            self._system._commit(self._path, self._data)

    def close(self) -> None:
        self._closed = True
        self.flush()

    def __iter__(self) -> "Iterator[Any]":
        while self._position < len(self._data):
            yield self.readline()

    def __enter__(self) -> "File":
        return self

    def __exit__(self, *details: object) -> None:
        self.close()
