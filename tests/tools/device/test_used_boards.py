"""`minesweeper flash` on a board that has run another program ends in a game or the true cause."""

import re

import pytest

from minesweeper_host import profiles
from minesweeper_tools.device import other_programs
from support.flashing import MAIN, PLAYERS, board_with, version
from support.micropython import ROOT
from support.pico import needs_pico

WATCHDOG = b"import machine, time\ndog = machine.WDT(timeout=400)\n"
FEEDING = WATCHDOG + b"while 1:\n dog.feed(); time.sleep_ms(100)"
CHATTY = b"import machine\nmachine.Timer(period=300, callback=lambda _: print('tick'))"
SWALLOWS = b"import time\nwhile 1:\n try: time.sleep(9)\n except: "
GAME = version(1) | PLAYERS


@needs_pico
@pytest.mark.parametrize(
    ("others", "obstacles"),
    [
        ({}, {"main.py": FEEDING}),
        ({}, {"boot.py": WATCHDOG, "main.py": b"while 1:\n dog.feed(); time.sleep_ms(100)"}),
        (GAME, {"boot.py": WATCHDOG}),
        (GAME | {"pets.py": WATCHDOG}, {"boot.py": b"import pets"}),
        (GAME, {"boot.py": b"import wifi"}),
        ({}, {"main.py": CHATTY}),
        ({}, {"main.py": SWALLOWS + b"time.sleep_ms(20)"}),
        (GAME, {"array.py": b"", "lib/binascii.mpy": b"", "os.py": b"", "time.py": b""}),
    ],
    ids=[
        *("a watchdog in main.py", "in boot.py", "in boot.py beside the game", "in a module"),
        *("a boot.py that fails", "a timer that prints", "Ctrl-C is swallowed", "hidden modules"),
    ],
)
def test_what_is_in_the_way_is_set_aside_and_named_and_the_game_starts(flash, others, obstacles):
    pico = board_with(others | obstacles)
    status, said = flash(version(1), pico=pico)
    backups = {path.replace(".", "-backup-1."): content for path, content in obstacles.items()}
    assert status == 0 and all(path in said for path in backups), said
    assert pico.read_files() == others | version(1) | backups
    starts = pico.serial.count("v1\n")
    pico.run(1500)
    assert pico.serial.count("v1\n") == starts + 1  # and no watchdog has started it again


@needs_pico
def test_a_boot_py_that_never_ends_is_set_aside(flash):
    pico = board_with(GAME)
    pico.exec("with open('boot.py', 'w') as f: f.write('import time\\nwhile 1: time.sleep(99)')")
    status, said = flash(version(1), pico=pico)
    assert status == 0 and "does not finish. It is kept as boot-backup-1.py" in said


@needs_pico
def test_a_pico_that_never_stops_for_ctrl_c_is_sent_to_its_boot_drive(flash):
    deaf = b"import micropython\nmicropython.kbd_intr(-1)\n" + SWALLOWS + b"pass"
    status, said = flash(version(1), pico=board_with({"main.py": deaf}))
    assert status == 1 and "not stop for Ctrl-C" in said and "hold BOOTSEL" in said


def test_our_own_main_is_recognised():
    for main in (MAIN, profiles.main_source().read_bytes()):
        assert other_programs.MAIN_MARK in main[: other_programs.START_BYTES] and b"WDT" not in main


def test_every_module_that_the_game_imports_is_guarded_or_cannot_be_hidden():
    built_in = {"_thread", "esp", "esp32", "gc", "micropython", "sys", "uctypes"}
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "firmware").rglob("*.py"))
    imported = set(re.findall(r"^ *(?:import (\w+)$|from (\w+)[\w.]* import)", sources, re.M))
    names = {plain or parent for plain, parent in imported} - {"minesweeper", "typing"}
    assert "array" in names and names - built_in <= set(other_programs.REPLACEABLE)
