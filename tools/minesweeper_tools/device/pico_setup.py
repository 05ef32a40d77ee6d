"""Installs MicroPython on an RP2040 or RP2350, through the drive that its boot ROM shows."""

from minesweeper_host.errors import UserError
from minesweeper_tools.device import board_saves, serial_ports
from minesweeper_tools.device.boot_drive import BootDrive, wait_for_drive
from minesweeper_tools.device.micropython_order import Order
from minesweeper_tools.device.remote_board import connect
from minesweeper_tools.device.runtime import read_runtime
from minesweeper_tools.image import littlefs_image, pico_image, uf2

_KEEPS_FILES = (
    "This replaces the program on the board. If that is MicroPython for the same kind of Pico, "
    "its files stay, with any saved games."
)


def install(place: str | BootDrive, order: Order) -> str:
    """`place` is the board's drive, or its port. Returns the port on which it then answers."""
    if isinstance(place, BootDrive):
        order.check_chip(place.chip)
        drive, data = place, _agreed_file(order, _image(order), None)
    else:
        data = _leave_micropython(place, order)
        drive = wait_for_drive(order.chip)
    others = serial_ports.pico_ports()
    print(f"Copying MicroPython to {drive.folder}", flush=True)
    drive.copy(data)
    return serial_ports.wait_for_pico(others)


def _leave_micropython(port: str, order: Order) -> bytes:
    """Restarts the board as a drive, and returns the file to copy there."""
    with connect(port, order.chip) as board:
        try:
            runtime = read_runtime(board)
            order.check_chip(runtime.chip.removesuffix("-riscv"))
            if runtime.name != "micropython":
                raise UserError("hold BOOTSEL while you plug the board in, and run this again.")
            image = _image(order)
            blocks = board.evaluate("os.statvfs('/')[2]")
            carried = None
            # A Pico W's MicroPython keeps its files in another place than a Pico's, for example.
            if blocks * littlefs_image.BLOCK_SIZE != len(image.file_system) and not order.erases:
                carried = board_saves.read_player_files(board)
            data = _agreed_file(order, image, carried)
        except UserError:
            board.reset()
            raise
        board.reset("bootloader")
    return data


def _image(order: Order) -> pico_image.Image:
    image = order.image()
    assert isinstance(image, pico_image.Image)
    return image


def _agreed_file(order: Order, image: pico_image.Image, carried: dict[str, bytes] | None) -> bytes:
    """MicroPython alone, which leaves the file system as it is, unless a new one is needed."""
    if carried is None and not order.erases:
        order.confirm(image.version, _KEEPS_FILES)
        return image.data
    files = order.confirm_erasing(image.version, carried or {})
    return uf2.encode(pico_image.combine(image, files))
