"""An ESP32's boot loader, through esptool. It answers whatever program the board has, or none."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from esptool import FatalError, cmds
from esptool.logger import log
from esptool.util import flash_size_bytes

from minesweeper_host.errors import UserError
from minesweeper_tools.device import serial_ports
from minesweeper_tools.device.chips import chip_called

_BAUD = 460_800
_USUAL_FLASH = "4MB"  # for a flash chip that esptool does not know


class BootLoader:
    def __init__(self, connection: Any) -> None:
        self._connection = connection
        self.chip = chip_called(connection.CHIP_NAME)

    def open_flash(self) -> int:
        """`read` and `write` need this first. Returns the flash's size in bytes."""
        self._connection = cmds.run_stub(self._connection)
        self._connection.change_baud(_BAUD)
        cmds.attach_flash(self._connection)
        size: int = flash_size_bytes(cmds.detect_flash_size(self._connection) or _USUAL_FLASH)
        self._connection.flash_set_parameters(size)
        return size

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._connection.read_flash(address, size))

    def write(self, address: int, data: bytes) -> None:
        """Erases only the blocks that it writes, and checks them afterwards."""
        cmds.write_flash(self._connection, [(address, data)])

    def restart(self) -> None:
        cmds.reset_chip(self._connection)


@contextmanager
def connect(port: str) -> Iterator[BootLoader]:
    """The board restarts afterwards. What goes wrong becomes a UserError with its cure."""
    is_native_usb = port in serial_ports.native_esp32_ports()
    log.set_verbosity("silent")
    print(f"Calling the ESP32's boot loader on {port}", flush=True)
    try:
        with cmds.detect_chip(port) as connection:
            loader = BootLoader(connection)
            try:
                yield loader
            finally:
                with suppress(FatalError, OSError):  # an S3's port vanishes as it restarts
                    loader.restart()
    except BrokenPipeError:
        raise  # our own output was closed
    except (FatalError, OSError, StopIteration) as error:  # the last is esptool's, at a silence
        complaint = " ".join(str(error).partition("For troubleshooting")[0].split())
        cure = _cure(complaint, port, is_native_usb)
        raise UserError(f"{cure}\nesptool said: {complaint}") from error


def _cure(complaint: str, port: str, is_native_usb: bool) -> str:
    if mode := re.search(r"Wrong boot mode detected \((\w+)\)", complaint):
        return (
            f"the board started its own program (boot mode {mode[1]}) instead of waiting for a new "
            "one. Run this again, and hold its BOOT button until writing starts."
        )
    if is_native_usb:
        return (
            "this board's port changes as it restarts. Hold its BOOT button while you plug it in, "
            "and run this again without --port."
        )
    if "could not open" in complaint.lower():
        return str(serial_ports.explain_refusal(port))
    if "Failed to connect" in complaint:
        return (
            f"no ESP32's boot loader answers on {port}. Close any serial monitor, run this again, "
            "and hold the board's BOOT button until writing starts."
        )
    return "lost the board. Check the cable, and run this again."
