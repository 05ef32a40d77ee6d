"""The game's own screen. Its many parts are in ui/board/."""

from minesweeper.core.viper import const
from minesweeper.ui.board.screen import BoardScreen

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.ui.screen import Parts


def make(parts: "Parts", _: object) -> BoardScreen:
    storage = parts.storage
    return BoardScreen(
        parts.stage,
        parts.session,
        storage.settings,
        storage.place,
        storage.notices,
        parts.play_tune,
    )
