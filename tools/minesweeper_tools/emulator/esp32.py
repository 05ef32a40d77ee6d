"""Stock MicroPython on an ESP32 under QEMU, with the fake panel and touch chip attached.

with EmulatedEsp32(qemu, "esp32-cyd", flash_with(stock_image, build("esp32-cyd"))) as board:
    board.run(1500)
    perform(board, calibration_strokes())
    board.screenshot("screen.png")
"""

import shutil
import struct
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from littlefs import LittleFS, UserContext

from minesweeper_host import profiles
from minesweeper_tools.emulator.bridge import (
    WEIGH_THE_BARE_BOARD,
    BridgedBoard,
    compiled,
    stand_ins,
)
from minesweeper_tools.image.littlefs_image import write_all

_FLASH_BYTES = 4 << 20
_STOCK_IMAGE_AT = 0x1000
_FILES_AT = 0x200000
_BLOCK_BYTES = 4096
_RAM_DISK_AT = 0x20000000
_RAM_DISK_BYTES = 1 << 20
_OPTIONS = (
    "-M esp32 -nic none -display none -monitor none -serial stdio"
    " -drive file=flash,if=mtd,format=raw"
    " -device loader,file=ram_disk"
    # The watchdogs go by the computer's clock, and would bite whenever that is busy.
    " -global driver=timer.esp32.timg,property=wdt_disable,value=true"
)


def flash_with(stock_image: bytes, files: Mapping[str, bytes]) -> bytes:
    """A whole flash of 4 MB: an image from micropython.org, and a file system with these files."""
    program = (b"\xff" * _STOCK_IMAGE_AT + stock_image).ljust(_FILES_AT, b"\xff")
    return program + _new_file_system(files, _FLASH_BYTES - _FILES_AT)


class EmulatedEsp32(BridgedBoard):
    """`flash` is written at offset 0, and must hold a file system. The stand-ins are added to it.

    pixels: whether the panel gets its bytes, which takes some 5 s for each full screen.
    more_files: also added. A boot.py among them runs once the stand-ins are in place. A build
        starts sooner from here than from `flash`, whose every folder is slow to mount.
    ram_disk: whether to move to a copy of the files, once the flash's own have been mounted.
    """

    def __init__(
        self,
        qemu: str | Path,
        board: str | Path,
        flash: bytes,
        pixels: bool = True,
        more_files: Mapping[str, bytes] | None = None,
        ram_disk: bool = True,
    ) -> None:
        profile = profiles.load_profile(board)
        added = stand_ins(profile, pixels)
        for path, content in (more_files or {}).items():
            added[path] = added.get(path, b"") + content
        memory = bytearray(flash.ljust(_FLASH_BYTES, b"\xff")[_FILES_AT:])
        file_system = _mounted(memory)
        copy = _new_file_system(_read_all(file_system) | added, _RAM_DISK_BYTES)
        if ram_disk:
            move = WEIGH_THE_BARE_BOARD
            move += f"__import__('ram_disk').mount({_RAM_DISK_AT}, {_RAM_DISK_BYTES})\n"
            added = {"boot.py": move.encode() + added["boot.py"], **compiled("ram_disk")}
        write_all(file_system, added)

        self._folder = TemporaryDirectory()
        folder = Path(self._folder.name)
        (folder / "flash").write_bytes(flash[:_FILES_AT] + memory)
        (folder / "ram_disk").write_bytes(_as_elf(copy, _RAM_DISK_AT))
        program = Path(shutil.which(qemu) or qemu).resolve()
        # An installed QEMU finds the chip's ROM by itself. One in its build folder needs telling.
        command = [program, *_OPTIONS.split(), "-L", program.parents[1] / "pc-bios"]
        super().__init__(profile, list(map(str, command)), folder)

    def __exit__(self, *details: object) -> None:
        super().__exit__(*details)
        self._folder.cleanup()


def _as_elf(data: bytes, address: int) -> bytes:
    """An ELF file of one segment. On this machine, QEMU's loader takes no raw file."""
    xtensa, header_size, segment_size = 94, 52, 32
    fields = (2, xtensa, 1, 0, header_size, 0, 0, header_size, segment_size, 1, 0, 0, 0)
    segment = (1, header_size + segment_size, address, address, len(data), len(data), 6, 4)
    return struct.pack("<16s2H5I6H8I", b"\x7fELF\1\1\1", *fields, *segment) + data


def _new_file_system(files: Mapping[str, bytes], size: int) -> bytes:
    memory = bytearray(b"\xff" * size)
    write_all(_mounted(memory, is_new=True), files)
    return bytes(memory)


def _mounted(memory: bytearray, is_new: bool = False) -> LittleFS:
    file_system = LittleFS(
        context=UserContext(buffer=memory),
        mount=False,
        block_size=_BLOCK_BYTES,
        block_count=len(memory) // _BLOCK_BYTES if is_new else 0,  # 0 asks the file system
        read_size=32,
        prog_size=32,
        cache_size=128,
        lookahead_size=32,
        disk_version=0x00020000,  # littlefs 2.0, which every supported MicroPython mounts
    )
    if is_new:
        file_system.format()
    file_system.mount()
    return file_system


def _read_all(file_system: LittleFS) -> dict[str, bytes]:
    files = {}
    for folder, _, names in file_system.walk("/"):
        for name in names:
            with file_system.open(f"{folder}/{name}", "rb") as file:
                files[f"{folder}/{name}".lstrip("/")] = bytes(file.read())
    return files
