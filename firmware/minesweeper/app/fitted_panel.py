"""On a new board, does for the owner what set-up would, if the panel is not the profile's."""

from minesweeper.core.viper import const
from minesweeper.hw.panel_id import is_st7789

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from minesweeper.hw.hardware import Hardware
    from minesweeper.store.settings import Settings

_USUAL_ILI9341 = {"PANEL": "ili9341", "SWAP_XY": True, "MIRROR_X": False, "MIRROR_Y": False}


def suit_fitted_panel(hardware: "Hardware", config: "dict[str, Any]", settings: "Settings") -> None:
    """Whatever the owner has chosen, in config.txt or on the device, stays as it is."""
    written = config.get("written", ())
    for key, usual in _USUAL_ILI9341.items():
        if key in written or not config[key] == getattr(settings, key.lower()) == usual:
            return
    if is_st7789(hardware):
        print("# The panel says that it is an ST7789, so it is driven as one.")
        settings.panel = "st7789"
        settings.mirror_x = True
        if "BGR" not in written:
            settings.bgr = False
        hardware.reset_panel(settings.panel)
