"""The rules: one game's state, and the moves that change it."""

from struct import pack_into

from minesweeper.core import kernels
from minesweeper.core.cells import (
    BORDER,
    CLOSED,
    EXPLODED,
    FLAG,
    GRID_SIZE,
    MINE,
    QUESTION,
    cell_at,
)
from minesweeper.core.kernels import HAS_MINE
from minesweeper.core.levels import check_size
from minesweeper.core.view import HIT_A_MINE, YOU_WON, View
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Sequence

    from minesweeper.core.pcg32 import Pcg32

# States.
READY = const(0)
RUNNING = const(1)
WON = const(2)
LOST = const(3)

# Moves. The first five are those of a move file, in which marks are set outright.
REVEAL = const(0)
CHORD = const(1)
SET_FLAG = const(2)
SET_QUESTION = const(3)
CLEAR = const(4)
DIG = const(5)  # reveal a closed cell, or chord an open one
MARK = const(6)  # step a cell's mark, or flag around an open one

LONGEST_MS = const(999_999_999)  # keeps the timer a small int


class Game:
    """Read the attributes freely, and change them only through the methods.

    `view` is told what to redraw. `on_state(state)` hears of each change of state, after
    everything else has settled. `on_move(move, cell)` hears of each change as a move-file move.
    After `new`, `resume`, `take_back`, `retry` and `rewind` the view must redraw everything.
    `take(size)` gives each grid its memory, which must be all zeros.
    """

    def __init__(self, generator: "Pcg32", take: "Callable[[int], bytearray]" = bytearray) -> None:
        self.generator = generator
        self.view = View()
        self.on_state: "Callable[[int], None] | None" = None
        self.on_move: "Callable[[int, int], None] | None" = None
        self.question_marks = True
        self.faces = take(GRID_SIZE)
        self.faces_before_loss = take(GRID_SIZE)
        self._truth = take(GRID_SIZE)
        self._cells = kernels.CELLS
        self.state = READY
        self.new(9, 9, 10)

    def new(self, width: int, height: int, mines: int) -> None:
        """Start a game whose mines are laid at the first dig."""
        check_size(width, height, mines)
        self.width = width
        self.height = height
        self.mines = mines
        self.has_mines = False
        self.start = 0  # the cell of the first dig
        self.no_guess = False  # proven solvable from `start`
        self.practice = False  # helped or replayed, so it sets no record
        self._close_board()
        self._enter(READY)

    def lay(self, cells: "Sequence[int]", proven_from: int = 0) -> None:
        """Put the mines of a ready game on the first `mines` of these cells, an array("H").

        `proven_from` is the cell, if any, from which this board needs no guess.
        """
        if self.state != READY:
            raise ValueError("mines can only be laid before the first dig")
        kernels.lay_mines(self._truth, cells, self.mines)
        self.has_mines = True
        self.no_guess = proven_from != 0
        self.start = proven_from

    def resume(self, faces: bytearray, start: int, elapsed_ms: int) -> None:
        """Put a new game, with its mines laid if it had any, into a position under way.

        Only whether a cell is open, closed, flagged or questioned is taken from `faces`.
        """
        self._close_board()
        for y in range(self.height):
            for cell in range(cell_at(0, y), cell_at(self.width, y)):
                face = faces[cell]
                if face < CLOSED:
                    face = self._truth[cell]
                    self.opened += 1
                elif face == FLAG:
                    self.flags += 1
                self.faces[cell] = face
        self.start = start
        self.elapsed_ms = elapsed_ms
        self._enter(RUNNING if self.opened else READY)

    def take_back(self) -> None:
        """Start a practice game from just before the fatal move of a lost one."""
        if self.state == LOST:
            self.practice = True
            self.resume(self.faces_before_loss, self.start, self.elapsed_ms)

    def retry(self) -> None:
        """Start a practice game on the same mines, with the same first dig."""
        if self.state != READY:
            self.practice = True
            self.rewind()
            if not self.is_mine(self.start):  # as it can be on a board from elsewhere
                self.play_at(REVEAL, self.start)

    def rewind(self) -> None:
        """Go back to before the first dig, with the same mines."""
        self._close_board()
        self._enter(READY)

    def twin(self) -> "Game":
        """A ready game on these mines, for replaying this one. Only its faces take new memory."""
        grids = [self._truth, self.faces_before_loss, bytearray(GRID_SIZE)]
        twin = Game(self.generator, lambda _: grids.pop())
        twin.new(self.width, self.height, self.mines)
        twin.has_mines = True
        return twin

    def is_mine(self, cell: int) -> bool:
        """For saving and scoring. Nothing that helps the player may ask."""
        return self.has_mines and self._truth[cell] >= HAS_MINE

    def list_chord(self, cells: "array[int]", cell: int) -> int:
        """List what a chord here would open, in an array("H"), and return how many that is."""
        faces = self.faces
        number = faces[cell]
        if number >= CLOSED or number != kernels.list_around(cells, 0, faces, cell, FLAG):
            return 0
        return kernels.list_around(cells, 0, faces, cell, CLOSED)

    def advance(self, milliseconds: int) -> None:
        """Count time during which the board was visible."""
        if self.state == RUNNING:
            before = self.elapsed_ms
            after = before + milliseconds
            self.elapsed_ms = after = after if after < LONGEST_MS else LONGEST_MS
            if after // 1000 != before // 1000:
                self.view.show_timer(after // 1000)

    def play(self, move: int, x: int, y: int) -> bool:
        """Make a move, and return whether it changed anything."""
        return 0 <= x < self.width and 0 <= y < self.height and self.play_at(move, cell_at(x, y))

    def play_at(self, move: int, cell: int) -> bool:
        face = self.faces[cell]
        if self.state >= WON or face == BORDER:
            return False
        if face < CLOSED:
            if move == DIG or move == CHORD:
                return self._chord(cell)
            return move == MARK and self._flag_around(cell, face)
        if move == DIG or move == REVEAL:
            return face == CLOSED and self._reveal(cell)
        if move == MARK:
            return self._step_mark(cell, face)
        if move == SET_FLAG:
            return self.flags < self.mines and self._set_mark(cell, FLAG)
        if move == SET_QUESTION:
            return self._set_mark(cell, QUESTION)
        return move == CLEAR and self._set_mark(cell, CLOSED)

    def _close_board(self) -> None:
        kernels.close_all(self.faces, self.width, self.height)
        self.opened = 0
        self.flags = 0
        self.elapsed_ms = 0
        self.fatal = 0  # the cell whose dig or chord lost the game

    def _step_mark(self, cell: int, face: int) -> bool:
        if face == CLOSED and self.flags < self.mines:
            return self._set_mark(cell, FLAG)
        changed = self._set_mark(
            cell, QUESTION if face != QUESTION and self.question_marks else CLOSED
        )
        if face == CLOSED:
            self.view.show_counter(0, True)
        return changed

    def _set_mark(self, cell: int, mark: int) -> bool:
        before = self.faces[cell]
        if before == mark:
            return False
        self.faces[cell] = mark
        self._cells[0] = cell
        self.view.show_cells(self._cells, 1)
        if mark == FLAG or before == FLAG:
            self.flags += 1 if mark == FLAG else -1
            self.view.show_counter(self.mines - self.flags, False)
        if self.on_move:
            self.on_move(
                SET_FLAG if mark == FLAG else CLEAR if mark == CLOSED else SET_QUESTION, cell
            )
        return True

    def _flag_around(self, cell: int, number: int) -> bool:
        cells = self._cells
        missing = number - kernels.list_around(cells, 0, self.faces, cell, FLAG)
        count = kernels.list_around(cells, 0, self.faces, cell, CLOSED)
        count = kernels.list_around(cells, count, self.faces, cell, QUESTION)
        if count != missing or not 0 < count <= self.mines - self.flags:
            return False
        for index in range(count):  # _set_mark reuses only the first slot, which is read first
            self._set_mark(cells[index], FLAG)
        return True

    def _reveal(self, cell: int) -> bool:
        if self.state == READY:
            if not self.has_mines:
                limbs = self.generator.limbs
                kernels.shuffle_mines(self._cells, self.faces, cell, self.mines, limbs)
                self.lay(self._cells)
            self.no_guess = self.no_guess and cell == self.start
            self.start = cell
        self._cells[0] = cell
        self._open(1, REVEAL, cell)
        return True

    def _chord(self, cell: int) -> bool:
        count = self.list_chord(self._cells, cell)
        if count:
            self._open(count, CHORD, cell)
        return count > 0

    def _open(self, count: int, move: int, cell: int) -> None:
        """Open the first `count` listed cells, and settle the game before anyone hears of it."""
        cells = self._cells
        faces = self.faces
        state = RUNNING
        exploded = safe = 0
        for index in range(count):
            target = cells[index]
            if self._truth[target] < HAS_MINE:
                cells[safe] = target
                safe += 1
                continue
            if state != LOST:
                state = LOST
                pack_into("1024s", self.faces_before_loss, 0, faces)  # a slice would allocate
            faces[target] = EXPLODED
            exploded = target
        count = kernels.flood(faces, safe, self._truth, cells)
        self.opened += count
        if state == LOST:
            self.fatal = cell
            if move == CHORD:
                count = kernels.list_around(cells, count, faces, cell, EXPLODED)
            else:
                cells[0] = cell
                count = 1
            count = kernels.show_mines(faces, self._truth, cells, count, MINE)
        elif self.opened == self.width * self.height - self.mines:
            state = WON
            self.flags = self.mines
            count = kernels.show_mines(faces, self._truth, cells, count, FLAG)
        self._enter(state, count, move, cell, exploded)

    def _enter(
        self, state: int, changed: int = 0, move: int = 0, cell: int = 0, exploded: int = 0
    ) -> None:
        """The one transition: set the state, then tell the view, the log and the listener."""
        before = self.state
        self.state = state
        if changed:
            self.view.show_cells(self._cells, changed)
            if self.on_move:
                self.on_move(move, cell)
        if state == WON:
            self.view.show_counter(0, False)
            self.view.show_message(YOU_WON)
        elif state == LOST:
            self.view.flash_cell(exploded)
            self.view.show_message(HIT_A_MINE)
        if state != before and self.on_state:
            self.on_state(state)
