import pytest

from minesweeper_host.profiles import load_profile
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.fakes.clock import Clock, Time
from support.workbench import BLUE, RED, Z2, Workbench

RESTOUCH = load_profile("pico-restouch")
CYD = load_profile("esp32-cyd")
STATUS = 0x4004000C
MHZ = 1_000_000


def rate(spi):
    return int(repr(spi).split("baudrate=")[1].split(",")[0])


@pytest.fixture
def b():
    return Workbench(RESTOUCH).start()


def start_dma(b, pixels, count=None, **control):
    b.window(0, 0, 320, 240)
    b.cs(0)
    dma = b.rp2.DMA()
    ctrl = dma.pack_ctrl(**{"size": 0, "inc_write": False, "treq_sel": 18} | control)
    dma.config(read=pixels, write=b.spi, count=count or len(pixels), ctrl=ctrl, trigger=True)
    return dma


def wait(dma):
    while dma.active():
        pass


def read_touch(b):
    b.spi.init(baudrate=MHZ)
    return b.read(Z2)


# The bus


def test_two_chips_selected(b):
    b.touch_cs(0)
    with pytest.raises(ChipFault, match="two chips"):
        b.command(0x00)


@pytest.mark.parametrize("gpio", [22, 16])
def test_a_floating_select(b, gpio):
    b.cs(0)
    b.spi.write(b"")
    b.machine.Pin(gpio, b.machine.Pin.IN)
    with pytest.raises(ChipFault, match="floating"):
        b.command(0x00)


def test_the_sd_card_selected_in_the_middle_of_a_write(b):
    b.window(0, 0, 9, 9)
    b.cs(0)
    b.spi.write(RED)
    b.machine.Pin(22).off()
    with pytest.raises(ChipFault, match="KEEP_HIGH pin 22"):
        b.spi.write(RED)


def test_polarity_may_change_only_with_no_chip_selected(b):
    b.spi.init(polarity=1, phase=1)
    b.cs(0)
    with pytest.raises(ChipFault, match="polarity changed"):
        b.spi.init(polarity=0, phase=0)


def test_the_wrong_data_pins(b):
    b.machine.SPI(1, MHZ, miso=28)
    assert b.read(Z2) == [0]
    b.machine.SPI(1, MHZ, mosi=27)
    with pytest.raises(ChipFault, match="sends on pin 27"):
        b.read(Z2)


# rp2


@pytest.mark.parametrize(
    ("version", "freq", "asked", "given"),
    [
        (25, (), 62.5, 24),
        (25, (), 23, 12),
        (23, (), 62.5, 62.5),
        (23, (125,), 62.5, 24),
        (25, (125, 125), 62.5, 62.5),
        (25, (125, 125), 40, 31.25),
        (25, (125, 125), 30, 20.833333),
    ],
)
def test_rp2_rates(version, freq, asked, given):
    machine = Workbench(RESTOUCH, version=(1, version, 0)).machine
    machine.freq(*(mhz * MHZ for mhz in freq))
    assert rate(machine.SPI(1, int(asked * MHZ))) == round(given * MHZ)


def test_changing_the_clock_changes_an_open_bus(b):
    b.machine.freq(125 * MHZ, 125 * MHZ)
    assert rate(b.spi) == 62_500_000


def test_1_23_has_no_peripheral_frequency():
    with pytest.raises(TypeError):
        Workbench(RESTOUCH, version=(1, 23, 0)).machine.freq(125 * MHZ, 125 * MHZ)


@pytest.mark.parametrize(
    ("version", "miso", "steals"),
    [(25, {}, True), (24, {"miso": None}, True), (25, {"miso": None}, False)],
)
def test_the_default_miso_is_the_waveshare_dc_pin(version, miso, steals):
    apart = load_profile("pico-ili9341") | {"TOUCH_SPI": 0, "PANEL_DC": 8}
    apart |= {"TOUCH_SCK": 2, "TOUCH_MOSI": 3, "TOUCH_MISO": 4}
    b = Workbench(apart, version=(1, version, 0))
    b.machine.SPI(1, sck=10, mosi=11, **miso)
    b.dc(0)
    assert b.panel.data_mode == (None if steals else 0)


def test_rp2_refuses_what_the_real_one_does(b):
    with pytest.raises(ValueError, match="bad SCK pin"):
        b.machine.SPI(1, sck=18)
    with pytest.raises(ValueError, match="doesn't exist"):
        b.machine.SPI(2)
    with pytest.raises(TypeError):
        b.spi.init(sck=10)
    with pytest.raises(ValueError, match="invalid pin"):
        b.machine.Pin(30)


# DMA


def test_dma_runs_beside_the_program_at_wire_speed(b):
    dma = start_dma(b, RED * 1500)  # 1 ms at 24 MHz
    started = b.clock.now_us
    b.time.sleep_us(500)
    assert dma.active() and 1400 < dma.count < 1500
    wait(dma)
    b.spi.write(b"")
    assert b.clock.now_us - started == pytest.approx(1000, abs=5)
    b.cs(1)
    assert (b.panel.pixels, b.pixel(219, 4)) == (1500, (255, 0, 0))
    assert read_touch(b) == [4095]


@pytest.mark.parametrize(
    "move", [lambda b: b.cs(1), lambda b: b.dc(0), lambda b: b.spi.init(baudrate=MHZ)]
)
def test_bsy_outlasts_the_channel(b, move):
    wait(start_dma(b, RED * 100))
    with pytest.raises(ChipFault, match="on the wire"):
        move(b)


def test_waiting_and_draining_through_the_registers(b):
    start_dma(b, RED * 1000)
    assert b.machine.mem32[STATUS] & 0x10
    while b.machine.mem32[STATUS] & 0x10:
        pass
    b.cs(1)
    with pytest.raises(ChipFault, match="stale bytes"):
        read_touch(b)
    drained = 0
    while b.machine.mem32[STATUS] & 0x04:
        drained += b.machine.mem32[STATUS - 4] == 0
    assert (drained, read_touch(b)) == (8, [4095])


def test_on_1_29_a_stale_overrun_flag_fails_a_long_read():
    b = Workbench(RESTOUCH, version=(1, 29, 0)).start()
    start_dma(b, RED * 100)
    b.time.sleep_ms(1)
    b.cs(1)
    while b.machine.mem32[STATUS] & 0x04:
        b.machine.mem32[STATUS - 4]
    with pytest.raises(OSError, match="EIO"):
        b.spi.read(32)
    b.machine.mem32[STATUS + 0x14] = 1
    assert b.spi.read(32) == bytes(32)


def test_only_the_bytes_being_sent_must_stay_unchanged(b):
    strip = bytearray(RED * 200)
    dma = start_dma(b, memoryview(strip), count=200)
    strip[200] = 1
    wait(dma)
    dma.config(read=strip, trigger=True)
    strip[199] = 1
    with pytest.raises(ChipFault, match="buffer changed"):
        wait(dma)


def test_the_read_address_does_not_rewind(b):
    dma = start_dma(b, RED * 50 + BLUE * 50, count=100)
    wait(dma)
    dma.active(1)
    wait(dma)
    assert (b.pixel(49, 0), b.pixel(50, 0)) == ((255, 0, 0), (0, 0, 255))
    with pytest.raises(ChipFault, match="beyond the end"):
        dma.active(1)


@pytest.mark.parametrize("control", [{"size": 2}, {"inc_write": True}, {"treq_sel": 16}])
def test_a_wrong_control_word(b, control):
    with pytest.raises(ChipFault, match=f"needs {next(iter(control))}"):
        start_dma(b, RED * 8, **control)


@pytest.mark.parametrize(
    "meddle",
    [
        lambda b, dma: dma.active(1),
        lambda b, dma: setattr(dma, "read", RED),
        lambda b, dma: b.spi.write(RED),
    ],
)
def test_a_running_transfer_must_be_left_alone(b, meddle):
    dma = start_dma(b, RED * 1000)
    with pytest.raises(ChipFault, match="still"):
        meddle(b, dma)


@pytest.mark.parametrize(
    ("version", "stop", "finishes"),
    [
        (25, lambda dma: dma.active(0), False),
        (25, lambda dma: dma.close(), True),
        (27, lambda dma: dma.close(), False),
    ],
)
def test_stopping(version, stop, finishes):
    b = Workbench(RESTOUCH, version=(1, version, 0)).start()
    stop(start_dma(b, RED * 1000))
    b.time.sleep_ms(5)
    assert (b.panel.pixels == 1000) == finishes


def test_an_rp2350_has_other_numbers():
    b = Workbench(RESTOUCH | {"CHIP": "rp2350"}).start()
    wait(start_dma(b, RED * 8, treq_sel=26))
    assert b.machine.mem32[0x4008800C] & 0x04
    with pytest.raises(ChipFault, match="no SPI register"):
        b.machine.mem32[STATUS]


# ESP32


@pytest.mark.parametrize(("asked", "given"), [(40, 40), (26.7, 26.666666), (24, 26.666666), (1, 1)])
def test_esp32_rates(asked, given):
    assert rate(Workbench(CYD).machine.SPI(1, int(asked * MHZ))) == round(given * MHZ)


def test_esp32_is_fast_only_on_its_default_pins():
    machine = Workbench(CYD).machine
    machine.SPI(1, 80 * MHZ, miso=None)
    machine.SPI(1, 26_700_000, miso=27)
    with pytest.raises(ChipFault, match=r"above 26\.7 MHz"):
        machine.SPI(1, 40 * MHZ, miso=27)


def test_esp32_rebuilds_the_bus_at_each_change():
    b = Workbench(CYD)
    b.spi.init(baudrate=40 * MHZ)
    assert b.board.bus_rebuilds == 0
    b.spi.init(baudrate=MHZ)
    assert b.board.bus_rebuilds == 1
    b.cs(0)
    with pytest.raises(ChipFault, match="rebuilt while the panel was selected"):
        b.spi.init(baudrate=40 * MHZ)


def test_esp32_writes_block_and_cost_by_the_transaction():
    b = Workbench(CYD)
    started = b.clock.now_us
    b.spi.write(bytes(5000))
    assert (b.board.transactions, b.clock.now_us - started) == (2, 1000 + 2 * 28)
    with pytest.raises(ValueError, match="too short"):
        b.spi.write(b"")
    with pytest.raises(ValueError, match="only be input"):
        b.output(36)


def test_the_speaker_is_recorded():
    b = Workbench(CYD)
    pwm = b.machine.PWM(b.machine.Pin(26), freq=440, duty_u16=0)
    pwm.duty_u16(100)
    b.time.sleep_ms(50)
    pwm.deinit()
    assert [change[1:] for change in b.board.speaker] == [(440, 0), (440, 100), (440, 0)]
    assert b.board.speaker[2][0] - b.board.speaker[1][0] == pytest.approx(50_000, abs=9)


# Time


def test_ticks_wrap():
    time = Time(Clock(), ticks_start=2**30 - 3)
    before = time.ticks_ms()
    time.sleep_ms(10)
    after = time.ticks_ms()
    assert (after, time.ticks_add(before, 10)) == (7, 7)
    assert (time.ticks_diff(after, before), time.ticks_diff(before, after)) == (10, -10)
    with pytest.raises(TypeError):
        time.sleep_ms(0.5)


def test_a_busy_wait_ends():
    time = Time(Clock())
    assert any(time.ticks_ms() for _ in range(1000))
