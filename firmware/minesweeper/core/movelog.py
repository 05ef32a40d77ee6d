"""Write games down as move files. A board loads this module only with DEBUG=1."""

from array import array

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
        self._write_digs(replay, faces, array("H", [game.start]), 8)
        # Zeros go next, to save lines. Each opened cell may let a flood be fenced in next time.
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

    A flag stops a flood and may be gone since, so an open zero can have closed neighbours. If there
    are more of those than flags, the flood is let run only as far as it can be fenced in.
    """
    unseen = bytearray(replay)
    unseen[cell] = 0
    reached = [cell]
    shut: list[int] = []
    best = None
    for count, spot in enumerate(reached, 1):
        if faces[spot] == 0:
            for step in NEIGHBOURS:
                if unseen[spot + step] in (CLOSED, FLAG):
                    (shut if unseen[spot + step] == FLAG else reached).append(spot + step)
                    unseen[spot + step] = 0
        if len(shut) + len(reached) - count <= flags:
            best = (count, len(reached), len(shut))
    if not best:
        return None
    for spot in reached[: best[0]]:
        replay[spot] = 0
    return reached[best[0] : best[1]] + shut[: best[2]]
