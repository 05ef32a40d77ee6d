"""One player's run of games: the flow that the device, the terminal and the browser all share.

A front end turns input into calls on a session, and draws what the session reports. It may read
`session.game`, and never changes it.
"""

from minesweeper.core.cells import BORDER, CLOSED, QUESTION, column_of, row_of
from minesweeper.core.game import (
    CHORD,
    DIG,
    LOST,
    MARK,
    READY,
    REVEAL,
    RUNNING,
    SET_QUESTION,
    WON,
    Game,
)
from minesweeper.core.kernels import CELLS
from minesweeper.core.levels import check_size
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.view import View
from minesweeper.core.viper import const
from minesweeper.play import view as says
from minesweeper.play.adviser import Adviser
from minesweeper.play.mark_undo import MarkUndo
from minesweeper.play.moves import MoveList
from minesweeper.play.scored import ScoredGame
from minesweeper.solver.workspace import Workspace

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Iterator, Sequence

    from minesweeper.formats.gameid import GameId
    from minesweeper.formats.movelog import MoveLog
    from minesweeper.play.records import Records

# A phase is one of the game's four states, or one of these two, which come between READY and
# RUNNING when the board must need no guess.
DEALING = const(4)
NO_BOARD = const(5)  # the dealer has given up, and the player must choose

# Room for 2,048 moves and for the long waits between them. An expert game takes about 500.
_MOST_MOVES = const(2200)


class Session(ScoredGame):
    """A front end sets `no_guess`, `entropy`, `log` and `keeper`, and only reads the rest.

    entropy: gives fresh bytes for each deal. Without it, deals draw on from the generator.
    take: gives the fixed buffers their memory, as `bytearray` would.
    """

    def __init__(
        self,
        generator: Pcg32,
        records: "Records | None" = None,
        most_moves: int = _MOST_MOVES,
        take: "Callable[[int], bytearray]" = bytearray,
    ) -> None:
        game = Game(generator, take)
        adviser = Adviser(game, self._count_help, Workspace(take))
        ScoredGame.__init__(self, game, adviser, records)
        self.moves = MoveList(most_moves, take)
        self.no_guess = False
        self.entropy: "Callable[[], bytes] | None" = None
        self.log: "MoveLog | None" = None
        self.flag_mode = self.tap_flags = self.keeps_flag_mode = False
        self.chording = True
        self._generator = generator
        self._seeded = self._is_setting_up = False
        self._no_guess_once: "bool | None" = None
        self._mark = MarkUndo(game)
        game.on_move = self._moved
        game.on_state = self._state_changed

    def fix_seed(self, seed: bytes) -> None:
        """Deal repeatable boards from now on. They can be learnt, so they set no record."""
        self._generator.seed(seed)
        self.entropy = None
        self._seeded = True

    def allow_question_marks(self, allowed: bool) -> None:
        self.game.question_marks = allowed

    def choose(self, tap_flags: bool, chording: bool, keeps_flag_mode: bool) -> None:
        """With `tap_flags`, games start in flag mode, and in that mode a hold digs."""
        if tap_flags != self.tap_flags:
            self.flag_mode = tap_flags
        self.tap_flags = tap_flags
        self.chording = chording
        self.keeps_flag_mode = keeps_flag_mode

    # Starting a game.

    def new(
        self,
        width: int,
        height: int,
        mines: int,
        *,
        seed: "bytes | None" = None,
        no_guess: "bool | None" = None,
    ) -> None:
        """A `seed` or a `no_guess`, such as a link gives, holds for this one game."""
        generator = self._generator if seed is None else Pcg32(seed)
        self._clear_board(width, height, mines)
        self.game.generator = generator
        self._no_guess_once = no_guess
        self._show_game(says.NEW_BOARD)

    def restart(self) -> None:
        self.new(self.game.width, self.game.height, self.game.mines)

    def load(self, board: "GameId") -> None:
        """Play the board of a game ID, which sets no record either."""
        self._lay(board.width, board.height, board.mines)
        if board.start:
            self.game.play(REVEAL, *board.start)
        self._show_game(says.NO_MESSAGE)
        if not board.start:
            self.hint()  # which warns that the first dig is not safe

    def practise(
        self,
        width: int,
        height: int,
        mines: "Sequence[int]",
        set_up: "Callable[[Game, MoveList], int]",
        message: int,
    ) -> None:
        """Play on from a past position. `set_up` leads there, and returns the cell to look at."""
        self._lay(width, height, mines)
        self.focus = set_up(self.game, self.moves)
        self._show_game(message)

    def resume(self, restore: "Callable[[Game, MoveList], None]", serial: int = 0) -> None:
        """Carry on with a saved game. `restore` puts it in place, or raises and changes nothing."""
        game = self.game
        view = game.view
        game.view = View()
        game.on_move = game.on_state = None
        try:
            restore(game, self.moves)
        finally:
            game.view = view
            game.on_move = self._moved
            game.on_state = self._state_changed
        flag_mode = self.flag_mode
        self._begin_another()
        if game.state != READY:
            self.serial, self.flag_mode = serial, flag_mode
        if game.state > RUNNING:
            self._count()  # in case the power was cut between saving the game and the records
        self.focus = game.fatal or game.start
        self._show_game(says.RESUMED if game.state == RUNNING else says.NO_MESSAGE)
        self.unsaved = False

    def take_back(self) -> None:
        if self.phase == LOST:
            self.keep()
            self.focus = self.game.fatal
            self.moves.drop_last()
            self.game.take_back()
            self._show_game(says.TAKEN_BACK)
            self.adviser.taken_back(self.focus)

    def retry(self) -> None:
        if self.phase in (WON, LOST):
            self.keep()
            self._is_setting_up = True
            self.moves.clear()
            self.game.retry()
            self._show_game(says.RETRIED)

    # Moves.

    def set_flag_mode(self, flag_mode: bool) -> None:
        self.flag_mode = flag_mode
        self.unsaved = True

    def tap(self, cell: int) -> bool:
        """Dig, or in flag mode mark. A number with all its flags is chorded in either mode."""
        if self.flag_mode and self.tap_marks():
            return self.play(CHORD if self.list_chord(CELLS, cell) else MARK, cell)
        return self.play(DIG, cell)

    def tap_marks(self) -> bool:
        """A flag mode that the game began in was not chosen for its first dig, which is safe."""
        began_so = self.tap_flags or self.keeps_flag_mode
        return self.flag_mode and (self.game.has_mines or not began_so)

    def hold_move(self) -> int:
        """The move that a hold stands for."""
        return DIG if self.tap_flags and self.flag_mode else MARK

    def list_chord(self, cells: "array[int]", cell: int) -> int:
        """As `Game.list_chord`, and none if chording is off."""
        return self.game.list_chord(cells, cell) if self.chording else 0

    def play(self, move: int, cell: int) -> bool:
        """Make a move, and return whether it changed anything or began to deal."""
        game = self.game
        if self.phase > RUNNING:
            return False
        face = game.faces[cell]
        if move == MARK:
            self._mark.note(cell)
        elif not game.has_mines and move in (DIG, REVEAL) and face == CLOSED:
            return self._deal(cell)
        is_allowed = move == MARK or (
            game.question_marks if move == SET_QUESTION else self.chording or face >= CLOSED
        )
        adviser = self.adviser
        meant = adviser.meant(move, cell) if adviser.advice else move
        if not (is_allowed and game.play_at(meant, cell)):
            # A move file has no line for any other wasted click on a closed cell.
            if face != BORDER and (move == MARK or face != CLOSED):
                self._list_move(MARK if move == MARK else DIG, cell)
            if move == DIG and face == QUESTION:
                adviser.say(says.QUESTIONED)
            return False
        self._mark.cell = cell if move == MARK else 0
        self.focus = cell
        if self.phase <= RUNNING:
            self.job = adviser.due_job() if adviser.odds_on else None
            if adviser.message:
                adviser.moved(cell)
        return True

    def undo_mark(self) -> None:
        """If the latest move was a MARK, put back what it changed."""
        self._mark.undo()

    # Advice.

    def hint(self) -> None:
        """A hint that points at a cell makes this a practice game. See `is_ranked`."""
        if self.phase <= RUNNING:
            self.job = self.adviser.hint_job()
            self.adviser.say(says.THINKING)

    def drop_hint(self) -> None:
        if self.adviser.advice:
            self.adviser.say(says.NO_MESSAGE)

    def switch_odds(self) -> None:
        """Switch the odds on or off. They are a help like a hint, and last for one board."""
        if self.phase == READY:
            self.hint()  # which says what there is to know about a first dig
        elif self.phase == RUNNING:
            self.adviser.switch_odds()
            self.job = self.job or self.adviser.due_job()

    def next_job(self) -> "Iterator[None] | None":
        return self.adviser.due_job()

    def recover(self) -> None:
        """Memory ran out in the middle of something. Drop all work, and carry on with the game."""
        self.job = None
        if self.game.state > RUNNING and self.phase != self.game.state:  # we never heard of its end
            self.unkept = True
        self.phase = self.game.state
        self._is_setting_up = self.adviser.odds_on = False
        self.adviser.forget()
        if self.phase > RUNNING:
            self._count()

    # Dealing.

    def deal_again(self) -> None:
        if self.phase == NO_BOARD:
            self._search()

    def deal_classic(self) -> None:
        if self.phase == NO_BOARD:
            self._dig_first()

    def cancel_deal(self) -> None:
        if self.phase >= DEALING:
            self.phase = READY
            self.job = None
            self.adviser.say(says.SEARCH_CANCELLED)

    def is_no_guess(self) -> bool:
        """Before the first dig, whether the board will be dealt so."""
        if self.game.has_mines:
            return self.game.no_guess
        return self.no_guess if self._no_guess_once is None else self._no_guess_once

    def _deal(self, cell: int) -> bool:
        is_known = self._seeded or self.game.generator is not self._generator
        if self.entropy and not is_known:
            self._generator.seed(self.entropy())
        self.game.practice = is_known and self._keeps_score()
        self.focus = cell
        if self.is_no_guess():
            self._search()
        else:
            self._dig_first()
        return True

    def _search(self) -> None:
        self.phase = DEALING
        self.progress = 0
        self.job = self._dealing_job()
        self.adviser.say(says.SEARCHING)

    def _dig_first(self) -> None:
        self.job = None
        self._mark.cell = 0
        self.adviser.say(says.NO_MESSAGE)
        self.game.play_at(REVEAL, self.focus)

    def _dealing_job(self) -> "Iterator[None]":
        # Imported here, so that a board can paint before the solver has loaded.
        from minesweeper.solver.dealer import WORKING, NoGuessDealer

        dealer = NoGuessDealer(self.game, self.adviser.workspace)
        dealer.start(column_of(self.focus), row_of(self.focus))
        while dealer.step() == WORKING:
            self.progress = dealer.progress
            yield
        if self.game.has_mines:
            self._dig_first()
        else:
            self.phase = NO_BOARD
            self.progress = 100
            self.adviser.say(says.SEARCH_FAILED)

    # What follows from a change.

    def _moved(self, move: int, cell: int) -> None:
        self.unsaved = True
        self._list_move(move, cell)

    def _list_move(self, move: int, cell: int) -> None:
        self.moves.add(move, cell, self.game.elapsed_ms)
        if self.log and not self._is_setting_up:  # it then gets the whole game, from `_show_game`
            self.log.moved(move, cell)

    def _state_changed(self, state: int) -> None:
        self.phase = state
        if state > RUNNING:
            self.unkept = True
            self._count()
            self.adviser.forget()
            self.job = self.adviser.ending_job()

    def _lay(self, width: int, height: int, mines: "Sequence[int]") -> None:
        self._clear_board(width, height, len(mines))
        self.game.lay(mines)
        self.game.practice = self._keeps_score()

    def _clear_board(self, width: int, height: int, mines: int) -> None:
        check_size(width, height, mines)  # before the old game is given up for it
        self.leave()
        self.game.new(width, height, mines)
        self.moves.clear()
        self._begin_another()

    def _begin_another(self) -> None:
        self._is_setting_up = self.unsaved = True
        self.game.generator = self._generator
        self._no_guess_once = None
        self.adviser.odds_on = False
        if not self.keeps_flag_mode:
            self.flag_mode = self.tap_flags
        self.focus = 0
        if self.records:
            self.serial = self.records.next_serial()

    def _show_game(self, message: int) -> None:
        self.phase = self.game.state
        self.unkept = self.phase > RUNNING
        self.unsaved = True
        self._is_setting_up = False
        self.games_shown += 1
        self._mark.cell = 0
        if message == says.RETRIED or not self.focus:
            self.focus = self.game.start
        self.adviser.forget()
        self.job = self.adviser.ending_job() if self.unkept else self.adviser.due_job()
        self.adviser.view.show_game()
        if self.log:
            self.log.restart()
        self.adviser.say(message)
