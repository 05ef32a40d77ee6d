"""What a game came to, in figures and in words."""

from minesweeper.core.game import LOST, WON
from minesweeper.core.viper import const
from minesweeper.play.moves import UNCOUNTED
from minesweeper.play.records import row_of_game
from minesweeper.play.words import board_name, rate, seconds

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session

THREE_BV = const("3BV is the fewest closed cells that you must dig to clear the board.")
EFFICIENCY = const("Efficiency is the 3BV solved for each click.")
MISTAKES = const("A mistake is digging a provable mine, or guessing while a cell was safe.")


class Figures:
    """`state` is WON, LOST, or RUNNING for a game that was given up. `solved` is out of 3BV.

    `clicks` is UNCOUNTED for a game from a save that had none. So is `mistakes`, until the judge
    has gone through the game, and for good if some of its moves are missing.
    """

    def __init__(self, *numbers: int) -> None:
        self.state, self.no_guess, self.practice, self.width, self.height = numbers[:5]
        self.mines, self.elapsed_ms, self.three_bv, self.solved, self.clicks = numbers[5:]
        self.mistakes = UNCOUNTED

    def row(self) -> int:
        """Its row of the records, or -1 if it does not count."""
        return row_of_game(self)

    def known_clicks(self) -> int:
        """0 if they were not counted."""
        return 0 if self.clicks == UNCOUNTED else self.clicks

    def title(self) -> str:
        return board_name(self.width, self.height, self.mines)

    def outcome(self) -> str:
        return "Won" if self.state == WON else "Lost" if self.state == LOST else "Given up"

    def badges(self) -> list[str]:
        return ["no guessing"] * self.no_guess + ["practice"] * self.practice

    def lines(self) -> "list[tuple[str, str]]":
        """The name and the value of each figure."""
        return [
            ("Time", seconds(self.elapsed_ms) + " s"),
            ("3BV solved", f"{self.solved} of {self.three_bv}"),
            ("3BV/s", rate(self.solved, self.elapsed_ms)),
            ("Clicks", "-" if self.clicks == UNCOUNTED else str(self.clicks)),
            ("Efficiency", efficiency(self.solved, self.known_clicks())),
            ("Mistakes", "-" if self.mistakes == UNCOUNTED else str(self.mistakes)),
        ]


def numbers_of(session: "Session") -> "tuple[int, ...]":
    """For `Figures`, of the game in play."""
    from minesweeper.core.scoring import three_bv

    game = session.game
    scratch = session.adviser.workspace.borrow_grid()
    total = three_bv(game, False, scratch)
    solved = total - three_bv(game, True, scratch)
    kind = (game.state, game.no_guess, game.practice, game.width, game.height, game.mines)
    return kind + (game.elapsed_ms, total, solved, session.moves.clicks)


def efficiency(solved: int, clicks: int) -> str:
    return f"{(100 * solved + clicks // 2) // clicks}%" if clicks else "-"
