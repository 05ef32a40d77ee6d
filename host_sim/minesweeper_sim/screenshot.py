"""What a player sees on a fake panel, as a picture with a size."""

import io
import os
from typing import NamedTuple

from minesweeper_sim.chips.panel import Panel


class Screenshot(NamedTuple):
    rgb: bytes
    size: tuple[int, int]

    @classmethod
    def of(cls, panel: Panel) -> "Screenshot":
        """At full brightness, and stood on end if the picture is a portrait one."""
        return cls(panel.view(), panel.view_size)

    def as_png(self) -> bytes:
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        import pygame  # only now, since it is slow to load

        file = io.BytesIO()
        pygame.image.save(pygame.image.frombytes(self.rgb, self.size, "RGB"), file, "png")
        return file.getvalue()
