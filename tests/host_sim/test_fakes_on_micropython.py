"""The chips and the fakes give the same results on real MicroPython as on CPython."""

import contextlib
import io

import pytest

from minesweeper_host.profiles import load_profile
from support import micropython

SESSION = """
from binascii import crc32
from support.workbench import GREEN, Workbench, X, Y, Z1, Z2
from minesweeper_sim.chips.noise import Noise
from minesweeper_sim.fakes.flash import Flash
from minesweeper_sim.fakes.runtime import modules_for

b = Workbench(profile).start().paint_card()
b.command(0x36, b"\\x48")
b.panel.watch_overdraw()
b.fill(5, 5, 20, 30, GREEN)
b.window(15, 5, 20, 30)
if b.board.is_rp2:
    b.cs(0)
    dma = b.rp2.DMA()
    ctrl = dma.pack_ctrl(size=0, inc_write=False, treq_sel=16)
    dma.config(read=memoryview(GREEN * 600), write=b.spi, count=1200, ctrl=ctrl, trigger=True)
    while dma.active():
        pass
    b.spi.write(b"")
else:
    b.send(GREEN * 600)
b.touch.noise, b.touch.wild_us = 9, 3000
b.touch.tap(100, 50)
print(b.panel.overdrawn, crc32(b.panel.picture()), b.read(X, Y, Z1, Z2), b.irq(), repr(b.spi))

serial = []
fakes = modules_for(b.board, Flash(), Noise(1), serial.append, {})
os = fakes["os"]
os.mkdir("saves")
with os.open("saves/new", "wb") as file:
    file.write(os.urandom(4))
os.rename("saves/new", "saves/game")
data = bytearray(4)
os.open("saves/game", "rb").readinto(data)
try:
    os.stat("none")
except OSError as error:
    fakes["sys"].print_exception(error)
print(list(data), os.listdir("saves"), "ENOENT" in serial[0], b.board.transactions, b.clock.now_us)
"""

INSTALLED = """
import sys
sys.modules.update(modules_for(b.board, Flash(), Noise(1), print, sys.modules))
import machine, sys, time
time.sleep_ms(3_600_000)
print(sys.platform, machine.freq(), time.ticks_ms() // 60_000)
"""


@pytest.mark.parametrize(
    ("board", "runtime"), [("pico-ili9341", "rp2 125000000"), ("esp32-cyd", "esp32 160000000")]
)
def test_both_interpreters_agree(board, runtime):
    script = f"profile = {load_profile(board)!r}\n{SESSION}"
    with contextlib.redirect_stdout(io.StringIO()) as expected:
        exec(script, {"__name__": "session"})
    assert expected.getvalue().startswith("300 ")
    assert micropython.run(script + INSTALLED) == f"{expected.getvalue()}{runtime} 60\n"
