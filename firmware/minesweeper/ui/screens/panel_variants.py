"""The ways in which panels sold under one name differ, in the order worth trying them."""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.ports import Settings

# A controller and an orientation (see calibration.py). These are the ones reported on real boards.
_KNOWN = (("st7789", 3), ("ili9341", 1), ("ili9341", 4))
# The first four differ by more than a half turn, so one of them gives text that can be read.
_ORIENTATIONS = (1, 3, 4, 0, 7, 5, 2, 6)


class PanelVariants:
    """Steps the settings through 16 layouts, each in 4 colourings, from what they are now."""

    def __init__(self, settings: "Settings") -> None:
        self._settings = settings
        now = settings["SWAP_XY"] + 2 * settings["MIRROR_X"] + 4 * settings["MIRROR_Y"]
        self._layouts = [(settings["PANEL"], now)]
        every = [(panel, turn) for turn in _ORIENTATIONS for panel in ("ili9341", "st7789")]
        for layout in list(_KNOWN) + every:
            if layout not in self._layouts:
                self._layouts.append(layout)
        self.layout = self.colouring = 0

    def next_layout(self) -> None:
        settings = self._settings
        self.layout = (self.layout + 1) % len(self._layouts)
        settings["PANEL"], orientation = self._layouts[self.layout]
        for bit, key in enumerate(("SWAP_XY", "MIRROR_X", "MIRROR_Y")):
            settings[key] = bool(orientation >> bit & 1)

    def next_colouring(self) -> None:
        """After the last it moves on a layout, so holding here alone reaches every variant."""
        key = "BGR" if self.colouring & 1 else "INVERT"
        self._settings[key] = not self._settings[key]
        self.colouring = (self.colouring + 1) % 4
        if not self.colouring:
            self.next_layout()
