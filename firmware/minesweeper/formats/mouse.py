"""Turns mouse events, which is what other programs record, into moves.

Each click becomes one move, even if it changed nothing, since efficiency is counted in clicks.
What counts as a click follows ms-toollib, which the community's rankings use.

Those programs' rules differ a little from ours: flags can outnumber mines, and a question mark
does not keep a cell from being dug. So their marks are kept apart from our game's.
"""

from array import array

from minesweeper.core.cells import (
    BORDER,
    CLOSED,
    FLAG,
    NEIGHBOURS,
    QUESTION,
    cell_at,
    column_of,
    row_of,
)
from minesweeper.core.game import CHORD, CLEAR, READY, REVEAL, SET_FLAG, WON, Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.viper import const
from minesweeper.formats import gameid
from minesweeper.formats.movefile import Recording

_OFF_BOARD = const(0)  # a cell of the border, which a move file writes as -1 -1
# The buttons that each kind of press holds down. With Shift, the left one chords by itself.
_PRESSES = {"lc": "l", "rc": "r", "mc": "m", "sc": "l", "cc": "lr"}


class Mouse:
    """Plays events on a board, and notes the moves that they come to in `recording`."""

    def __init__(self, board: gameid.GameId, question_marks: bool) -> None:
        self.recording = Recording(board)
        self.game = Game(Pcg32())
        gameid.start(self.game, board)
        self._question_marks = question_marks
        self._marks: dict[int, int] = {}
        self._down: set[str] = set()
        self._chording = self._left_is_spent = False
        self._idle_right: "int | None" = None  # the cell of a right press that marked nothing
        self._now_ms = self._started_ms = 0
        self._extra_moves = 0  # beyond one for each click

    def follow(self, ms: int, code: str, x: int, y: int) -> None:
        """`code` is RAWVF's: l, r or m, then c for a press or r for a release."""
        game = self.game
        if game.state >= WON:
            return
        self._now_ms = ms
        if game.state == READY:
            self._started_ms = ms
        on_board = 0 <= x < game.width and 0 <= y < game.height
        cell = cell_at(x, y) if on_board else _OFF_BOARD
        if code in ("l", "r", "m"):  # EVF need not say whether it was a press or a release
            code += "r" if code in self._down else "c"
        if code == "mt":
            self._question_marks = not self._question_marks
        elif code == "pf":  # a flag set before the recording began
            self._mark(cell)
        elif code in _PRESSES:
            self._press(code, cell)
        elif code in ("lr", "rr", "mr"):
            self._release(code[0], cell)
        if game.state == READY and not game.flags:  # the game has not begun, so no click counts
            self.recording = Recording(self.recording.board)

    def end_at(self, ms: int) -> None:
        """Delay the last move, for a file whose header knows the end better than its events."""
        times = self.recording.times
        if times and self.game.state >= WON:
            times[-1] = max(ms, times[-1] or 0)

    def _press(self, code: str, cell: int) -> None:
        if code == "rc" and not self._down and not self._mark(cell):
            self._idle_right = cell  # a wasted click, unless it turns out to begin a chord
        self._down.update(_PRESSES[code])
        self._chording = self._left_is_spent = code in ("sc", "mc") or len(self._down) > 1

    def _release(self, button: str, cell: int) -> None:
        if self._chording:
            self._chord(cell)
        elif button == "r" and self._idle_right is not None:
            self._note(SET_FLAG, self._idle_right)
        elif button == "l" and not self._left_is_spent:
            self._dig(cell)
        self._down.discard(button)
        self._chording = False
        self._idle_right = None

    def _mark(self, cell: int) -> bool:
        if not CLOSED <= self.game.faces[cell] < BORDER:
            return False
        after_flag = QUESTION if self._question_marks else CLOSED
        following = {CLOSED: FLAG, FLAG: after_flag, QUESTION: CLOSED}
        self._marks[cell] = mark = following[self._marks.get(cell, CLOSED)]
        self._play(SET_FLAG if mark == FLAG else CLEAR, cell)
        return True

    def _dig(self, cell: int) -> None:
        if self._marks.get(cell) == FLAG and self.game.faces[cell] == CLOSED:
            cell = _OFF_BOARD  # our game had no flag left for it, and would open it
        self._play(REVEAL, cell)

    def _chord(self, cell: int) -> None:
        game = self.game
        if cell == _OFF_BOARD:
            return
        around = [cell + step for step in NEIGHBOURS if CLOSED <= game.faces[cell + step] < BORDER]
        unflagged = [other for other in around if self._marks.get(other) != FLAG]
        opened = unflagged if len(around) - len(unflagged) == game.faces[cell] else []
        opened.sort(key=game.is_mine)  # a chord opens its safe cells even if it also hits a mine
        if game.list_chord(array("H", bytes(2 * len(NEIGHBOURS))), cell) == len(opened):
            self._play(CHORD, cell)
        else:  # our game had no flag left for a cell around it, and would chord otherwise
            self._play(REVEAL, opened[0] if opened else _OFF_BOARD)
            for other in opened[1:]:
                if game.faces[other] == CLOSED and game.state < WON:
                    self._extra_moves += 1
                    self._play(REVEAL, other)

    def _play(self, move: int, cell: int) -> None:
        game, recording = self.game, self.recording
        is_first = game.state == READY and not recording.moves
        if game.play_at(move, cell) and move == REVEAL and is_first and not game.fatal:
            recording.board.start = column_of(cell), row_of(cell)
        else:
            self._note(move, cell)

    def _note(self, move: int, cell: int) -> None:
        recording = self.recording
        recording.add(move, column_of(cell), row_of(cell), max(0, self._now_ms - self._started_ms))
        if self._extra_moves:
            moves = bool(recording.board.start) + len(recording.moves)
            recording.clicks = moves - self._extra_moves
