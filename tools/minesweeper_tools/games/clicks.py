"""Between mouse clicks, which is what other programs record, and moves.

Their rules differ a little from ours: flags can outnumber mines, and a question mark does not
keep a cell from being dug. So their marks are kept apart, and only what they lead to is a move.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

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
from minesweeper.formats import gameid
from minesweeper.formats.movefile import Recording

_BUTTONS = ("l", "r", "m")


class Click(NamedTuple):
    """`code` is RAWVF's: l, r or m, then c for a press or r for a release."""

    ms: int
    code: str
    x: int
    y: int


class Mouse:
    """Plays clicks on a board, and notes the moves that they come to in `recording`."""

    def __init__(self, board: gameid.GameId, question_marks: bool) -> None:
        self.recording = Recording(board)
        self.game = Game(Pcg32())
        gameid.start(self.game, board)
        self._question_marks = question_marks
        self._marks: dict[int, int] = {}
        self._down: set[str] = set()
        self._chording = self._left_is_spent = False
        self._now_ms = self._started_ms = 0

    def follow(self, clicks: Iterable[Click]) -> "Mouse":
        for click in clicks:
            if self.game.state < WON:
                self._act(click)
        return self

    def _act(self, click: Click) -> None:
        code, down = click.code, self._down
        on_board = 0 <= click.x < self.game.width and 0 <= click.y < self.game.height
        cell = cell_at(click.x, click.y) if on_board else 0
        self._now_ms = click.ms
        if code in _BUTTONS:  # EVF need not say whether it was a press or a release
            code += "r" if code in down else "c"
        if code == "mt":
            self._question_marks = not self._question_marks
        elif code == "pf":  # a flag set before the recording began
            self._mark(cell)
        elif code in ("lc", "rc", "mc", "sc", "cc"):
            if code == "rc" and not down:
                self._mark(cell)
            down.update({"sc": "l", "cc": "lr"}.get(code, code[0]))
            self._chording = self._left_is_spent = code in ("sc", "mc") or len(down) > 1
        elif code in ("lr", "rr", "mr"):
            if self._chording:
                self._chord(cell)
            elif code == "lr" and not self._left_is_spent:
                self._dig(cell)
            down.discard(code[0])
            self._chording = False

    def _mark(self, cell: int) -> None:
        if CLOSED <= self.game.faces[cell] < BORDER:
            after_flag = QUESTION if self._question_marks else CLOSED
            following = {CLOSED: FLAG, FLAG: after_flag, QUESTION: CLOSED}
            self._marks[cell] = mark = following[self._marks.get(cell, CLOSED)]
            self._play(SET_FLAG if mark == FLAG else CLEAR, cell)

    def _dig(self, cell: int) -> None:
        if self._marks.get(cell) != FLAG:
            self._play(REVEAL, cell)

    def _chord(self, cell: int) -> None:
        faces = self.game.faces
        if faces[cell] >= CLOSED:
            return
        around = [cell + step for step in NEIGHBOURS if CLOSED <= faces[cell + step] < BORDER]
        flags = sum(self._marks.get(other) == FLAG for other in around)
        if flags == faces[cell] and not self._play(CHORD, cell):  # we may have had no flag left
            for other in around:
                self._dig(other)

    def _play(self, move: int, cell: int) -> bool:
        if self.game.state == READY:
            self._started_ms = self._now_ms
        if not self.game.play_at(move, cell):
            return False
        recording = self.recording
        if (
            move == REVEAL
            and not recording.moves
            and not (recording.board.start or self.game.fatal)
        ):
            recording.board.start = column_of(cell), row_of(cell)
        else:
            recording.add(
                move, column_of(cell), row_of(cell), max(0, self._now_ms - self._started_ms)
            )
        return True


def clicks_of(recording: Recording) -> Iterator[Click]:
    """Clicks that play the game in a program that has question marks switched off."""
    board = recording.board
    game = Game(Pcg32())
    gameid.start(game, board)
    if board.start:
        yield from (Click(0, code, *board.start) for code in ("lc", "lr"))
    ms = 0
    for (move, x, y), at_ms in zip(recording.moves, recording.times, strict=True):
        before = bytes(game.faces)
        if not game.play(move, x, y):
            continue
        ms = max(ms, at_ms or 0)
        cell = cell_at(x, y)
        around = [cell + step for step in NEIGHBOURS]
        strokes = []
        if move == CHORD and QUESTION in (before[other] for other in around):
            closed = [other for other in around if before[other] == CLOSED]
            strokes = [("lc lr", other) for other in closed]  # their chord would dig that one too
        elif move in (REVEAL, CHORD):
            strokes = [("lc lr" if move == REVEAL else "lc rc lr rr", cell)]
        elif FLAG in (before[cell], game.faces[cell]):
            strokes = [("rc rr", cell)]
        for codes, at in strokes:
            yield from (Click(ms, code, column_of(at), row_of(at)) for code in codes.split())
