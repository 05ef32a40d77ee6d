"""What a player sees on a fake panel, as a picture with a size."""

import io
import os
from typing import NamedTuple

from minesweeper_sim.chips.glass import HEIGHT, WIDTH
from minesweeper_sim.chips.panel import Panel

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame


class Screenshot(NamedTuple):
    rgb: bytes
    size: tuple[int, int]

    @classmethod
    def of(cls, panel: Panel) -> "Screenshot":
        """At full brightness, and stood on end if the picture is a portrait one."""
        view = getattr(panel, "view", panel.picture)
        return cls(view(), getattr(panel, "view_size", (WIDTH, HEIGHT)))

    def as_surface(self) -> pygame.Surface:
        return pygame.image.frombytes(self.rgb, self.size, "RGB")

    def as_png(self) -> bytes:
        file = io.BytesIO()
        pygame.image.save(self.as_surface(), file, "png")
        return file.getvalue()
