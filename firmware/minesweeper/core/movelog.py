"""Write games down as move files. A board loads this module only with DEBUG=1."""

from array import array

from minesweeper.core import kernels
from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, QUESTION, cell_at, column_of, row_of
from minesweeper.core.game import (
    CHORD,
    CLEAR,
    LOST,
    READY,
    REVEAL,
    SET_FLAG,
    SET_QUESTION,
    WON,
    Game,
)
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable

MOVE_NAMES = ("reveal", "chord", "flag", "question", "clear")  # by the move's number


def game_id(game: Game, with_start: bool = True) -> str:
    """The ID of a game whose mines are laid. It names the first dig, if there was a safe one."""
    digits = bytearray((game.width * game.height + 3) // 4)
    for bit, cell in enumerate(_cells_of(game)):
        digits[bit >> 2] |= game.is_mine(cell) << 3 - (bit & 3)
    start = ""
    if with_start and game.start and not game.is_mine(game.start):
        start = f"{column_of(game.start)},{row_of(game.start)},"
    return f"{game.width}x{game.height}:{start}u" + "".join("%x" % digit for digit in digits)


def _cells_of(game: Game) -> "array[int]":
    return array("H", (cell_at(x, y) for y in range(game.height) for x in range(game.width)))


class MoveLog:
    """Calls `write` with each line of a move file, without its line end, so `print` will do."""

    def __init__(self, game: Game, write: "Callable[[str], object]") -> None:
        self._game = game
        self._write = write
        self._rebuilt: "tuple[str, bytes] | None" = None  # until the next move
        game.on_move = self._on_move
        self.restart()

    def restart(self) -> None:
        """Call after a new game, a resume, a take-back or a retry.

        A game under way is written from its `board` line on. A ready one waits for its first dig.
        """
        game = self._game
        position = None if game.state == READY else (game_id(game), bytes(game.faces))
        if position and position != self._rebuilt:  # a retry's own first dig has written it
            self._write_position()
        self._rebuilt = position

    def _on_move(self, move: int, cell: int) -> None:
        self._rebuilt = None
        if move == REVEAL and cell == self._game.start:
            self.restart()
        elif self._game.state != READY:
            self._write_move(move, cell)

    def _write_move(self, move: int, cell: int) -> None:
        self._write(f"{MOVE_NAMES[move]} {column_of(cell)} {row_of(cell)}")

    def _write_position(self) -> None:
        game = self._game
        faces = game.faces_before_loss if game.state == LOST else game.faces
        cells = _cells_of(game)
        # The replay so far: CLOSED is still to be opened, and FLAG must stay shut.
        replay = bytearray(faces)
        for cell in cells:
            replay[cell] = CLOSED if faces[cell] < CLOSED else FLAG

        plain = faces[game.start] < CLOSED and _fenced_dig(replay, faces, game.start, 0) is not None
        self._write("board " + game_id(game, plain))
        # Zeros go first, to save lines. Each opened cell may let a flood be fenced in next time.
        self._write_digs(replay, faces, cells, 0)
        while self._write_digs(replay, faces, cells, 8):
            pass
        if any(replay[cell] == CLOSED for cell in cells):
            self._write("# some open cells could not be rebuilt")

        if game.state != WON:
            for cell in cells:
                if faces[cell] in (FLAG, QUESTION):
                    self._write_move(SET_FLAG if faces[cell] == FLAG else SET_QUESTION, cell)
        if game.state == LOST:
            self._write_move(CHORD if faces[game.fatal] < CLOSED else REVEAL, game.fatal)

    def _write_digs(
        self, replay: bytearray, faces: bytearray, cells: "array[int]", highest: int
    ) -> bool:
        """Open what can be opened of the cells up to this number, and return whether any was."""
        progress = False
        for cell in cells:
            if replay[cell] == CLOSED and faces[cell] <= highest:
                fence = _fenced_dig(replay, faces, cell, self._game.mines)
                if fence is not None:
                    progress = True
                    for post in fence:
                        self._write_move(SET_FLAG, post)
                    self._write_move(REVEAL, cell)
                    for post in fence:
                        self._write_move(CLEAR, post)
        return progress


def _fenced_dig(replay: bytearray, faces: bytearray, cell: int, flags: int) -> "list[int] | None":
    """Dig in the replay, and return where flags must stand meanwhile. None if there are too few.

    A flag stops a flood and may be gone since, so an open zero can have closed neighbours.
    """
    opened = array("H", bytes(2 * 30 * 30))
    opened[0] = cell
    count = kernels.flood(replay, faces, opened, 1)
    fence = {
        opened[index] + step
        for index in range(count)
        for step in NEIGHBOURS
        if faces[opened[index]] == 0 and replay[opened[index] + step] == FLAG
    }
    if len(fence) > flags:  # then try to open this cell alone
        for index in range(1, count):
            replay[opened[index]] = CLOSED
        fence = {cell + step for step in NEIGHBOURS if replay[cell + step] in (CLOSED, FLAG)}
    if len(fence) > flags:
        replay[cell] = CLOSED
        return None
    return sorted(fence)
