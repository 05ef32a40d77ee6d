"""Keeps the panel and its backlight in line with the settings."""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.hw.board import Board
    from minesweeper.store.settings import Settings

_HALF_TURN = const(6)
_DIMMED_PERCENT = const(16)


class Display:
    """Takes over a panel that has been reset for the controller that the settings name."""

    def __init__(self, hardware: "Board", settings: "Settings") -> None:
        self._hardware = hardware
        self._panel = hardware.panel
        self._settings = settings
        self._controller = settings["PANEL"]
        self._panel.start(self._controller)
        self._shown = False
        self.orientation = 0

    def apply(self) -> None:
        """The whole screen must be repainted afterwards."""
        settings = self._settings
        if settings["PANEL"] != self._controller:
            self._controller = settings["PANEL"]
            self._hardware.reset_panel(self._controller)
            self._panel.start(self._controller)
            self._panel.show()
        bits = settings["SWAP_XY"] + 2 * settings["MIRROR_X"] + 4 * settings["MIRROR_Y"]
        self.orientation = bits = bits ^ _HALF_TURN * settings["TURNED"]
        self._panel.orient(bits & 1, bits >> 1 & 1, bits >> 2, settings["BGR"], settings["INVERT"])
        if self._shown:
            self.light()

    def show(self) -> None:
        """The panel's memory starts random, so nothing is lit until a screen has been painted."""
        if not self._shown:
            self._shown = True
            self._panel.show()
        self.light()

    def light(self, dimmed: bool = False) -> None:
        percent = 15 + 17 * self._settings["BRIGHTNESS"]
        self._hardware.light(_DIMMED_PERCENT + percent // 8 if dimmed else percent)

    def sleep(self) -> None:
        self._hardware.light(0)
        self._panel.sleep()

    def wake(self) -> None:
        self._panel.wake()
        self.light()
