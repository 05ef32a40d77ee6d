"""The emulator itself, driven by small programs that do not depend on the game."""

import pytest

from minesweeper_host.errors import UserError
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_tools.emulator import EmulatedPico, EmulatorError
from support.pico import needs_pico

pytestmark = needs_pico

# Wakes the panel of pico-ili9341, and leaves it selected and waiting for pixels.
PANEL = """
import machine, rp2, time
from machine import PWM, SPI, Pin, mem32
cs, dc, rst = Pin(17, Pin.OUT, value=1), Pin(20, Pin.OUT), Pin(21, Pin.OUT, value=1)
spi = SPI(0, 24_000_000, sck=Pin(18), mosi=Pin(19), miso=Pin(16))
def command(*data):
    dc(0); spi.write(bytes(data[:1])); dc(1); spi.write(bytes(data[1:]))
cs(0)
for step in ((1,), (0x11,), (0x3A, 0x55), (0x29,)):
    time.sleep_ms(125); command(*step)
command(0x2C)
strip = bytearray(bytes(range(250)) * 8)
dma = rp2.DMA()
ctrl = dma.pack_ctrl(size=0, inc_write=False, treq_sel=16)
def send():
    dma.config(read=strip, write=spi, count=len(strip), ctrl=ctrl, trigger=True)
def wait():
    while dma.active(): pass
    while mem32[0x4003C00C] & 0x10: pass
"""


def started(code="", files=None, **options):
    pico = EmulatedPico("pico-ili9341", files or {}, **options)
    pico.power_on()
    pico.exec(code or "pass")
    return pico


def test_main_runs_and_its_globals_outlive_ctrl_c():
    main = b"import time\nturns = 0\nprint('up')\nwhile 1:\n turns += 1\n time.sleep_ms(100)"
    pico = EmulatedPico("pico-ili9341", {"/main.py": main})
    pico.power_on()
    pico.wait_for("up")  # printed before the port had opened
    awake = pico.awake_us
    pico.run(920)
    assert 0 < pico.awake_us - awake < 5000
    assert pico.exec("print(turns)") == "10\n"
    assert "KeyboardInterrupt" in pico.serial
    with pytest.raises(EmulatorError, match="ZeroDivisionError"):
        pico.exec("1 // 0")
    assert pico.exec("print('still here')") == "still here\n"


def test_only_flash_survives_a_power_cut_or_a_reset():
    pico = started("x = 1\nwith open('a/new', 'w') as f: f.write('hi')", {"a/old": b"old"})
    pico.power_cut()
    assert pico.read_files() == {"a/old": b"old", "a/new": b"hi"}
    before = pico.now_us
    pico.run(1000)
    assert pico.now_us == before + 1_000_000
    pico.power_on()
    assert pico.exec("print('x' in globals(), open('a/new').read()); y = 1") == "False hi\n"
    pico.type(b"import machine; machine.Pin(17, machine.Pin.OUT); machine.reset()\x04")
    pico.run(50)
    assert pico.rig.levels[17] is None
    assert pico.exec("print('y' in globals())") == "False\n"


def test_urandom_follows_the_seed():
    first, again, other = (
        started(seed=seed).exec("import os; print(os.urandom(8))") for seed in (1, 1, 2)
    )
    assert first == again != other


def test_spi_takes_wire_time_at_the_real_peripheral_clock():
    pico = started(PANEL)
    timed = (
        "spi.init(baudrate=62_500_000); big = bytes(30000)\n"
        "t = time.ticks_us(); spi.write(big); print(time.ticks_us() - t)"
    )
    assert 10_000 <= int(pico.exec(timed)) < 10_200  # 24 MHz is the most at boot
    pico.exec("machine.freq(125_000_000, 125_000_000)")
    assert 3840 <= int(pico.exec(timed)) < 4040


def test_shortcuts_change_nothing_that_the_board_or_the_chips_can_see():
    program = """
def report(*values):
    print(time.ticks_us(), dma.count, mem32[0x4003C00C], mem32[0x4003C018], *values)
send(); wait(); report()
spi.write(b"ab"); report()
spi.write(strip); report()
send(); time.sleep_us(100); report(dma.read); Pin(2, Pin.OUT, value=1); report(); wait(); report()
send(); time.sleep_us(200); dma.active(0); wait(); report(dma.read)
spi.init(baudrate=1_000_000); spi.write(b"slowly"); report()
"""
    histories = []
    for shortcuts in (True, False):
        pico = started(PANEL, shortcuts=shortcuts)
        transfers = []
        exchange = pico.panel.exchange

        def record(data, *settings, transfers=transfers, exchange=exchange):
            transfers.append(bytes(data))
            return exchange(data, *settings)

        pico.panel.exchange = record
        printed = pico.exec(program)
        history = (printed, b"".join(transfers), pico.panel.last_pixel_us, pico.awake_us)
        histories.append((history, len(transfers)))
    (quick, quick_calls), (slow, slow_calls) = histories
    assert quick == slow
    assert len(slow[1]) == slow_calls > 6000 > 20 * quick_calls


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        ("send(); cs(1)", "CS of the panel moved"),
        ("send(); dc(0)", "D/C moved"),
        ("spi.init(baudrate=1_000_000); send()\nwhile dma.active(): pass\ncs(1)", "wait for BSY"),
        ("send(); strip[1900] = 0; wait()", "changed while DMA"),
        ("Pin(19, Pin.IN); spi.write(b'a')", "MOSI"),
    ],
)
def test_a_drivers_mistake_is_caught(mistake, complaint):
    pico = started(PANEL)
    with pytest.raises(ChipFault, match=complaint):
        pico.exec(mistake)


def test_backlight_duty_and_touch_reach_their_pins():
    pico = started(
        "from machine import PWM, SPI, Pin\n"
        "led = PWM(Pin(22), freq=20_000, duty_u16=16384)\n"
        "cs, pen = Pin(13, Pin.OUT, value=1), Pin(14, Pin.IN, Pin.PULL_UP)\n"
        "spi = SPI(1, 1_000_000, sck=Pin(10), mosi=Pin(11), miso=Pin(12))\n"
        "def read():\n"
        " reply = bytearray(3); cs(0); spi.write_readinto(b'\\xd0\\0\\0', reply); cs(1)\n"
        " print((reply[1] << 8 | reply[2]) >> 3, pen())"
    )
    assert pico.panel.brightness == pytest.approx(0.25, abs=0.001)
    assert pico.exec("read()") == "0 1\n"
    pico.touch.press(100, 50)
    assert pico.exec("read()") == f"{pico.touch.film.readings(100, 50)[0]} 0\n"
    pico.exec("Pin(22, Pin.OUT, value=0)")
    assert pico.panel.brightness == 0


def test_another_chip_is_refused():
    with pytest.raises(UserError, match="only the RP2040"):
        EmulatedPico("esp32-cyd")
