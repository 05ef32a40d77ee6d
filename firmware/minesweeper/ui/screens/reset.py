"""Asks before the settings, the records and the history are erased."""

from minesweeper.core.viper import const
from minesweeper.ui.confirm import Confirm

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.screen import Parts


def make(parts: "Parts", _: None) -> Confirm:
    def reset() -> None:
        parts.storage.reset()
        parts.apply_settings()

    cost = "Settings, records and history will be erased.\nThe game and the screen set-up stay."
    return Confirm(parts.stage, "Reset?", cost, ("Keep them", "Erase"), reset, "settings")
