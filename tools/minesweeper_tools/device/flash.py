"""Takes over a board that has MicroPython, puts the game on it, and sees the game start."""

from collections.abc import Mapping

from minesweeper.core.version import RELEASE
from minesweeper_host.errors import UserError
from minesweeper_tools.build.bundle import chip_of, is_plain
from minesweeper_tools.device import first_start, other_programs
from minesweeper_tools.device.chips import dotted
from minesweeper_tools.device.installed_files import update_files
from minesweeper_tools.device.remote_board import LostBoard, connect
from minesweeper_tools.device.runtime import check_runtime, read_runtime

_MOST_CONNECTIONS = 5


def put_game(port: str, files: Mapping[str, bytes], is_restarting: bool = False) -> list[str]:
    """Returns what the game had to say of config.txt. Raises NeedsMicroPython, among others."""
    chip = chip_of(files)
    suspects_boot_py = False
    print(f"Connecting to {port}", flush=True)
    for attempt in range(_MOST_CONNECTIONS):
        findings = None
        try:
            with connect(port, chip, is_restarting or attempt > 0) as board:
                runtime = read_runtime(board)
                try:
                    check_runtime(runtime, chip)
                except UserError:
                    board.reset()  # so that its own program goes on
                    raise
                findings = other_programs.look(board, suspects_boot_py)
                if findings.obstacles:
                    other_programs.set_aside(board, findings)
                    board.reset()
                    continue
                if "Traceback" in board.soft_reset() and findings.has_boot_py:
                    suspects_boot_py = True
                    continue
                print(f"{runtime.machine}, MicroPython {dotted(runtime.version)}")
                update_files(board, files)
                print(f"Trying Minesweeper {RELEASE}", flush=True)
                report = first_start.try_the_game(board, findings.has_boot_py, is_plain(files))
                board.reset()
        except LostBoard:
            # With no other program left to blame, it is the cable or the game.
            if findings and not (findings.obstacles or findings.has_boot_py):
                raise
            if findings and not findings.obstacles:
                suspects_boot_py = True
            continue
        first_start.check_started(report, runtime.machine)
        return first_start.remarks(report)
    raise UserError(
        "the board keeps restarting before its program can be set aside. A watchdog in that "
        "program can do that, and so can a loose cable. If the cable is sound, add --erase, and on "
        "a Pico hold BOOTSEL while you plug it in. That deletes every file on the board."
    )
