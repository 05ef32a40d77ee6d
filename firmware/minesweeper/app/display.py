"""Keeps the panel and its backlight in line with the settings."""

from minesweeper.core.viper import const
from minesweeper.hw.orientation import HALF_TURN, MIRRORED_X, MIRRORED_Y, PORTRAIT, SWAPPED

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.hw.hardware import Hardware
    from minesweeper.store.settings import Settings

_DIMMED_PERCENT = const(16)


class Display:
    """Takes over a panel that has been reset for the controller that the settings name."""

    def __init__(self, hardware: "Hardware", settings: "Settings") -> None:
        self._hardware = hardware
        self._panel = hardware.panel
        self._settings = settings
        self._controller = settings.panel
        self._panel.start(self._controller)
        self.apply()

    def apply(self) -> None:
        """The panel's width and height may change, and the whole screen must be repainted."""
        settings = self._settings
        if settings.panel != self._controller:
            self._controller = settings.panel
            self._hardware.reset_panel(self._controller)
            self._panel.start(self._controller)
            self._panel.show()
        self.orientation = (
            SWAPPED * settings.swap_xy
            | MIRRORED_X * settings.mirror_x
            | MIRRORED_Y * settings.mirror_y
            | PORTRAIT * settings.portrait
        ) ^ HALF_TURN * settings.turned
        self._panel.orient(self.orientation, settings.bgr, settings.invert)
        if self._panel.shown:
            self.light()

    def show(self) -> None:
        """The panel's memory starts random, so nothing is lit until a screen has been painted."""
        if not self._panel.shown:
            self._panel.show()
        self.light()

    def light(self, dimmed: bool = False) -> None:
        percent = 15 + 17 * self._settings.brightness
        self._hardware.light(_DIMMED_PERCENT + percent // 8 if dimmed else percent)
