"""The window of `minesweeper emulate`, on SDL's dummy display."""

import pygame
import pytest

from minesweeper_tools.emulator import EmulatedPico
from minesweeper_tools.emulator.touch_window import TouchWindow


@pytest.fixture
def pico():
    return EmulatedPico("pico-ili9341", flash=b"")  # switched off: only its film and clock matter


@pytest.fixture
def window(pico, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    window = TouchWindow(pico, "test")
    pygame.display.set_mode((640, 480))
    yield window
    window.close()


@pytest.mark.parametrize(
    ("button", "down_ms", "up_ms"), [(pygame.BUTTON_LEFT, 60, 100), (pygame.BUTTON_RIGHT, 850, 999)]
)
def test_an_instant_click_lasts_in_the_boards_own_time(pico, window, button, down_ms, up_ms):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        pygame.event.post(pygame.Event(kind, button=button, pos=(200, 100)))
    window.update()
    pico.run(down_ms)
    assert pico.touch.contact()[:2] == (100, 50)
    pico.run(up_ms - down_ms)
    assert pico.touch.contact() is None


def test_it_can_be_closed(window):
    window.update()
    assert window.is_open
    pygame.event.post(pygame.Event(pygame.QUIT))
    window.update()
    assert not window.is_open
