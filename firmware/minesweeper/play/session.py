"""One player's run of games: the flow that the device, the terminal and the browser all share.

A front end turns input into calls on a session, and draws what the session reports. It may read
`session.game`, and never changes it.
"""

from minesweeper.core.cells import CLOSED, column_of, row_of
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
from minesweeper.core.levels import level_of
from minesweeper.core.view import View
from minesweeper.core.viper import const
from minesweeper.play import view as says
from minesweeper.play.adviser import Adviser
from minesweeper.play.mark_undo import MarkUndo
from minesweeper.play.moves import UNCOUNTED, MoveList
from minesweeper.play.view import SessionView

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from minesweeper.core.pcg32 import Pcg32
    from minesweeper.formats.gameid import GameId
    from minesweeper.formats.movelog import MoveLog
    from minesweeper.play.records import Records

# A phase is one of the game's four states, or one of these two, which come between READY and
# RUNNING when the board must need no guess.
DEALING = const(4)
NO_BOARD = const(5)  # the dealer has given up, and the player must choose

_MOST_MOVES = const(1024)  # an expert game with every flag and chord takes about 500


class Session:
    """A front end sets `no_guess`, `entropy`, `log` and `keeper`, and only reads the rest.

    records: where games are counted, if this front end keeps any.
    entropy: gives fresh bytes for each deal. Without it, deals draw on from the generator.
    keeper: adds the game to a history. It is called by `keep`.
    take: gives the fixed buffers their memory, as `bytearray` would.
    unsaved: the game has changed since whoever stores it last cleared this.
    """

    def __init__(
        self,
        generator: "Pcg32",
        records: "Records | None" = None,
        most_moves: int = _MOST_MOVES,
        take: "Callable[[int], bytearray]" = bytearray,
    ) -> None:
        self.game = game = Game(generator, take)
        self.moves = MoveList(most_moves, take)
        self.records = records
        self.no_guess = False
        self.entropy: "Callable[[], bytes] | None" = None
        self.log: "MoveLog | None" = None
        self.keeper: "Callable[[], object] | None" = None
        self.phase = READY
        self.flag_mode = self.unsaved = self._unkept = False
        self.tap_flags = self.keeps_flag_mode = False
        self.chording = True
        self.adviser = Adviser(game, self._count_help)
        self.job: "Iterator[None] | None" = None  # long work, which `work` does a slice of
        self.progress = 0  # how much of the dealer's budget is spent, in percent
        self.focus = 0  # the cell of the latest move, or 0
        self.games_shown = 0  # goes up whenever the game is replaced or rewound
        self.serial = 0  # tells the records one game from the next
        self._seeded = False
        self._mark = MarkUndo(game)
        game.on_move = self._moved
        game.on_state = self._state_changed
        self.watch(SessionView())

    def watch(self, view: SessionView) -> None:
        self.game.view = self.adviser.view = view

    def fix_seed(self, seed: bytes) -> None:
        """Deal repeatable boards from now on. They can be learnt, so they set no record."""
        self.game.generator.seed(seed)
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

    def keep(self) -> None:
        """Put a game that has ended into the history. Call this once its end has been drawn."""
        if self._unkept and self.keeper:
            self._unkept = False
            self.keeper()

    def leave(self) -> None:
        """The game is about to go. If it is under way, it is counted and kept as given up."""
        self._count()
        self._unkept |= self.game.state == RUNNING
        self.keep()

    # Starting a game.

    def new(self, width: int, height: int, mines: int) -> None:
        self.leave()
        self.game.new(width, height, mines)
        self._begin_another()
        self._show_game(says.NEW_BOARD)

    def restart(self) -> None:
        self.new(self.game.width, self.game.height, self.game.mines)

    def load(self, board: "GameId") -> None:
        """Play the board of a game ID, which sets no record either."""
        self._lay(board.width, board.height, board.mines)
        if board.start:
            self.moves.clicks = 1
            self.game.play(REVEAL, *board.start)
        self._show_game(says.NO_MESSAGE)
        if not board.start:
            self.hint()  # which warns that the first dig is not safe

    def practise(
        self,
        width: int,
        height: int,
        mines: "Sequence[int]",
        moves: "Iterable[tuple[int, int, int]]",
    ) -> None:
        """Play on from where these moves lead. They are as a `MoveList` gives them."""
        game = self.game
        self._lay(width, height, mines)
        for move, cell, elapsed_ms in moves:
            game.advance(elapsed_ms - game.elapsed_ms)
            self.moves.clicks += game.play_at(move, cell)
            self.focus = cell
        self._show_game(says.PLAYING_ON)

    def resume(self, restore: "Callable[[Game], None]", serial: int = 0) -> None:
        """Carry on with a saved game. `restore` puts it in place, or raises and changes nothing."""
        game = self.game
        view = game.view
        game.view = View()
        game.on_move = game.on_state = None
        try:
            restore(game)
        finally:
            game.view = view
            game.on_move = self._moved
            game.on_state = self._state_changed
        self.serial = serial
        self.adviser.odds_on = False
        self.moves.clear()
        self._unkept = game.state > RUNNING
        if game.state == READY:
            self._begin_another()
        elif game.state != RUNNING:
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

    def retry(self) -> None:
        if self.phase in (WON, LOST):
            self.keep()
            self.moves.clear()
            self.moves.clicks = 1
            self.game.retry()
            self._show_game(says.RETRIED)

    # Moves.

    def advance(self, milliseconds: int) -> None:
        """Count time during which the board was in sight."""
        self.game.advance(milliseconds)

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
        self.moves.clicks += self.moves.clicks < UNCOUNTED
        if move == MARK:
            self._mark.note(cell)
        elif move == SET_QUESTION and not game.question_marks:
            return False
        elif not self.chording and game.faces[cell] < CLOSED:
            return False
        elif not game.has_mines and move in (DIG, REVEAL) and game.faces[cell] == CLOSED:
            return self._deal(cell)
        if not game.play_at(move, cell):
            return False
        self._mark.cell = cell if move == MARK else 0
        self.focus = cell
        if self.phase <= RUNNING:
            adviser = self.adviser
            self.job = adviser.due_job() if adviser.odds_on else None
            if adviser.message:
                adviser.say(says.NO_MESSAGE)
        return True

    def undo_mark(self) -> None:
        """If the latest move was a MARK, put back what it changed."""
        self._mark.undo()

    # Long work.

    def work(self) -> None:
        """Do one slice of `job`, if there is one. Call it between frames."""
        job = self.job
        if job:
            try:
                next(job)
            except StopIteration:
                if self.job is job:
                    self.job = self.adviser.due_job()
            except MemoryError:  # the game can go on without the solver
                self.recover()
                self.adviser.say(says.OUT_OF_MEMORY)

    def recover(self) -> None:
        """Memory ran out in the middle of something. Drop all work, and carry on with the game."""
        self.phase = self.game.state
        self.job = None
        self.adviser.odds_on = False
        self.adviser.forget()
        if self.phase > RUNNING:
            self._count()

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

    def hint(self) -> None:
        """A hint that points at a cell makes this a practice game. See `is_ranked`."""
        if self.phase <= RUNNING:
            self.job = self.adviser.hint_job()
            self.adviser.say(says.THINKING)

    def next_step(self) -> None:
        """After the last step of the advice comes the first again."""
        self.adviser.next_step()

    def switch_odds(self) -> None:
        """Switch the odds on or off. They are a help like a hint, and last for one board."""
        if self.phase == READY:
            self.hint()  # which says what there is to know about a first dig
        elif self.phase == RUNNING:
            self.adviser.switch_odds()
            self.job = self.job or self.adviser.due_job()

    def is_ranked(self) -> bool:
        """Whether a game is under way that counts for the records, so help or giving up costs."""
        game = self.game
        level = level_of(game.width, game.height, game.mines)
        return bool(self.records) and self.phase == RUNNING and level >= 0 and not game.practice

    def _deal(self, cell: int) -> bool:
        if self.entropy:
            self.game.generator.seed(self.entropy())
        self.game.practice = self._seeded and self._keeps_score()
        self.focus = cell
        if self.no_guess:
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

        dealer = NoGuessDealer(self.game)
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
        self.moves.add(move, cell, self.game.elapsed_ms)
        self.unsaved = True
        if self.log:
            self.log.moved(move, cell)

    def _state_changed(self, state: int) -> None:
        self.phase = state
        if state > RUNNING:
            self.adviser.forget()
            self.job = self.adviser.ending_job()
            self._unkept = True
            self._count()

    def _keeps_score(self) -> bool:
        return bool(self.records or self.keeper)

    def _count(self) -> None:
        if self.records:
            self.records.count(self.game, self.serial)

    def _count_help(self) -> None:
        if not self.game.practice:
            if self.records:
                self.records.count_helped(self.game, self.serial)
            self.game.practice = self.unsaved = True

    def _lay(self, width: int, height: int, mines: "Sequence[int]") -> None:
        self.leave()
        self.game.new(width, height, len(mines))
        self.game.lay(mines)
        self.game.practice = self._keeps_score()
        self._begin_another()

    def _begin_another(self) -> None:
        self.moves.clear()
        self.adviser.odds_on = False
        if not self.keeps_flag_mode:
            self.flag_mode = self.tap_flags
        self.focus = 0
        if self.records:
            self.serial = self.records.next_serial()

    def _show_game(self, message: int) -> None:
        self.phase = self.game.state
        self.adviser.forget()
        self.job = self.adviser.ending_job() if self.phase > RUNNING else self.adviser.due_job()
        self.unsaved = True
        self.games_shown += 1
        self._mark.cell = 0
        if message == says.RETRIED or not self.focus:
            self.focus = self.game.start
        if self.log:
            self.log.restart()
        self.adviser.view.show_game()
        self.adviser.say(message)
