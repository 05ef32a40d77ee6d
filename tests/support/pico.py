"""For tests on the emulated Pico."""

import pytest

from minesweeper_tools import stock_image

needs_pico = pytest.mark.skipif(
    not stock_image.path().is_file(),
    reason="the Pico's MicroPython image is absent: set MICROPYTHON_UF2, "
    "or run `minesweeper emulate --board pico-ili9341 --download` once",
)
