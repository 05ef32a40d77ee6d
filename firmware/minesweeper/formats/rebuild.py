"""Finds moves that lead to a position, for a game whose own moves are not at hand."""

from array import array

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, QUESTION, cells_of
from minesweeper.core.game import CHORD, CLEAR, LOST, REVEAL, SET_FLAG, SET_QUESTION, WON, Game
from minesweeper.core.viper import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

_HIGHEST_NUMBER = const(8)


class Rebuild:
    """Call `open_start` or `follow`, then `open_cells`, and then `finish`.

    Each move goes to `emit(move, cell)`.
    """

    def __init__(self, game: Game, emit: "Callable[[int, int], None]") -> None:
        self._game = game
        self._emit = emit
        self._faces = faces = game.faces_before_loss if game.state == LOST else game.faces
        self._cells = cells_of(game.width, game.height)
        # The replay so far: CLOSED is still to be opened, and FLAG must stay shut.
        self._replay = replay = bytearray(faces)
        for cell in self._cells:
            replay[cell] = CLOSED if faces[cell] < CLOSED else FLAG

    def open_start(self) -> bool:
        """Take the start cell as dug, if no flag need stop its flood. Returns whether it was."""
        faces, start = self._faces, self._game.start
        return faces[start] < CLOSED and _fenced_dig(self._replay, faces, start, 0) is not None

    def follow(self, moves: "Iterable[tuple[int, int, int]]") -> None:
        """Go on from where these moves lead. Their marks come off, so that every flag is free."""
        game = self._game
        reached = Game(game.generator)
        reached.new(game.width, game.height, game.mines)
        reached.lay(array("H", filter(game.is_mine, self._cells)))
        for move, cell, _ in moves:
            if move <= CLEAR:
                reached.play_at(move, cell)
        for cell in self._cells:
            if reached.faces[cell] < CLOSED:
                self._replay[cell] = 0
            elif reached.faces[cell] != CLOSED:
                self._emit(CLEAR, cell)

    def open_cells(self) -> bool:
        """Returns whether every open cell was reached."""
        self._dig(array("H", [self._game.start]), _HIGHEST_NUMBER)
        # Zeros go next, to save lines. Each opened cell may let a flood be fenced in next time.
        self._dig(self._cells, 0)
        while self._dig(self._cells, _HIGHEST_NUMBER):
            pass
        return not any(self._replay[cell] == CLOSED for cell in self._cells)

    def finish(self) -> None:
        """The marks, and the fatal move if there was one."""
        game = self._game
        faces = self._faces
        if game.state != WON:
            for cell in self._cells:
                if faces[cell] in (FLAG, QUESTION):
                    self._emit(SET_FLAG if faces[cell] == FLAG else SET_QUESTION, cell)
        if game.state == LOST:
            self._emit(CHORD if faces[game.fatal] < CLOSED else REVEAL, game.fatal)

    def _dig(self, cells: "array[int]", highest: int) -> bool:
        """Open what can be opened of the cells up to this number, and return whether any was."""
        progress = False
        for cell in cells:
            if self._replay[cell] == CLOSED and self._faces[cell] <= highest:
                fence = _fenced_dig(self._replay, self._faces, cell, self._game.mines)
                if fence is not None:
                    progress = True
                    for post in fence:
                        self._emit(SET_FLAG, post)
                    self._emit(REVEAL, cell)
                    for post in fence:
                        self._emit(CLEAR, post)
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
