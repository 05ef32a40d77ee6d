"""Takes back a mark, for a hold that turns out to be the start of a drag."""

from minesweeper.core.cells import FLAG, NEIGHBOURS, QUESTION
from minesweeper.core.game import CLEAR, SET_FLAG, SET_QUESTION, Game

_BLOCK = (0,) + NEIGHBOURS  # marking a number flags the cells around it


class MarkUndo:
    """Call `note` before a mark, and set `cell` once it is made. 0 is nothing to undo."""

    def __init__(self, game: Game) -> None:
        self.cell = 0
        self._game = game
        self._faces = bytearray(len(_BLOCK))

    def note(self, cell: int) -> None:
        self.cell = 0
        for at in range(len(_BLOCK)):
            self._faces[at] = self._game.faces[cell + _BLOCK[at]]

    def undo(self) -> None:
        if self.cell:
            for at in range(len(_BLOCK)):
                cell = self.cell + _BLOCK[at]
                face = self._faces[at]
                if face != self._game.faces[cell]:
                    move = SET_FLAG if face == FLAG else SET_QUESTION if face == QUESTION else CLEAR
                    self._game.play_at(move, cell)
            self.cell = 0
