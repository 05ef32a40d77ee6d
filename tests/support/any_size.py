"""The firmware on a panel of another size, whose pixels go to memory in place of the fake chip."""

from PIL import Image

from minesweeper_sim.chips.glass import to_rgb888


def panel_of(width, height):
    """Patches for a Simulator. The fake film stretches to fit, as `Player.on_glass` expects."""

    def patch(module):
        class Panel(module.Panel):
            def __init__(self, *wiring):
                super().__init__(*wiring)
                self.width, self.height = width, height
                self.pixels = bytearray(2 * width * height)
                self.send = lambda strip, size, _: self._data.extend(strip[:size])

            def begin(self, x, y, across, down):
                assert 0 <= x < x + across <= width and 0 <= y < y + down <= height
                self._window, self._data = (x, y, across, down), bytearray()

            def end(self):
                x, y, across, down = self._window
                for row in range(down):
                    at = 2 * (width * (y + row) + x)
                    line = self._data[2 * across * row : 2 * across * (row + 1)]
                    self.pixels[at : at + 2 * across] = line

            def show(self):
                self.shown = True

        module.Panel = Panel

    return {"minesweeper.hw.panel": patch}


def picture_of(player):
    panel = player.shell.hardware.panel
    pixels = to_rgb888(panel.pixels, False, False)
    return Image.frombytes("RGB", (panel.width, panel.height), pixels)
