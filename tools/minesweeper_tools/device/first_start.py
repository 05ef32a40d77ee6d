"""Starts the game on a board that has just been flashed, and says why if it does not run."""

from typing import NamedTuple

from mpremote.transport import TransportError

from minesweeper_host.errors import UserError
from minesweeper_tools.build import board_code
from minesweeper_tools.device.chips import CHIPS
from minesweeper_tools.device.remote_board import LostBoard, RemoteBoard

_BOOT_PY_CURE = (
    "The game needs no boot.py. Set it aside with "
    """`mpremote resume exec "import os; os.rename('boot.py', 'boot-backup.py')"`, and try again."""
)
_PATIENCE_SECONDS = 180  # a real board needs a few, and an emulated one far more

# The game prints nothing when all is well, so it is stopped and asked. Its own pauses say when:
# a second of them is enough to load what follows the first picture, and to try the touch chip.
# It may not save meanwhile, since a game that is resumed and cut off gains 15 s on its clock.
_TRIAL = """
import sys, time
def game():
    return getattr(sys.modules.get("minesweeper.app.start"), "app", None)
def counted_sleep_ms(ms):
    global idle_ms
    time.sleep_ms(ms)
    if game():
        idle_ms += ms
        game().shell.storage.save_one = lambda *_: False
    if idle_ms >= 1000:
        idle_ms = 0
        raise KeyboardInterrupt
class Time:
    def __getattr__(self, name):
        return counted_sleep_ms if name == "sleep_ms" else getattr(time, name)
sys.modules["time"] = Time()
idle_ms, seen = 0, None
try:
    import main
except KeyboardInterrupt:
    seen = game().shell.screen.name, game().shell.hardware.touch.failed
except Exception as error:
    sys.print_exception(error)
finally:
    del sys.modules["time"]
"""


class Report(NamedTuple):
    """`screen` is the one that the game showed, or None if it had ended by itself."""

    screen: str | None
    touch_failed: bool = False
    printed: str = ""
    has_boot_py: bool = False


def try_the_game(board: RemoteBoard, has_boot_py: bool, is_plain: bool) -> Report:
    """Runs boot.py and main.py as a reset does, and stops the game once it has settled."""
    board.soft_reset(as_at_power_on=True)
    board.patience_seconds = _PATIENCE_SECONDS
    try:
        printed = board.run(_TRIAL if is_plain else board_code.script(_TRIAL))
    except (TransportError, OSError) as error:
        raise LostBoard(
            "the files are in place, but the board stopped answering as the game started. "
            "A weak USB port or cable can do that when the screen lights, and so can a profile "
            "with another board's pins. Check both, and flash again."
        ) from error
    screen, touch_failed = board.evaluate("seen") or (None, False)
    return Report(screen, touch_failed, printed, has_boot_py)


def check_started(report: Report, machine: str) -> None:
    """`machine` is MicroPython's name for the board."""
    if report.screen in (None, "crash"):  # a board on a battery stays on to show its crash
        raise _failure(_why_it_ended(report, machine), report.printed)
    if report.touch_failed:
        raise UserError(
            "the files are in place, but no touch chip answers. Check that --board names this "
            "very board: many are sold with either resistive or capacitive touch, and "
            "docs/which-board.md tells them apart. If you wired it yourself, compare the touch "
            "wires with `minesweeper boards NAME`."
        )


def remarks(report: Report) -> list[str]:
    """What the game said of config.txt, without the rest of a debug log."""
    lines = (line.removeprefix("# ") for line in report.printed.splitlines())
    return [line for line in lines if line.startswith(("config.txt", "board.txt"))]


def _why_it_ended(report: Report, machine: str) -> str:
    if "invalid pin" in report.printed:
        return _why_a_pin_is_missing(machine)
    if "MemoryError" in report.printed or "not enough free memory" in report.printed:
        if report.has_boot_py:
            return f"There is too little memory beside the board's boot.py. {_BOOT_PY_CURE}"
        return (
            "There is too little memory. Do without --plain and DEBUG=1, "
            "and use stock MicroPython from micropython.org."
        )
    if report.has_boot_py:
        return f"The board's boot.py runs first, and may be the cause. {_BOOT_PY_CURE}"
    return "See docs/troubleshooting.md."


def _why_a_pin_is_missing(machine: str) -> str:
    if "Octal-SPIRAM" in machine:
        chip, pins = "esp32s3", "GPIO33 to GPIO37"
    elif "SPIRAM" in machine:
        chip, pins = "esp32", "GPIO16 and GPIO17"
    else:
        return "The profile or config.txt names a pin that this board's MicroPython does not have."
    return (
        f"This MicroPython is a SPIRAM build, which keeps {pins} to itself, and the profile needs "
        f"one of them. Get the plain .bin file, the first on {CHIPS[chip].download_page}, and "
        "flash again with --micropython FILE. If the module really has PSRAM, use other pins."
    )


def _failure(cause: str, printed: str) -> UserError:
    quoted = "".join(f"\n  {line}" for line in printed.strip().splitlines()[-12:])
    return UserError(
        f"the files are in place, but the game did not start. {cause}"
        + (f"\nThe board said:{quoted}" if quoted else "")
    )
