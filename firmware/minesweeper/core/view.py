"""What a game tells whoever shows it."""

from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

# Messages. The core has no words: play/words.py has their sentences.
YOU_WON = const(1)
HIT_A_MINE = const(2)


class View:
    """The five calls. A view draws from the game's state; these say what to draw again.

    This base class shows nothing, and serves a game that nobody is watching.
    """

    def show_cells(self, cells: "Sequence[int]", count: int) -> None:
        """The first `count` cells changed. A flood comes in one call, as calls cost 8 us each."""

    def show_timer(self, seconds: int) -> None:
        pass

    def show_counter(self, mines_left: int, flash: bool) -> None:
        pass

    def flash_cell(self, cell: int) -> None:
        pass

    def show_message(self, message: int) -> None:
        pass
