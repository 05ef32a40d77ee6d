"""What a session tells whoever shows it, and the one thing that it asks."""

from minesweeper.core.view import View
from minesweeper.core.viper import const

# Messages, after those of core/view.py. play/words.py has their sentences.
NO_MESSAGE = const(0)
NEW_BOARD = const(3)
RESUMED = const(4)
TAKEN_BACK = const(5)
RETRIED = const(6)
SEARCHING = const(7)
SEARCH_FAILED = const(8)
SEARCH_CANCELLED = const(9)
THINKING = const(10)
ADVICE = const(11)  # comes again for each step: see `adviser.steps`
SCORE = const(12)
ODDS = const(13)  # what the figures mean, or that they are estimates
PLAYING_ON = const(14)
PLAYING_ON_EARLIER = const(15)
QUESTIONED = const(16)  # why a tap on a question mark did nothing


class SessionView(View):
    """The game's five calls, and these. Each message replaces the last, and any advice too."""

    def show_game(self) -> None:
        """The game was replaced or rewound: draw everything, with `session.focus` in sight."""

    def show_odds(self) -> None:
        """The adviser has other odds, or none any more: draw the closed cells again."""

    def shows(self, cell: int) -> bool:
        """Whether a cell is in sight. A hint prefers one that is."""
        return True
