"""The tour on unix MicroPython: the build's own files, in a folder, with no chips behind them."""

import mpy_cross

from minesweeper_host import profiles
from minesweeper_tools.bench.tour import runs
from minesweeper_tools.build import board_code
from minesweeper_tools.build.bundle import STAMP, build
from minesweeper_tools.emulator.bridge import WEIGH_THE_BARE_BOARD, BridgedBoard, stand_ins
from support import micropython

BOARD = "esp32-cyd"

_NO_CHIPS = """
import sys
class Part:
    IN = OUT = PULL_UP = 0
    def __init__(self, *_, **settings): pass
    freq = duty_u16 = deinit = __init__
class Machine:
    Pin = SPI = SoftSPI = I2C = PWM = freq = Part
sys.modules["machine"] = Machine
"""
# Words are twice a board's here, so a free byte goes half as far. The loader must know that.
_HALF_THE_ROOM = """
class Gc:
    collect, threshold, mem_alloc = gc.collect, gc.threshold, gc.mem_alloc
    def mem_free(real=gc.mem_free):
        return real() // 2
sys.modules["gc"] = Gc
"""


def take(folder, heap_kb, laps=runs.LAPS, plant=""):
    """`plant` is run at the end of boot.py."""
    profile = profiles.load_profile(BOARD)
    bridge = stand_ins(profile, pixels=False)
    boot = WEIGH_THE_BARE_BOARD + _NO_CHIPS + bridge["boot.py"].decode()
    boot += runs.boot_py(runs.ATTACH_BY_THE_BRIDGE, laps - 1) + _HALF_THE_ROOM + plant
    # Threads here have no interpreter lock, which the sender relies on.
    files = build(BOARD) | bridge | runs.tour_files(boot, "PANEL_THREAD=0")
    files[STAMP] = files[STAMP].replace(b"esp32", b"linux", 1)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    _compile_viper_for_this_computer(folder)
    command = [micropython.find(), "-X", f"heapsize={heap_kb}K", "-c", "import boot, main"]
    with BridgedBoard(profile, command, folder) as board:
        return runs.take_the_tour(board, laps)


def _compile_viper_for_this_computer(folder):
    for module, source in board_code.modules().items():
        if "micropython.viper" in source:
            path = folder / (module.replace(".", "/") + ".py")
            path.write_text(source, "utf-8")
            assert mpy_cross.run("-march=x64", "-O3", "-s", path.stem, str(path)).wait() == 0
            path.unlink()
