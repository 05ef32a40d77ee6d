"""A fake panel's glass on the desktop: it opens the window, draws, and finds the pointer."""

import os

from minesweeper_host.errors import UserError
from minesweeper_sim.chips.panel import Panel
from minesweeper_sim.screenshot import Screenshot

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

_LARGEST_DEFAULT_SCALE = 3
_GAMMA = 2.2
_ADVICE = "play in the terminal with --terminal"


def start_display() -> None:
    """Raises UserError if no window can be opened."""
    # Or the click that brings the window to the front would be dropped.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(f"cannot open a window ({error}); {_ADVICE}") from error
    # With no display, SDL quietly falls back to a driver that shows nothing.
    unseen = pygame.display.get_driver() in ("dummy", "offscreen", "evdev")
    if unseen and not os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise UserError(f"there is no display to open a window on; {_ADVICE}")


def has_display() -> bool:
    try:
        start_display()
    except UserError:
        return False
    return True


class Glass:
    """`size` is that of the glass, which is landscape. The window stands a portrait game on end."""

    def __init__(self, panel: Panel, scale: int | None, title: str) -> None:
        self._panel = panel
        self._scale = scale
        self._drawn: object = None
        start_display()
        pygame.display.set_caption(title)
        self._shape_window(Screenshot.of(panel).size)
        self.size = (max(self._view_size), min(self._view_size))

    def notice(self, event: pygame.Event) -> None:
        if event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._drawn = None

    def draw(self) -> None:
        panel = self._panel
        state = (panel.bytes, panel.showing, panel.brightness, self._area())
        if state == self._drawn:
            return
        self._drawn = state
        shot = Screenshot.of(panel)
        if shot.size != self._view_size and panel.showing:  # a dark panel keeps its shape
            self._shape_window(shot.size)
        picture, area = pygame.image.frombytes(shot.rgb, shot.size, "RGB"), self._area()
        level = round(255 * panel.brightness ** (1 / _GAMMA))  # duty is light, not a pixel value
        if level < 255:
            picture.fill((level, level, level), special_flags=pygame.BLEND_RGB_MULT)
        surface = _surface()
        surface.fill("black")
        surface.blit(pygame.transform.scale(picture, area.size), area)
        pygame.display.flip()

    def is_under(self, pointer: tuple[int, int]) -> bool:
        return self._area().collidepoint(pointer)

    def pixel_under(self, pointer: tuple[int, int]) -> tuple[int, int]:
        """A drag that leaves the glass runs along its edge."""
        area, (width, height) = self._area(), self._view_size
        x = min(max((pointer[0] - area.left) * width // area.width, 0), width - 1)
        y = min(max((pointer[1] - area.top) * height // area.height, 0), height - 1)
        return (y, width - 1 - x) if height > width else (x, y)

    def _shape_window(self, view_size: tuple[int, int]) -> None:
        self._view_size = width, height = view_size
        try:
            across, down = pygame.display.get_desktop_sizes()[0]
            fitting = int(0.85 * min(across / width, down / height))
            scale = self._scale or max(1, min(fitting, _LARGEST_DEFAULT_SCALE))
            pygame.display.set_mode((width * scale, height * scale), pygame.RESIZABLE)
        except pygame.error as error:
            raise UserError(f"cannot open a window ({error}); {_ADVICE}") from error

    def _area(self) -> pygame.Rect:
        """Centred in the window, at a whole scale so that pixels stay crisp."""
        window, (width, height) = _surface().get_rect(), self._view_size
        scale = min(window.width / width, window.height / height)
        scale = int(scale) or scale
        area = pygame.Rect(0, 0, max(1, width * scale), max(1, height * scale))
        area.center = window.center
        return area


def _surface() -> pygame.Surface:
    surface = pygame.display.get_surface()
    assert surface is not None
    return surface
