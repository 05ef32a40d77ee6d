"""What the terminal and the browser do around the rules: dealing, hints, and the end of a game.

The browser runs this file, so it keeps to the MicroPython subset.
"""

from minesweeper.core.game import DIG, LOST, READY, REVEAL, RUNNING, WON, Game
from minesweeper.core.levels import LEVEL_NAMES, level_of
from minesweeper.core.scoring import three_bv
from minesweeper.core.view import View
from minesweeper.formats import gameid
from minesweeper.formats.gameid import game_id
from minesweeper.formats.movefile import MoveLog
from minesweeper.solver import dealer, hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.core.pcg32 import Pcg32

# Phases. STUCK means that no board was found within the budget, and the player must choose.
PLAYING = "playing"
DEALING = "dealing"
STUCK = "stuck"

# Highlights.
SAFE = "safe"
DANGER = "danger"
PROOF = "proof"


class SessionView(View):
    """A view that a session drives. `flash_cell` must bring the cell into sight."""

    def show_board(self, width: int, height: int) -> None:
        """Any cell may have changed, and so may the size."""


class Session:
    """One player's run of games. Front ends read `game`, and change it only through here."""

    def __init__(self, view: SessionView, generator: "Pcg32") -> None:
        self.game = Game(generator)
        self.game.view = self._view = view
        self.wants_no_guess = False
        self.phase = PLAYING
        self.highlights: dict[int, str] = {}
        self._dealer = dealer.NoGuessDealer(self.game)
        self._first_dig = (0, 0)
        self._owes_result = False
        self._log: MoveLog | None = None

    def record(self, write: "Callable[[str], object]") -> None:
        """From now on, call `write` with each line of a move file."""
        self._log = MoveLog(self.game, write)
        self.game.on_move = self._log.moved

    def new(self, width: int, height: int, mines: int, no_guess: bool) -> None:
        self.game.new(width, height, mines)
        self.wants_no_guess = no_guess
        self.begin("Dig anywhere: the first dig is always safe.")

    def restart(self) -> None:
        self.new(self.game.width, self.game.height, self.game.mines, self.wants_no_guess)

    def load(self, board: gameid.Board) -> None:
        gameid.start(self.game, board)
        self.begin("" if board.start else "This board has no start cell: any dig may hit a mine.")

    def take_back(self) -> None:
        if self.game.state == LOST:
            self.game.take_back()
            self.begin("The last move is taken back. This is now a practice game.")

    def retry(self) -> None:
        game = self.game
        if game.state in (WON, LOST):
            if game.is_mine(game.start):  # only a board without a start cell can begin so
                game.take_back()
            else:
                game.retry()
            self.begin("The same board again, as a practice game.")

    def begin(self, message: str) -> None:
        """Show a game that has been replaced or rewound."""
        self.phase = PLAYING
        if self._log:
            self._log.restart()
        self._view.show_board(self.game.width, self.game.height)
        self._settle(message)

    def play(self, move: int, x: int, y: int) -> None:
        if self.phase != PLAYING:
            return
        if self.wants_no_guess and move in (DIG, REVEAL) and self.game.would_deal(x, y):
            self._first_dig = (x, y)
            self.deal_again()
        elif self.game.play(move, x, y):
            self._settle("")

    def is_busy(self) -> bool:
        return self.phase == DEALING or self._owes_result

    def work(self) -> None:
        """Do a little of what is too slow to do within a move. Call it between frames."""
        if self.phase == DEALING:
            self._deal_some()
        elif self._owes_result:
            self._owes_result = False
            self._show_result()

    def progress(self) -> int:
        """How much of the dealer's budget is spent, from 0 to 100."""
        return self._dealer.progress

    def deal_again(self) -> None:
        if self.game.would_deal(*self._first_dig):
            self._dealer.start(*self._first_dig)
            self.phase = DEALING
            self._view.show_message("Dealing a board that needs no guess")

    def deal_classic(self) -> None:
        if self.phase == STUCK:
            self._make_first_dig()

    def cancel_deal(self) -> None:
        if self.phase != PLAYING:
            self.phase = PLAYING
            self._view.show_message("Dealing was cancelled.")

    def hint(self) -> None:
        game = self.game
        if self.phase != PLAYING or game.state not in (READY, RUNNING):
            return
        if game.state == READY and game.has_mines:
            self._view.show_message("Nothing is certain until a cell is open.")
            return
        if game.state == RUNNING:
            game.practice = True
        self._explain("", hints.find_hint(game.faces, game.width, game.height, game.mines))

    def title(self) -> str:
        game = self.game
        level = level_of(game.width, game.height, game.mines)
        if level < 0:
            return f"Custom {game.width}x{game.height}"
        name = LEVEL_NAMES[level]
        return name[0].upper() + name[1:]

    def badges(self) -> list[str]:
        game = self.game
        no_guess = game.no_guess if game.has_mines else self.wants_no_guess
        return ["no guessing"] * no_guess + ["practice"] * game.practice

    def board_id(self) -> str:
        """Empty until the mines are laid."""
        return game_id(self.game) if self.game.has_mines else ""

    def _make_first_dig(self) -> None:
        self.phase = PLAYING
        self.game.play(REVEAL, *self._first_dig)
        self._settle("")

    def _deal_some(self) -> None:
        status = self._dealer.step()
        if status == dealer.DONE:
            self._make_first_dig()
        elif status == dealer.GAVE_UP:
            self.phase = STUCK
            self._view.show_message(
                "No guess-free board was found. A classic one may need a guess."
            )

    def _settle(self, message: str) -> None:
        """The position has changed, so the last hint and message no longer hold."""
        self.highlights = {}
        self._owes_result = self.game.state in (WON, LOST)
        if not self._owes_result:
            self._view.show_message(message)

    def _show_result(self) -> None:
        game = self.game
        if game.state == LOST:
            self._explain("You hit a mine. ", hints.judge_loss(game))
        else:
            seconds, tenths = divmod(game.elapsed_ms // 100, 10)
            self._view.show_message(f"You won in {seconds}.{tenths} s. 3BV: {three_bv(game)}.")

    def _explain(self, opening: str, hint: hints.Hint) -> None:
        self.highlights = {cell: PROOF for cell in hint.proof}
        if hint.cell:
            self.highlights[hint.cell] = DANGER if hint.kind == hints.MINE else SAFE
            self._view.flash_cell(hint.cell)
        self._view.show_message(opening + hint.text.rstrip(".") + ".")
