"""The drivers on the strict fake chips, which raise at any breach of a datasheet."""

import pytest

from minesweeper.core.cells import CLOSED, FLAG
from minesweeper.core.game import LOST, WON
from minesweeper_host.profiles import load_profile, profile_names
from minesweeper_sim.chips.glass import to_rgb888
from minesweeper_sim.chips.touch import FLOATING, ONES, ZEROS
from minesweeper_sim.player import BOOT_MS, Player
from minesweeper_sim.simulator import Simulator
from minesweeper_tools.bench import counts
from support.play import a_lone_cell, a_mine, area, started, under_way
from support.repaint import fresh_repaint

SHARED_ESP32_BUS = "TOUCH_SPI=1 TOUCH_SCK=14 TOUCH_MOSI=13 TOUCH_MISO=12"
# Between them these have every chip, panel and kind of bus.
EACH_KIND = [
    *("esp32-cyd", "esp32-ili9341", "pico-ili9341", "pico-restouch", "pico2-ili9341"),
    *("esp32-3248s035r", "esp32s3-es3c28p", "rp2350-waveshare-28"),
]


def win_then_lose(player):
    player.dig_centre()
    player.mark(a_mine(player))
    player.dig_safe_cells()
    assert player.game.state == WON
    player.press("New game")
    player.dig_centre()
    player.wait(300)  # for the save that a first dig brings
    player.dig(a_mine(player))
    assert player.game.state == LOST
    player.wait(1000)
    panel = player.simulator.panel
    assert not panel.mistuned
    if panel.width == 320:
        return area(panel.picture(), 0, 0, 240, 240)
    assert panel.picture() == to_rgb888(fresh_repaint(player.canvas), False, False)
    return None


@pytest.fixture(scope="module")
def usual_picture():
    return win_then_lose(started())


@pytest.mark.parametrize(
    "board, version",
    [(name, (1, 25, 0)) for name in profile_names()] + [(name, (1, 23, 0)) for name in EACH_KIND],
)
def test_each_profile_plays_through_its_own_wiring(board, version, usual_picture):
    expected = None if load_profile(board)["PANEL"] == "st7796" else usual_picture
    assert win_then_lose(started(board=board, version=version)) == expected


@pytest.mark.parametrize(
    "board, config",
    [
        ("esp32-ili9341", SHARED_ESP32_BUS),
        ("esp32-ili9341", SHARED_ESP32_BUS + " PANEL=st7789"),
        ("pico-ili9341", "TOUCH_SPI=0 TOUCH_SCK=18 TOUCH_MOSI=19 TOUCH_MISO=16"),
        ("pico-ili9341", "TOUCH_IRQ=none PANEL_RST=none PANEL_LED=none PANEL_MISO=none"),
        ("pico-ili9341", "PANEL_TE=15 SPEAKER=2"),
        ("pico-restouch", "PANEL_MODE=0"),
        ("pico-ili9341", "TOUCH_SPI=soft TOUCH_SCK=3 TOUCH_MOSI=1 TOUCH_MISO=2 TOUCH_CS=0"),
        ("esp32-cyd", "TOUCH_SPI=soft TOUCH_CLOCK=2MHz"),
    ],
)
def test_other_wirings_play(board, config, usual_picture):
    player = started(config, board)
    assert "config.txt" not in player.simulator.serial
    assert win_then_lose(player) == usual_picture


@pytest.mark.parametrize(
    "board, version, hertz",
    [
        ("pico-ili9341", (1, 25, 0), 24_000_000),
        ("pico-ili9341", (1, 23, 0), 24_000_000),
        ("pico-restouch", (1, 25, 0), 62_500_000),
        ("pico-restouch", (1, 23, 0), 62_500_000),
        ("esp32-cyd", (1, 25, 0), 40_000_000),
        ("esp32-ili9341", (1, 25, 0), 26_666_666),
    ],
)
def test_the_panel_gets_the_clock_that_its_profile_asks_for(board, version, hertz):
    serial = started("DEBUG=1", board, version=version).simulator.serial
    assert f"# the panel's real clock is {hertz} Hz" in serial


def test_large_repaints_wait_for_the_tearing_signal_and_small_ones_do_not(monkeypatch):
    player = under_way("PANEL_TE=15", board="pico-ili9341")
    panel = player.simulator.panel
    levels = []
    start_writing = panel._start_writing

    def note_level(command):
        levels.append(panel.tearing_level())
        start_writing(command)

    monkeypatch.setattr(panel, "_start_writing", note_level)
    player.press("Pause")
    levels.clear()
    for _ in range(10):
        player.canvas.damage(0, 0, 320, 240)
        player.wait(103)
    assert levels == [1] * 10
    for _ in range(10):
        player.canvas.damage(0, 0, 24, 24)
        player.wait(103)
    assert 0 in levels


def test_a_loose_tearing_wire_does_not_hang_the_game(monkeypatch):
    player = under_way("PANEL_TE=15", board="pico-ili9341")
    monkeypatch.setattr(player.simulator.panel, "tearing_level", lambda: 0)
    player.press("Pause", "Resume")
    assert player.screen == "game"


@pytest.mark.parametrize("dead", [ZEROS, ONES, FLOATING])
@pytest.mark.parametrize("board", ["pico-restouch", "esp32-cyd"])
def test_a_missing_touch_chip_is_reported_and_never_presses(board, dead):
    simulator = Simulator(board, config="DEBUG=1")
    simulator.touch.dead = dead
    simulator.power_on()
    simulator.run(20_000)
    player = Player(simulator)
    assert b"No touch chip found" in player.texts() and simulator.panel.showing
    assert simulator.serial.count("# The touch chip does not answer") == 1
    assert "target" not in simulator.serial and not player.shell.stage.gestures.down
    simulator.touch.dead = None
    player.wait(2000)
    player.calibrate()
    assert player.screen == "game"


@pytest.mark.parametrize("dead", [ZEROS, ONES, FLOATING])
@pytest.mark.parametrize("after_ms", [100, 100.3, 100.6, 100.9])  # in a burst, or between two
def test_a_chip_that_dies_under_a_finger_digs_nothing(dead, after_ms):
    player = under_way()
    simulator, mine = player.simulator, a_mine(player)
    simulator.touch.press(*player.point_of(mine))
    simulator.run(after_ms)
    simulator.touch.dead = dead
    simulator.touch.release()
    player.wait(3000)
    assert player.screen == "no_touch" and player.game.faces[mine] == CLOSED
    simulator.touch.dead = None
    player.wait(3000)
    assert b"Paused" in player.texts()


def test_noise_that_reads_as_faint_pressure_neither_holds_a_stroke_nor_stops_saving(monkeypatch):
    monkeypatch.setattr("minesweeper_sim.chips.touch._UNTOUCHED", (0, 4095, 0, 200, 4095, 0, 0, 0))
    player = under_way()
    player.wait(3000)
    assert player.game.opened and "/saves/game" in player.simulator.flash.files


def test_a_loose_pen_wire_is_noticed_and_worked_around():
    player = under_way()
    player.wait(1500)
    player.simulator.touch.irq_wired = False
    mine = a_mine(player)
    player.stroke((player.point_of(mine),), 1500, 1200)
    cell = a_lone_cell(player)
    player.dig(cell)
    assert player.game.faces[mine] == FLAG and player.game.faces[cell] < CLOSED


def test_a_loose_pen_wire_never_turns_a_hold_into_a_dig():
    for late_ms in range(0, 1000, 90):
        player = under_way()
        player.simulator.touch.irq_wired = False
        player.wait(late_ms)
        mine = a_mine(player)
        player.stroke((player.point_of(mine),), 450)
        assert player.game.faces[mine] in (CLOSED, FLAG)


@pytest.mark.parametrize("board", ["pico-restouch", "esp32-cyd"])
def test_ctrl_c_at_any_moment_reaches_the_repl_with_the_hardware_quiet(board):
    simulator = under_way(board=board).simulator
    for moment_ms in range(3, 420, 13):  # through start-up and its first repaint
        simulator.power_on()
        simulator.run(moment_ms)
        simulator.ctrl_c()
        assert isinstance(simulator.error, KeyboardInterrupt)
        assert not simulator.board.dma_channels
        simulator.soft_reset()
        simulator.run(BOOT_MS)
        assert Player(simulator).screen == "game"


def test_an_error_in_the_middle_of_a_repaint_is_shown_and_printed():
    player = started()
    panel = player.shell.hardware.panel
    send, strips = panel.send, iter(range(10, -1, -1))

    def failing_send(*strip):
        if next(strips, None) == 0:
            raise ValueError("planted")
        send(*strip)

    panel.send = failing_send
    player.canvas.damage(0, 0, panel.width, panel.height)
    player.simulator.run(1000)
    assert not player.simulator.running and "# ValueError: planted" in player.simulator.serial
    assert b"ValueError: planted" in player.texts()
    assert player.simulator.panel.showing and not player.simulator.board.dma_channels


@pytest.mark.parametrize(
    "stamp, version, message",
    [
        (b"esp32 xtensawin 6.3", (1, 25, 0), "built for an ESP32, and this is an RP2040"),
        (b"rp2040 armv6m 6.2", (1, 25, 0), "built for another version of MicroPython"),
        (b"rp2040 armv6m 6.3", (1, 22, 2), "needs MicroPython 1.23 or later"),
        (b"", (1, 25, 0), "files are missing"),
    ],
)
def test_files_for_another_board_give_a_plain_message(stamp, version, message):
    with Simulator(version=version) as simulator:
        simulator.flash.put("/minesweeper/build.txt", stamp)
        simulator.run(100)
        assert message in simulator.serial and "Traceback" not in simulator.serial


@pytest.mark.parametrize("board", EACH_KIND)
def test_only_what_changed_is_sent(board):
    sent = counts.traffic(board)
    assert 1 < sent["cell_bytes_over_pixels"] <= 1.05
    assert sent["idle_bytes"] == 0
    most = 133 if load_profile(board)["PANEL"] == "st7796" else 65  # two a strip, and the window
    assert sent["frame_transactions"] <= most
    assert sent["cell_transactions"] <= 2 * 7  # the cell, and afterwards its dot on the map


@pytest.mark.parametrize("board", ["esp32-cyd", "pico-restouch"])  # one of each architecture
def test_the_files_fit_in_256_kb(board):
    assert counts.flash_bytes(board)["flash_bytes"] <= 256 * 1024
