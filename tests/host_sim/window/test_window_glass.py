"""The window takes its shape from what the panel shows."""

import io
from types import SimpleNamespace

import pygame
import pytest
from PIL import Image

from minesweeper_sim.screenshot import Screenshot
from minesweeper_sim.window.glass import Glass

RED = (255, 0, 0)


@pytest.fixture
def panel(monkeypatch):
    """A 480x320 one, with a red pixel in the last corner of whatever shape it shows."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    rgb = bytes(RED).rjust(3 * 480 * 320, b"\0")
    panel = SimpleNamespace(bytes=0, showing=True, brightness=1.0, view_size=(480, 320))
    panel.view = lambda: rgb
    yield panel
    pygame.quit()


@pytest.mark.parametrize(("shape", "on_glass"), [((480, 320), (479, 319)), ((320, 480), (479, 0))])
def test_the_window_and_the_pointer_follow_the_picture(panel, shape, on_glass):
    glass = Glass(panel, 2, "test")
    panel.view_size = shape
    glass.draw()
    window = pygame.display.get_surface()
    corner = (2 * shape[0] - 1, 2 * shape[1] - 1)
    assert window.get_size() == (2 * shape[0], 2 * shape[1]) and window.get_at(corner)[:3] == RED
    assert glass.size == (480, 320) and glass.pixel_under(corner) == on_glass


def test_so_does_a_screenshot(panel):
    with Image.open(io.BytesIO(Screenshot.of(panel).as_png())) as picture:
        assert picture.size == (480, 320) and picture.getpixel((479, 319)) == RED
