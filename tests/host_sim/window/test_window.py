import os
import subprocess
import sys

import pygame
import pytest
from PIL import Image

from minesweeper_host.errors import UserError
from minesweeper_sim.simulator import Simulator
from minesweeper_sim.window import window
from minesweeper_sim.window.sound import square_wave

# Paints the screen red, then prints each stroke: its length in ms, and its first and last place.
FIRMWARE = """
import time
from machine import PWM, SPI, Pin
for gpio in 4, 16, 17:
    Pin(gpio, Pin.OUT, value=1)
spi, dc, cs = SPI(1, 40_000_000), Pin(2, Pin.OUT), Pin(15, Pin.OUT)
landscape = (0x36, b"\\x28"), (0x2A, b"\\0\\0\\1\\x3f"), (0x2B, b"\\0\\0\\0\\xef")
red = (0x3A, b"U"), (0x2C, b"\\xf8\\0" * 76800), (0x29, b"")
for command, data in (1, b""), (0x11, b""), *landscape, *red:
    time.sleep_ms(120 if command < 0x2A else 5)
    dc(0)
    spi.write(bytes([command]))
    dc(1)
    data and spi.write(data)
light, speaker = PWM(Pin(21), duty_u16=65535), PWM(Pin(26), duty_u16=0)
print("ready")
touch, select, stroke = SPI(2, 10**6, sck=25, mosi=32, miso=39), Pin(33, Pin.OUT), []
while True:
    time.sleep_us(4940)
    reply = bytearray(7)
    touch.write_readinto(b"\\xb0\\0\\x90\\0\\xd0\\0\\0", reply)
    z, x, y = (reply[at] << 5 | reply[at + 1] >> 3 for at in (1, 3, 5))
    if z:
        stroke.append((round((x - 200) * 319 / 3500), round((y - 240) * 239 / 3610)))
    elif stroke:
        print((5 * len(stroke), stroke[0], stroke[-1]))
        stroke = []
"""


@pytest.fixture
def simulator(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    yield Simulator("esp32-cyd", sources={"main": FIRMWARE})
    pygame.quit()


@pytest.fixture
def view(simulator):
    simulator.power_on()
    view = window.Window(simulator, 2, "test")
    view.step(700)
    return view


def post(kind, **details):
    pygame.event.post(pygame.Event(kind, details))


def click(position, button=pygame.BUTTON_LEFT):
    post(pygame.MOUSEBUTTONDOWN, pos=position, button=button)
    post(pygame.MOUSEBUTTONUP, pos=position, button=button)


def strokes(simulator):
    return [eval(line) for line in simulator.serial.splitlines()[1:]]


def colour_at(position):
    return pygame.display.get_surface().get_at(position)[:3]


def test_instant_clicks_become_separate_contacts(simulator, view):
    for x in (0, 301, 639):
        click((x, 479))
    view.step(500)
    assert [stroke[1] for stroke in strokes(simulator)] == [(0, 239), (150, 239), (319, 239)]
    assert all(50 <= stroke[0] <= 80 for stroke in strokes(simulator))


def test_a_right_click_outlasts_the_hold_time(simulator, view):
    click((20, 20), pygame.BUTTON_RIGHT)
    click((40, 40))
    view.step(1000)
    hold, tap = strokes(simulator)
    assert 400 < hold[0] < 500 and (hold[1], tap[1]) == ((10, 10), (20, 20))


def test_a_drag_follows_the_mouse_to_the_edge(simulator, view):
    post(pygame.MOUSEBUTTONDOWN, pos=(100, 100), button=1)
    post(pygame.MOUSEMOTION, pos=(200, 100))
    view.step(300)
    post(pygame.MOUSEMOTION, pos=(900, -5))
    post(pygame.MOUSEBUTTONUP, pos=(900, -5), button=1)
    post(pygame.MOUSEMOTION, pos=(5, 5))
    view.step(100)
    assert strokes(simulator) == [(pytest.approx(320, abs=10), (50, 50), (319, 0))]


def test_a_resized_window_keeps_a_whole_scale(simulator, view):
    pygame.display.set_mode((1000, 800))
    click((10, 400))  # in the border
    click((23, 43))
    view.step(200)
    assert [colour_at((x, 40)) for x in (19, 20)] == [(0, 0, 0), (255, 0, 0)]
    assert [stroke[1] for stroke in strokes(simulator)] == [(1, 1)]


def test_the_backlight_dims_the_picture(simulator, view):
    simulator.modules["__main__"].light.duty_u16(14_263)  # 0.5 ** 2.2
    view.step(10)
    assert colour_at((9, 9)) == pytest.approx((128, 0, 0), abs=1)


def test_the_speaker_sounds(simulator, view):
    for duty in (4000, 0):
        simulator.modules["__main__"].speaker.init(freq=440, duty_u16=duty)
        view.step(10)
        assert pygame.mixer.get_busy() == bool(duty)
    assert len(square_wave(441)) == 2 * 20 * 100


def test_screenshots_never_overwrite(view, tmp_path):
    (tmp_path / "minesweeper-001.png").write_text("mine")
    post(pygame.KEYDOWN, key=pygame.K_s)
    post(pygame.KEYDOWN, key=pygame.K_F12)
    view.step(10)
    assert (tmp_path / "minesweeper-001.png").read_text() == "mine"
    assert len(list(tmp_path.iterdir())) == 3


def test_p_cycles_the_power(simulator, view):
    post(pygame.KEYDOWN, key=pygame.K_p)
    view.step(10)
    assert colour_at((9, 9)) == (0, 0, 0)
    view.step(700)
    assert (simulator.serial, colour_at((9, 9))) == ("ready\nready\n", (255, 0, 0))


@pytest.mark.parametrize("key", [pygame.K_ESCAPE, pygame.K_q, None])
def test_quitting_plays_the_last_click_and_leaves_time_to_save(simulator, key):
    heard = []

    def on_serial(text):
        heard.append(text)
        if text == "ready\n":
            click((8, 8))
            post(pygame.KEYDOWN, key=key) if key else post(pygame.QUIT)

    simulator.power_on()
    simulator.run(700)
    window.run(simulator, scale=1, on_serial=on_serial)
    assert [stroke[1] for stroke in strokes(simulator)] == [(8, 8)]
    assert "".join(heard) == simulator.serial
    assert simulator.now_us > 2_700_000


def test_the_screenshot_option_needs_no_display(simulator, monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_VIDEODRIVER", "none")
    window.run(simulator, screenshot="first.png")
    with Image.open(tmp_path / "first.png") as image:
        assert image.getcolors() == [(76800, (255, 0, 0))]
    with pytest.raises(UserError, match="cannot write"):
        window.run(simulator, screenshot="no/folder.png")
    with pytest.raises(UserError, match="--terminal"):
        window.run(simulator)


def test_a_dark_screen_is_not_saved(tmp_path):
    with pytest.raises(UserError, match="ZeroDivisionError"):
        window.run(Simulator(sources={"main": "1 / 0"}), screenshot=tmp_path / "first.png")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_sdl_s_invisible_fallback_counts_as_no_display():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    script = "from minesweeper_sim.window import window\nwindow.run(window.Simulator())"
    result = subprocess.run(
        [sys.executable, "-c", script],
        env={name: value for name, value in os.environ.items() if name not in hidden},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert "--terminal" in result.stderr.splitlines()[-1]
