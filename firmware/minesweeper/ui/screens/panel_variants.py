"""The ways in which panels sold under one name differ, in the order worth trying them."""

from minesweeper.core.viper import const
from minesweeper.hw.orientation import MIRRORED_X, MIRRORED_Y, SWAPPED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.store.settings import Settings

# A controller and an orientation (see hw/orientation.py). Owners have reported these.
_KNOWN = (("st7789", 3), ("ili9341", 1), ("ili9341", 4))
# The first four differ by more than a half turn, so one of them gives text that can be read.
_ORIENTATIONS = (1, 3, 4, 0, 7, 5, 2, 6)


class PanelVariants:
    """Steps the settings through the layouts, each in 4 colourings, from what they are now."""

    def __init__(self, settings: "Settings") -> None:
        self._settings = settings
        now = SWAPPED * settings.swap_xy | MIRRORED_X * settings.mirror_x
        now |= MIRRORED_Y * settings.mirror_y
        self._layouts = [(settings.panel, now)]
        # Only controllers of one size can be mistaken for each other.
        panels = ("st7796",) if settings.panel == "st7796" else ("ili9341", "st7789")
        every = [(panel, turn) for turn in _ORIENTATIONS for panel in panels]
        for layout in list(_KNOWN) + every:
            if layout[0] in panels and layout not in self._layouts:
                self._layouts.append(layout)
        self.count = len(self._layouts)
        self.layout = self.colouring = 0

    def next_layout(self) -> None:
        settings = self._settings
        self.layout = (self.layout + 1) % self.count
        settings.panel, orientation = self._layouts[self.layout]
        settings.swap_xy = bool(orientation & SWAPPED)
        settings.mirror_x = bool(orientation & MIRRORED_X)
        settings.mirror_y = bool(orientation & MIRRORED_Y)

    def next_colouring(self) -> None:
        """After the last it moves on a layout, so holding here alone reaches every variant."""
        if self.colouring & 1:
            self._settings.bgr = not self._settings.bgr
        else:
            self._settings.invert = not self._settings.invert
        self.colouring = (self.colouring + 1) % 4
        if not self.colouring:
            self.next_layout()
