from itertools import product

import pytest

from minesweeper_host.profiles import load_profile
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.chips.film import CYD_FILM, LIGHT
from support.workbench import Z1, Z2, Workbench, X, Y

PICO = load_profile("pico-ili9341")
CORNERS = list(product((0, 319), (0, 239)))


@pytest.fixture
def b():
    return Workbench(PICO)


def pressure(b):
    z1, z2 = b.read(Z1, Z2)
    return 4095 + z1 - z2


def contacts(b, ms):
    """One character a millisecond."""
    start, seen = b.clock.now_us, ""
    for step in range(ms):
        b.clock.advance(start + 1000 * step + 500 - b.clock.now_us)
        seen += "#" if pressure(b) else "."
    return seen


@pytest.mark.parametrize(
    ("board", "top_left", "bottom_right"),
    [("esp32-cyd", [200, 240], [3700, 3850]), ("pico-restouch", [3860, 290], [310, 3790])],
)
def test_films_have_the_published_ranges(board, top_left, bottom_right):
    b = Workbench(load_profile(board))
    b.touch_spi.init(baudrate=1_000_000)
    b.touch.press(0, 0)
    assert b.read(Y, X) == top_left
    b.touch.press(319, 239)
    assert b.read(Y, X) == bottom_right


def test_a_film_can_be_mounted_eight_ways(b):
    b.touch.press(0, 0)
    seen = set()
    for flags in product((False, True), repeat=3):
        b.touch.film = CYD_FILM.turned(*flags)
        seen.add(tuple(b.read(X, Y)))
    straight = set(product((240, 3850), (200, 3700)))
    assert seen == straight | {pair[::-1] for pair in straight}


def test_reply_format(b):
    b.touch.press(319, 0)
    assert b.exchange(b"\x90\0\0\0") == b"\0" + (3700 << 3).to_bytes(2, "big") + b"\0"
    assert b.read(Y | 0x08) == [3700 & 0xFF0]
    b.touch_cs(0)
    bus = b.rig.bus(PICO["TOUCH_SCK"])
    assert [bus.transfer_byte(byte, 10**6, 0) for byte in b"\x90\0\0"] == [0, 0x73, 0xA0]


def test_pressure(b):
    assert b.read(Z1, Z2) == [0, 4095]
    for corner in CORNERS:
        b.touch.press(*corner)
        assert pressure(b) > 600
        b.touch.press(*corner, pressure=LIGHT)
        assert 0 < pressure(b) < 300
    assert len({tuple(b.read(X, Y)) for _ in range(5)}) == 5


def test_penirq_needs_arming_and_falls_during_a_conversion(b):
    b.touch.press(5, 5)
    assert b.irq() == 1
    b.read(X | 1, X)
    assert b.irq() == 0
    b.read(X, X | 1)
    assert b.irq() == 1
    b.touch.release()
    b.touch_cs(0)
    b.touch_spi.write(bytes((X,)))
    assert b.irq() == 0
    b.touch_spi.write(b"\0\0")
    assert b.irq() == 1


@pytest.mark.parametrize(("board", "levels"), [("pico-ili9341", {1}), ("esp32-cyd", {0, 1})])
def test_a_missing_irq_wire_floats_where_the_pin_has_no_pull_up(board, levels):
    b = Workbench(load_profile(board))
    b.read(X)
    b.touch.press(5, 5)
    b.touch.irq_wired = False
    assert {b.irq() for _ in range(30)} == levels


def test_the_clock_limit(b):
    b.touch_spi.init(baudrate=2_500_000)
    assert b.read(Z2) == [4095]
    b.touch_spi.init(baudrate=2_700_000)
    with pytest.raises(ChipFault, match="clocked at 2666666 Hz"):
        b.read(Z2)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda b: (b.touch_spi.init(polarity=1, phase=1), b.read(X)), "mode 0"),
        (lambda b: (b.touch_spi.init(baudrate=9000), b.read(X)), "1.6 ms"),
        (lambda b: b.exchange(b"\xd0\xff\xff"), "filler"),
        (lambda b: b.exchange(b"\xd0\0\x01"), "filler"),
    ],
)
def test_mistakes(b, mistake, message):
    with pytest.raises(ChipFault, match=message):
        mistake(b)


def test_a_conversion_cannot_be_left_waiting(b):
    def convert(pause_us):
        b.touch_spi.write(bytes((Z2,)))
        b.time.sleep_us(pause_us)
        return b.touch_spi.read(2)

    b.touch_cs(0)
    assert convert(1500) == b"\x7f\xf8"
    with pytest.raises(ChipFault, match=r"1\.6 ms"):
        convert(1700)


def test_dead_chips(b):
    b.touch.press(100, 100)
    b.touch.dead = "zeros"
    assert (b.exchange(b"\xd0\0\0"), b.irq()) == (bytes(3), 0)
    b.touch.dead = "ones"
    assert (b.exchange(b"\xd0\0\0"), b.irq()) == (b"\xff" * 3, 1)
    b.touch.dead = "floating"
    assert len(set(b.exchange(bytes(30)))) > 20


def test_noise_is_bounded_and_follows_the_seed():
    def readings(seed):
        b = Workbench(PICO, seed=seed)
        b.touch.noise = 3
        b.touch.press(0, 0)
        return b.read(*[X] * 100)

    assert set(readings(1)) == set(range(237, 244))
    assert readings(1) == readings(1) != readings(2)


def test_scheduled_taps_gaps_and_delay(b):
    now = b.clock.now_us
    b.touch.tap(9, 9, 2, at_us=now + 11_000)
    b.touch.tap(9, 9, 7, at_us=now + 2_000)
    b.touch.gap(2, at_us=now + 4_000)
    assert contacts(b, 15) == "..##..###..##.."
    b.touch.delay_us = 3000
    b.touch.tap(9, 9, 2)
    assert contacts(b, 7) == "...##.."


def test_the_ends_of_a_stroke_are_wild(b):
    true = list(b.touch.film.readings(160, 120))
    b.touch.wild_us = 3000
    b.touch.tap(160, 120, 8)
    seen = []
    for _ in range(4):
        seen.append("lifted" if not pressure(b) else "true" if b.read(X, Y) == true else "wild")
        b.time.sleep_ms(4)
    assert seen == ["wild", "true", "wild", "lifted"]


def test_offset_error(b):
    b.touch.offset = (3, -2)
    b.touch.press(100, 100)
    assert tuple(b.read(X, Y)) == b.touch.film.readings(103, 98)
