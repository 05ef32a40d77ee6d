"""The file system of a Pico under stock MicroPython, as bytes of flash."""

from collections.abc import Mapping
from posixpath import dirname

from littlefs import LittleFS, LittleFSError, UserContext

BLOCK_SIZE = 4096
# On the plain Pico. Other boards' images say where theirs is.
START = 0xA0000
SIZE = 352 * BLOCK_SIZE
_DISK_VERSION = 0x00020000  # littlefs 2.0, which every supported MicroPython mounts
_NEWEST_DISK_VERSION = 0  # MicroPython upgrades the format at its first write


def pack(files: Mapping[str, bytes], size: int = SIZE) -> bytes:
    """A new file system that holds `files`, by path. Raises ValueError if they do not fit."""
    no_room = ValueError(f"its {size // 1024} KB for files are too few")
    if size < 2 * BLOCK_SIZE:  # littlefs would abort the whole program
        raise no_room
    memory = bytearray(b"\xff" * size)
    try:
        _fill(_open(memory, _DISK_VERSION), files)
    except LittleFSError as error:
        raise no_room from error
    return bytes(memory)


def _fill(file_system: LittleFS, files: Mapping[str, bytes]) -> None:
    file_system.format()
    file_system.mount()
    for path, content in sorted(files.items()):
        path = path.lstrip("/")
        if dirname(path):
            file_system.makedirs(dirname(path), exist_ok=True)
        with file_system.open(path, "wb") as file:
            file.write(content)
    file_system.unmount()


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
        block_count=len(memory) // BLOCK_SIZE,
        read_size=32,
        prog_size=256,
        cache_size=1024,
        lookahead_size=32,
        disk_version=disk_version,
    )
