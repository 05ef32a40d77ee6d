"""The capacitive drivers, each on its fake chip with that chip's traps."""

from collections import Counter

import pytest

from minesweeper.core.cells import CLOSED, FLAG, QUESTION, cell_at
from minesweeper.hw.touch import LIFTED, TWO_FINGERS
from minesweeper_sim.chips.fault import ChipFault
from minesweeper_sim.player import BOOT_MS, Player
from minesweeper_sim.simulator import Simulator
from support.play import a_lone_cell, a_mine, started, under_way
from support.touch_bench import CAPACITIVE, TouchBench, on_a_pico

on_each_chip = pytest.mark.parametrize("chip", CAPACITIVE)
CORNERS = [(0, 0), (319, 0), (0, 239), (319, 239), (256, 17)]


def playing(chip, **options):
    return under_way(on_a_pico(chip), board="pico-ili9341", touch_chip=chip, **options)


def tap(bench, point):
    bench.chip.tap(*point, 60)
    return bench.follow(120)


@on_each_chip
def test_it_gives_the_very_pixel_with_no_calibration_and_then_the_lift(chip):
    bench = TouchBench(chip)
    assert not bench.driver.needs_calibration and not bench.driver.failed
    for point in CORNERS:
        assert tap(bench, point)[-2:] == [point, LIFTED]


@on_each_chip
def test_a_reading_beyond_the_edge_stays_on_the_screen(chip):
    assert (319, 0) in tap(TouchBench(chip), (324, -4))


@on_each_chip
def test_a_still_finger_is_one_unbroken_contact_however_long(chip):
    bench = TouchBench(chip)
    bench.chip.press(100, 50)
    bench.follow(50)
    assert bench.follow(11_000, 5000) == [(100, 50)]


@on_each_chip
def test_the_first_touch_after_a_long_rest_is_seen(chip):
    bench = TouchBench(chip)
    assert bench.follow(35_000, 50_000) == [LIFTED] and not bench.driver.failed
    assert (9, 9) in tap(bench, (9, 9)) and bench.chip.resets == 1


@on_each_chip
def test_a_report_that_changes_in_mid_read_is_never_half_of_each(chip):
    bench = TouchBench(chip)
    places = [(255, 100), (256, 100)]  # both bytes of the coordinate differ
    for step in range(600):
        bench.chip.press(*places[step % 2], bench.clock.now_us + step * bench.chip.scan_us)
    assert set(bench.follow(600 * bench.chip.scan_us // 1000, 37)) <= {LIFTED, *places}


@on_each_chip
def test_a_lift_is_never_missed_by_slow_polls(chip):
    bench = TouchBench(chip)
    for ms in range(40, 240):
        bench.chip.tap(50, 50, ms)
        assert bench.follow(ms + 90, 19_037)[-1] == LIFTED


@on_each_chip
def test_two_fingers_are_nowhere(chip):
    bench = TouchBench(chip)
    bench.chip.second_finger(90, 50, 60)
    assert set(tap(bench, (50, 50))) == {LIFTED, TWO_FINGERS} and bench.driver.contact == LIFTED


@pytest.mark.parametrize("step_us", [100, 1000, 2000])
def test_an_ft6x36_does_not_stall_however_often_the_driver_is_asked(step_us):
    bench = TouchBench("ft6x36")
    bench.chip.press(100, 50)
    assert bench.follow(200, step_us) == [LIFTED, (100, 50)]
    assert bench.chip.resets == 1 and bench.chip.scan_us == 10_000


@pytest.mark.parametrize("late_ms", [0, 15, 35])
def test_a_cst3530_that_is_late_to_start_is_woken_and_found(late_ms):
    simulator = Simulator(config=on_a_pico("cst328"), touch_chip="cst3530")
    simulator.touch.late_us = 1000 * late_ms
    player = Player(simulator).start()
    assert player.screen == "game" and "does not answer" not in simulator.serial


@on_each_chip
@pytest.mark.parametrize("way_on", ["move", "lift"])
def test_a_finger_that_is_down_at_reset_is_not_seen_until_it_moves_or_lifts(chip, way_on):
    bench = TouchBench(chip, finger_at_reset=(100, 50))
    assert bench.follow(500) == [LIFTED]
    if way_on == "lift":
        bench.chip.release()
        bench.follow(50)
    point = (100, 50) if way_on == "lift" else (140, 50)
    bench.chip.press(*point)
    assert bench.follow(50)[-1] == point


def test_a_gt911_is_found_at_either_address():
    benches = [TouchBench("gt911", seed) for seed in range(1, 7)]
    assert {bench.chip.address for bench in benches} == {0x14, 0x5D}
    assert all((7, 8) in tap(bench, (7, 8)) for bench in benches)


@pytest.mark.parametrize("quirk", ["always_sleeps", "idles_as_ones"])
def test_an_idle_cst816_is_neither_dead_nor_touched(quirk):
    bench = TouchBench("cst816")
    setattr(bench.chip, quirk, True)
    assert bench.follow(3000) == [LIFTED] and not bench.driver.failed
    assert tap(bench, (7, 8)) == [LIFTED, (7, 8), LIFTED]


def test_a_cst816_that_was_asleep_with_no_reset_wire_is_found_by_a_touch():
    simulator = Simulator(config=on_a_pico("cst816", reset="none"))
    simulator.touch.always_sleeps = True
    simulator.power_on()
    simulator.run(3000)
    simulator.soft_reset()
    player = Player(simulator)
    player.wait(BOOT_MS)
    assert player.screen == "no_touch"
    player.tap(100, 100)
    assert player.screen == "game" and not player.game.opened


def test_a_cst3530_report_with_a_wrong_checksum_is_dropped():
    bench = TouchBench("cst3530")
    bench.chip.corrupt = True
    assert tap(bench, (50, 50)) == [LIFTED]


@pytest.mark.parametrize(
    "chip, trap",
    [("ft6x36", "asleep"), ("cst816", "asleep"), ("cst816", "resets")],
)
def test_the_fakes_spring_their_traps_on_a_driver_that_says_nothing(chip, trap):
    simulator = Simulator(config=on_a_pico(chip), sources={"main": ""})
    simulator.power_on()
    if trap == "resets":
        simulator.touch.press(5, 5, simulator.now_us + 1_000_000)
    simulator.run(31_000)
    simulator.touch.contact()
    assert getattr(simulator.touch, trap)


@pytest.mark.parametrize(
    "chip, address, register, pause_ms, answers",
    [
        ("ft6x36", 0x38, b"\x02", 2, False),
        ("ft6x36", 0x38, b"\x02", 5, True),
        ("cst3530", 0x58, b"\xd0\x07\x00\x00", 5, False),  # for want of its wake-up
    ],
)
def test_the_fakes_stop_answering_a_careless_poll(chip, address, register, pause_ms, answers):
    main = f"""
import time
from machine import I2C, Pin
i2c = I2C(1, sda=Pin(10), scl=Pin(11))
time.sleep_ms(600)
answered = 0
for _ in range(10):
    time.sleep_ms({pause_ms})
    try:
        i2c.writeto({address}, {register!r})
        i2c.readfrom_into({address}, bytearray(5))
        answered += 1
    except OSError:
        pass
print("answered", answered)
"""
    with Simulator(config=on_a_pico(chip), touch_chip=chip, sources={"main": main}) as simulator:
        simulator.run(800)
        answered = int(simulator.serial.split("answered")[1].split()[0])
    assert answered == 10 if answers else answered <= 2


@pytest.mark.parametrize(
    "main, message",
    [
        ("rst(0); rst(1)", "needs a reset of"),
        ("I2C(1, sda=Pin(10), scl=Pin(11), freq=10**6).writeto(0x1A, b'ab')", "above its 400"),
        ("i2c.writeto(0x1A, b'\\xd0')", "have 2 bytes"),
        ("i2c.writeto(0x1A, b'\\xd0\\1\\1')", "cannot take"),
        ("i2c.writeto(0x1A, b'\\0\\xd0'); i2c.readfrom_into(0x1A, bytearray(1))", "no register"),
    ],
)
def test_the_fakes_refuse_a_drivers_mistakes(main, message):
    opening = "import time\nfrom machine import I2C, Pin\nrst = Pin(13, Pin.OUT, value=1)\n"
    opening += "i2c = I2C(1, sda=Pin(10), scl=Pin(11))\ntime.sleep_ms(300)\n"
    with (
        Simulator(config=on_a_pico("cst328"), sources={"main": opening + main}) as simulator,
        pytest.raises(ChipFault, match=message),
    ):
        simulator.run(400)


@on_each_chip
def test_taps_holds_brushes_and_drags_do_what_they_do_on_a_film(chip):
    player = playing(chip)
    mine = a_mine(player)
    x, y = player.point_of(mine)

    def face_after(down_ms, points=((x, y),)):
        player.stroke(points, down_ms)
        return player.game.faces[mine]

    assert [face_after(ms) for ms in (3, 8, 300, 325)] == [CLOSED] * 4
    assert face_after(200, ((x, y), (x + 13, y), *[(x, y)] * 6)) == CLOSED
    player.simulator.touch.gap(40, player.simulator.now_us + 101_000)
    assert [face_after(ms) for ms in (450, 385, 2000)] == [FLAG, QUESTION, CLOSED]
    for down_ms in (45, 240):
        cell = a_lone_cell(player)
        player.stroke((player.point_of(cell),), down_ms)
        assert player.game.faces[cell] < CLOSED


@on_each_chip
def test_a_chip_that_dies_under_a_finger_digs_nothing_and_is_started_again(chip):
    player = playing(chip)
    simulator, mine = player.simulator, a_mine(player)
    simulator.touch.press(*player.point_of(mine))
    simulator.run(100)
    simulator.touch.dead = "silent"
    player.wait(2000)
    assert player.reads("wires to SDA, SCL and RST") and player.game.faces[mine] == CLOSED
    simulator.touch.dead = None
    player.wait(2500)
    player.press("Resume")
    player.mark(mine)
    assert player.game.faces[mine] == FLAG


@pytest.mark.parametrize("chip", [*CAPACITIVE, "xpt2046"])
def test_a_first_touch_of_5_s_starts_set_up_and_leaves_the_game_as_it_was(chip):
    player = playing(chip)
    player.wait(1500)
    before, point = bytes(player.game.faces), player.point_of(a_mine(player))
    player.start().stroke((point,), 5100, 700)
    assert player.screen == "calibrate" and player.game.faces == before
    player.press("Cancel", "Resume")
    player.stroke((point,), 5100)  # any later one is only a hold
    assert player.screen == "game" and player.game.faces != before


def test_that_reaches_set_up_on_a_sensor_that_is_mounted_the_wrong_way():
    simulator = Simulator("esp32-2432s024c")
    simulator.touch.turned = not simulator.touch.turned
    player = Player(simulator).start()
    player.stroke(((30, 30),), 5100, 700)  # which the firmware takes for one of its controls
    player.calibrate()
    player.mark(cell_at(1, 2))
    assert player.game.faces[cell_at(1, 2)] == FLAG


@pytest.mark.parametrize("board", ["esp32s3-es3c28p", "esp32-3248s035c"])
def test_set_up_cures_the_colours_and_a_sensor_that_is_mounted_another_way(board):
    player = started(board=board)
    inverted = player.settings.invert
    player.press("Pause", "Settings", "Set up screen")
    player.stroke(((player.canvas.width / 2, player.canvas.height / 2),), 3200, 300)
    assert player.settings.invert != inverted
    player.simulator.touch.turned = True
    player.calibrate()
    player.wait(1500)
    player.start().mark(cell_at(1, 2))
    assert player.game.faces[cell_at(1, 2)] == FLAG


def test_a_stale_report_from_before_a_soft_reset_does_not_start_set_up():
    player = under_way(on_a_pico("gt911", reset="none"), board="pico-ili9341")
    player.simulator.ctrl_c()
    player.simulator.touch.tap(50, 50)
    player.simulator.run(200)
    player.simulator.soft_reset()
    player.wait(BOOT_MS)
    assert player.screen == "game"


@pytest.mark.parametrize("chip", ["xpt2046", "ft6x36", "cst816", "cst328", "gt911"])
def test_only_the_boards_own_driver_is_loaded(chip):
    loads = Counter()
    names = ("xpt2046", "capacitive", "ft6x36", "cst816", "cst328", "gt911")
    patches = {
        f"minesweeper.hw.{name}": lambda _, name=name: loads.update([name]) for name in names
    }
    started(on_a_pico(chip), "pico-ili9341", patches=patches)
    assert loads == Counter([chip] if chip == "xpt2046" else [chip, "capacitive"])
