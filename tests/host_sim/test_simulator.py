import sys
import weakref

import pytest
from PIL import Image

from minesweeper.core import game
from minesweeper_host.profiles import main_source
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.fakes.flash import Flash
from minesweeper_sim.simulator import Simulator

IDLE = "\nimport time\nwhile True:\n    time.sleep_ms(4)\n"
SAVER = """
import os, time
try:
    with open("save", "w") as file:
        file.write("new")
    time.sleep(9)
finally:
    print("tidied")
    os.remove("save")
"""
LIGHT_UP = """
import time
from machine import SPI, Pin
for gpio in 4, 16, 17:
    Pin(gpio, Pin.OUT, value=1)
spi, dc, cs = SPI(1, 40_000_000), Pin(2, Pin.OUT), Pin(15, Pin.OUT)
for command, data in (1, b""), (0x11, b""), (0x3A, b"U"), (0x2C, b"\\0\\x1f" * 76800), (0x29, b""):
    time.sleep_ms(120)
    dc(0)
    spi.write(bytes([command]))
    dc(1)
    data and spi.write(data)
"""


def boot(main, ms=100, modules=None, **options):
    simulator = Simulator(sources={"main": main, **(modules or {})}, **options)
    simulator.power_on()
    simulator.run(ms)
    return simulator


def saving(ms):
    flash = Flash(stall_ms=400)
    flash.put("/save", b"old")
    return boot(SAVER, ms, flash=flash)


def test_time_passes_in_lockstep():
    simulator = boot("import time\nwhile True:\n print(time.ticks_ms())\n time.sleep(1)", 1500)
    assert (simulator.now_us, simulator.serial, simulator.running) == (1_500_000, "0\n1000\n", True)
    assert simulator.run_until(lambda: "2000" in simulator.serial, 600)
    assert not simulator.run_until(lambda: "3000" in simulator.serial, 600)


def test_each_power_on_starts_afresh():
    main = "import time\nfrom minesweeper import counter\ncounter.n += 1\n"
    main += "print(__name__, counter.n, time.ticks_ms())"
    simulator = boot(main, modules={"minesweeper.counter": "n = 0"}, ticks_start=77)
    simulator.power_on()
    simulator.run(100)
    assert simulator.serial == "__main__ 1 77\n" * 2
    assert (simulator.running, simulator.now_us) == (False, 200_000)


def test_simulators_share_nothing_with_each_other_or_the_host():
    main = "import machine\nfrom minesweeper.core import levels" + IDLE
    first, second = boot(main), boot(main, board="esp32-cyd")
    name = "minesweeper.core.levels"
    assert len({first.modules[name], second.modules[name], sys.modules[name]}) == 3
    assert "machine" not in sys.modules


def test_a_module_can_be_unloaded_and_loaded_again():
    main = """
import sys, minesweeper.ui.rare
import minesweeper.ui.rare as again
del sys.modules["minesweeper.ui.rare"]
delattr(minesweeper.ui, "rare")
print(__import__("minesweeper.ui.rare", None, None, True).NAME)
"""
    modules = {"minesweeper.ui.rare": "from .. import ui\nprint('loaded')\nNAME = __name__"}
    assert boot(main, modules=modules).serial == "loaded\nloaded\nminesweeper.ui.rare\n"


@pytest.mark.parametrize(
    "statement",
    ["import micropython", "import typing", "import rp2", "from minesweeper import nothing"],
)
def test_what_a_board_lacks_cannot_be_imported(statement):
    assert isinstance(boot(statement, board="esp32-cyd").error, ImportError)


def test_an_uncaught_exception_goes_to_serial_with_real_file_names():
    planted = {"minesweeper.core.game": "\n1 / 0"}
    simulator = boot("import minesweeper.core.game", modules=planted)
    assert isinstance(simulator.error, ZeroDivisionError) and not simulator.running
    assert simulator.serial.splitlines()[1:] == [
        f'  File "{main_source()}", line 1, in <module>',
        f'  File "{game.__file__}", line 2, in <module>',
        "ZeroDivisionError: division by zero",
    ]


def test_a_fault_gets_past_the_firmware():
    main = "import machine\ntry:\n machine.SPI(0).write(b'1')\nexcept Exception:\n pass"
    with pytest.raises(ChipFault, match="floating"):
        boot(main)


def test_a_real_ctrl_c_reaches_the_host():
    with pytest.raises(KeyboardInterrupt):
        boot("raise KeyboardInterrupt")


@pytest.mark.parametrize(("ms", "kept"), [(200, b"old"), (500, b"new")])
def test_a_power_cut_stops_everything(ms, kept):
    simulator = saving(ms)
    assert simulator.flash.stalled == (kept == b"old")
    simulator.power_cut()
    simulator.run(1000)
    assert (simulator.flash.files["/save"], simulator.serial) == (kept, "")
    assert not simulator.running and not simulator.flash.stalled


def test_a_dropped_simulator_is_freed_as_if_unplugged():
    simulator = saving(500)
    flash, reference = simulator.flash, weakref.ref(simulator)
    del simulator
    assert (reference(), flash.files["/save"]) == (None, b"new")


def test_ctrl_c_waits_for_a_flash_write_and_lets_finally_run():
    simulator = saving(200)
    simulator.ctrl_c()
    assert isinstance(simulator.error, KeyboardInterrupt)
    assert simulator.serial.startswith("tidied\nTraceback")
    assert (simulator.flash.commits, "/save" in simulator.flash.files) == (1, False)


def test_the_panel_survives_a_soft_reset_but_not_a_power_cut(tmp_path):
    simulator = boot(LIGHT_UP + IDLE, 1000, board="esp32-cyd")
    simulator.sources["main"] = "print('again')"
    simulator.soft_reset()
    simulator.run(10)
    assert simulator.serial.endswith("again\n")
    simulator.screenshot(tmp_path / "screen.png")
    with Image.open(tmp_path / "screen.png") as image:
        assert (image.size, image.getcolors()) == ((240, 320), [(76800, (255, 0, 0))])  # MV is 0
    simulator.power_on()
    assert not simulator.panel.showing


def test_the_wiring_follows_the_valid_lines_of_the_config():
    config = "PANEL_DC=6\nPANEL_CS=banana\n"
    simulator = boot(
        "print(open('config.txt').read(), 'CHIP' in open('/board.txt').read())", config=config
    )
    assert simulator.serial == config + " True\n"
    assert (simulator.profile["PANEL_DC"], simulator.profile["PANEL_CS"]) == (6, 17)


def test_entropy_follows_the_seed():
    def draws(seed):
        return boot("import os\nprint(os.urandom(8).hex(), os.urandom(8).hex())", seed=seed).serial

    assert draws(1) == draws(1) != draws(2)
    assert len(set(draws(1).split())) == 2


@pytest.mark.parametrize(
    ("board", "expected"), [("pico-ili9341", "rp2 4870"), ("esp32-cyd", "esp32 11014")]
)
def test_sys_describes_the_board(board, expected):
    main = "import sys\ni = sys.implementation\nprint(i.name, i.version[1], sys.platform, i._mpy)"
    assert boot(main, board=board, version=(1, 23, 0)).serial == f"micropython 23 {expected}\n"
