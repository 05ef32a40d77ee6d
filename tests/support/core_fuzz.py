"""Random games with the invariants checked after every move, on either interpreter.

`is_consistent` takes a millisecond, so `Checker` tests the same things in viper.
"""

from array import array

from minesweeper.core import cells
from minesweeper.core.game import (
    CHORD,
    DIG,
    LOST,
    MARK,
    READY,
    REVEAL,
    RUNNING,
    SET_FLAG,
    WON,
    Game,
)
from minesweeper.core.pcg32 import Pcg32
from minesweeper.core.viper import const, micropython, ptr8, ptr16
from minesweeper.formats.gameid import game_id
from minesweeper.formats.movelog import MOVE_NAMES

MOST_MOVES = 100

# A cell's kind is its count of neighbouring mines, or one of these.
_MINED = const(9)
_OUTSIDE = const(10)


@micropython.viper
def _survey(kinds: object, truth: object, width: int, height: int) -> int:
    """Work out each cell's kind from the mines alone, and return how many mines there are."""
    kind = ptr8(kinds)
    value = ptr8(truth)
    mines = 0
    for cell in range(1024):
        inside = 0 < (cell & 31) <= width and 0 < (cell >> 5) <= height
        kind[cell] = (_MINED if value[cell] >= 16 else 0) if inside else _OUTSIDE
    for cell in range(1024):
        if kind[cell] == _MINED:
            mines += 1
            for row in range(3):
                for column in range(3):
                    near = cell - 33 + row * 32 + column
                    if kind[near] < _MINED:
                        kind[near] += 1
    return mines


@micropython.viper
def _tally(counts: object, faces: object, kinds: object, allowed: object) -> int:
    """Count each face. Returns -1 if a cell shows one that its kind may not, or else the open."""
    count = ptr16(counts)
    face = ptr8(faces)
    kind = ptr8(kinds)
    may_show = ptr16(allowed)
    for shown in range(16):
        count[shown] = 0
    cell = 0
    while cell < 1024:
        shown = face[cell]
        if shown > 15 or not may_show[kind[cell]] >> shown & 1:
            return -1
        if shown < 15:
            count[shown] += 1
        cell += 1
    opened = 0
    for shown in range(9):
        opened += count[shown]
    return opened


def _allowed(on_safe, on_mine):
    """For each kind of cell, a bit for each face that it may show."""
    safe, mined = (sum(1 << face for face in faces) for faces in (on_safe, on_mine))
    return array("H", [safe | 1 << number for number in range(9)] + [mined, 1 << cells.BORDER])


_SHUT = (cells.CLOSED, cells.FLAG, cells.QUESTION)
_ALLOWED = {
    READY: _allowed(_SHUT, _SHUT),
    RUNNING: _allowed(_SHUT, _SHUT),
    WON: _allowed((), (cells.FLAG,)),
    LOST: _allowed(
        (cells.CLOSED, cells.QUESTION, cells.WRONG_FLAG), (cells.FLAG, cells.MINE, cells.EXPLODED)
    ),
}
_NO_MINES = bytearray(cells.GRID_SIZE)


class Checker:
    """Follows one game. It walks a grid again only if a byte of it differs from the last look."""

    def __init__(self, game):
        self.game = game
        self.kinds = bytearray(cells.GRID_SIZE)
        self.counts = array("H", bytes(32))
        self.truth = self.faces = self.state = None

    def is_consistent(self):
        game = self.game
        state = game.state
        truth = game._truth if game.has_mines else _NO_MINES
        if truth != self.truth:
            self.truth = bytes(truth)
            self.mines = _survey(self.kinds, truth, game.width, game.height)
            self.state = None
        if state != self.state or game.faces != self.faces:
            self.state = state
            self.faces = bytes(game.faces)
            self.opened = _tally(self.counts, game.faces, self.kinds, _ALLOWED[state])
        opened = self.opened
        counts = self.counts
        if not (
            0 <= opened == game.opened
            and self.mines == (game.mines if game.has_mines else 0)
            and game.mines >= game.flags == counts[cells.FLAG] + counts[cells.WRONG_FLAG]
            and (state == LOST) == (counts[cells.EXPLODED] > 0)
            and (game.elapsed_ms == 0 if state == READY else game.has_mines)
        ):
            return False
        cleared = opened == game.width * game.height - game.mines
        return state == LOST or (state == READY, state == WON) == (opened == 0, cleared)


def new_random_game(game, below):
    """Any size. Half the boards are sparse, so that there are floods and wins."""
    width, height = 4 + below(27), 4 + below(27)
    most = width * height - 9
    game.new(width, height, 1 + below(most if below(2) else most // 6))


def random_move(game, below):
    """Any move, on the board or just off it. It peeks, so that most games outlive the second."""
    move, x, y = below(7), below(game.width + 2) - 1, below(game.height + 2) - 1
    if (move in (REVEAL, DIG)) and game.is_mine(cells.cell_at(x, y)) and below(16):
        move = SET_FLAG
    return move, x, y


def fuzz(first, count):
    """Play the games with these numbers. Returns the moves made, and the games in each state."""
    game = Game(Pcg32())
    moves, endings = 0, [0] * 4
    for number in range(first, first + count):
        try:
            moves += _play(game, number, None)
        except Exception as error:
            raise AssertionError(f"{error!r}\n{_move_file(number)}") from None
        endings[game.state] += 1
    return moves, endings


def _play(game, number, trace):
    game.generator.seed_exactly(number, 1)
    below = game.generator.below
    new_random_game(game, below)
    checker = Checker(game)
    assert checker.is_consistent(), "a new game is inconsistent"
    made = after_the_end = 0
    while made < MOST_MOVES and after_the_end < 3:
        move, x, y = random_move(game, below)
        state, faces = game.state, checker.faces
        if trace:
            trace(move, x, y)
        changed = game.play(move, x, y)
        game.advance(100)
        made += 1
        assert checker.is_consistent(), "an invariant is broken"
        assert changed == (faces != checker.faces), "the move misreports whether it did anything"
        if state >= WON:
            assert not changed and game.state == state, "a finished game changed"
            after_the_end += 1
        assert game.state >= state and (state, game.state) != (READY, LOST), "a bad transition"
    return made


def _move_file(number):
    """Play a failed game again, writing down each move before it is made."""
    game = Game(Pcg32())
    lines = []

    def write_mark(move, cell):
        lines.append(f"{MOVE_NAMES[move]} {cells.column_of(cell)} {cells.row_of(cell)}")

    def trace(move, x, y):
        game.on_move = write_mark if move == MARK else None  # a file holds a mark's outcome
        if move == DIG:
            move = CHORD if game.faces[cells.cell_at(x, y)] < cells.CLOSED else REVEAL
        lines.append(f"# mark {x} {y}" if move == MARK else f"{MOVE_NAMES[move]} {x} {y}")

    try:
        _play(game, number, trace)
    except Exception:
        lines.append("# the last move failed")
    if not game.has_mines:  # it failed before the first dig, so any mines will do
        spots = (cells.cell_at(n % game.width, n // game.width) for n in range(game.mines))
        game.state = READY
        game.lay(array("H", spots))
    return "\n".join([f"# fuzz game {number}", "board " + game_id(game, False)] + lines)  # noqa: RUF005
