"""The files on an ESP32, reached through its boot loader, so that no program there has a say."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any

from littlefs import LittleFS, LittleFSError, UserContext

from minesweeper_tools.image import esp32_image, littlefs_image
from minesweeper_tools.image.littlefs_image import BLOCK_SIZE

if TYPE_CHECKING:
    from minesweeper_tools.device.boot_loader import BootLoader


class _Flash(UserContext):
    """Fetches a block when littlefs first wants it: reading them all would take minutes."""

    def __init__(self, loader: "BootLoader", start: int, size: int) -> None:
        super().__init__(buffer=bytearray(size))
        self._loader = loader
        self._start = start
        self._fetched: set[int] = set()
        self._changed: list[int] = []  # in the order of their last changes
        self._failure: BaseException | None = None

    def read(self, cfg: Any, block: int, off: int, size: int) -> bytearray:
        at = block * BLOCK_SIZE
        if at >= len(self.buffer):
            return bytearray(size)
        if block not in self._fetched and not self._failure:
            try:
                self.buffer[at : at + BLOCK_SIZE] = self._loader.read(self._start + at, BLOCK_SIZE)
                self._fetched.add(block)
            except BaseException as error:  # it cannot pass through littlefs, which is in C
                self._failure = error
        return super().read(cfg, block, off, size)

    def prog(self, cfg: Any, block: int, off: int, data: bytes) -> int:
        self.read(cfg, block, 0, 0)
        self._changed = [*(other for other in self._changed if other != block), block]
        return super().prog(cfg, block, off, data)

    def erase(self, cfg: Any, block: int) -> int:
        self._fetched.add(block)
        return super().erase(cfg, block)

    def check_link(self) -> None:
        """A block that did not arrive must never pass for a board without files."""
        if self._failure:
            raise self._failure

    def write_changes(self) -> None:
        self.check_link()
        for at in (block * BLOCK_SIZE for block in self._changed):
            self._loader.write(self._start + at, bytes(self.buffer[at : at + BLOCK_SIZE]))
        self._changed = []


class Esp32Files:
    """`place` is the offsets in flash that the file system takes."""

    def __init__(self, flash: _Flash, file_system: LittleFS, place: range) -> None:
        self._flash = flash
        self._file_system = file_system
        self.place = place

    def names(self, folder: str = "/") -> list[str]:
        names = []
        with suppress(LittleFSError, OSError, UnicodeError):
            names = self._file_system.listdir(folder)
        self._flash.check_link()
        return names

    def read(self, path: str, most_bytes: int) -> bytes | None:
        """None for what is no file, or is damaged."""
        content = None
        with suppress(LittleFSError, OSError), self._file_system.open(path, "rb") as file:
            content = bytes(file.read(most_bytes))
        self._flash.check_link()
        return content

    def rename(self, old: str, new: str) -> bool:
        """Returns whether the file system allowed it."""
        try:
            self._file_system.rename(old, new)
        except LittleFSError:
            self._flash.check_link()
            return False
        self._flash.write_changes()
        return True


def find(loader: "BootLoader", flash_bytes: int) -> Esp32Files | None:
    """MicroPython's file system, if the board has one."""
    table = esp32_image.read_table(loader.read(esp32_image.TABLE_AT, esp32_image.TABLE_BYTES))
    # An install that was cut short leaves no table, and the files where they were.
    for start in dict.fromkeys([esp32_image.files_start(table), esp32_image.USUAL_FILES_AT]):
        if start % BLOCK_SIZE or not 0 < start <= flash_bytes - 2 * BLOCK_SIZE:
            continue
        flash = _Flash(loader, start, flash_bytes - start)
        file_system = littlefs_image.mount(flash, littlefs_image.ESP32_PROGRAM_SIZE)
        flash.check_link()
        if file_system and file_system.block_count * BLOCK_SIZE <= flash_bytes - start:
            place = range(start, start + file_system.block_count * BLOCK_SIZE)
            return Esp32Files(flash, file_system, place)
    return None
