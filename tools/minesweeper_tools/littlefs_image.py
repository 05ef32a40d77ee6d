"""The file system of a Pico under stock MicroPython, as bytes of flash."""

from collections.abc import Mapping
from posixpath import dirname

from littlefs import LittleFS, UserContext

START = 0xA0000
BLOCK_SIZE = 4096
BLOCK_COUNT = 352
SIZE = BLOCK_SIZE * BLOCK_COUNT
_DISK_VERSION = 0x00020000  # littlefs 2.0, which every supported MicroPython mounts
_NEWEST_DISK_VERSION = 0  # MicroPython upgrades the format at its first write


def pack(files: Mapping[str, bytes]) -> bytes:
    """A new file system that holds `files`, by path."""
    memory = bytearray(b"\xff" * SIZE)
    file_system = _open(memory, _DISK_VERSION)
    file_system.format()
    file_system.mount()
    for path, content in sorted(files.items()):
        path = path.lstrip("/")
        if dirname(path):
            file_system.makedirs(dirname(path), exist_ok=True)
        with file_system.open(path, "wb") as file:
            file.write(content)
    file_system.unmount()
    return bytes(memory)


def unpack(image: bytes) -> dict[str, bytes]:
    """Every file in a file system, by its path without the leading slash."""
    file_system = _open(bytearray(image), _NEWEST_DISK_VERSION)
    file_system.mount()
    files = {}
    for folder, _, names in file_system.walk("/"):
        for name in names:
            path = f"{folder}/{name}".lstrip("/")
            with file_system.open(path, "rb") as file:
                files[path] = bytes(file.read())
    return files


def _open(memory: bytearray, disk_version: int) -> LittleFS:
    return LittleFS(
        context=UserContext(buffer=memory),
        mount=False,
        block_size=BLOCK_SIZE,
        block_count=BLOCK_COUNT,
        read_size=32,
        prog_size=256,
        cache_size=1024,
        lookahead_size=32,
        disk_version=disk_version,
    )
