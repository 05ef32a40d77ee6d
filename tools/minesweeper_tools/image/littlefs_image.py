"""The file system of a board under stock MicroPython, as bytes of flash."""

from collections.abc import Mapping
from posixpath import dirname

from littlefs import LittleFS, LittleFSError, UserContext

BLOCK_SIZE = 4096
# On the plain Pico. Other boards' images say where theirs is.
START = 0xA0000
SIZE = 352 * BLOCK_SIZE
PICO_PROGRAM_SIZE = 256
ESP32_PROGRAM_SIZE = 32
_DISK_VERSION = 0x00020000  # littlefs 2.0, which every supported MicroPython mounts


def pack(
    files: Mapping[str, bytes], size: int = SIZE, program_size: int = PICO_PROGRAM_SIZE
) -> bytes:
    """A new file system that holds `files`, by path. Raises ValueError if they do not fit."""
    no_room = ValueError(f"its {size // 1024} KB for files are too few")
    if size < 2 * BLOCK_SIZE:  # littlefs would abort the whole program
        raise no_room
    memory = bytearray(b"\xff" * size)
    try:
        _fill(_open(UserContext(buffer=memory), program_size, size // BLOCK_SIZE), files)
    except LittleFSError as error:
        raise no_room from error
    return bytes(memory)


def _fill(file_system: LittleFS, files: Mapping[str, bytes]) -> None:
    file_system.format()
    file_system.mount()
    write_all(file_system, files)
    file_system.unmount()


def write_all(file_system: LittleFS, files: Mapping[str, bytes]) -> None:
    for path, content in sorted(files.items()):
        path = path.lstrip("/")
        if dirname(path):
            file_system.makedirs(dirname(path), exist_ok=True)
        with file_system.open(path, "wb") as file:
            file.write(content)


def unpack(image: bytes) -> dict[str, bytes]:
    """Every file in a file system, by its path without the leading slash."""
    file_system = mount(UserContext(buffer=bytearray(image)), PICO_PROGRAM_SIZE)
    if file_system is None:
        raise ValueError("it holds no file system")
    files = {}
    for folder, _, names in file_system.walk("/"):
        for name in names:
            path = f"{folder}/{name}".lstrip("/")
            with file_system.open(path, "rb") as file:
                files[path] = bytes(file.read())
    return files


def mount(flash: UserContext, program_size: int) -> LittleFS | None:
    """The file system that is there, of whatever size, or None."""
    file_system = _open(flash, program_size, block_count=0)
    try:
        file_system.mount()
    except LittleFSError:
        return None
    return file_system


def _open(flash: UserContext, program_size: int, block_count: int) -> LittleFS:
    return LittleFS(
        context=flash,
        mount=False,
        block_size=BLOCK_SIZE,
        block_count=block_count,
        read_size=32,
        prog_size=program_size,
        cache_size=4 * program_size,  # as MicroPython has it, which decides what is kept inline
        lookahead_size=32,
        # MicroPython upgrades the format at its first write, so an old one may be the newest: 0.
        disk_version=_DISK_VERSION if block_count else 0,
    )
