"""A moment of a reviewed game, from which the player can play on."""

from array import array

from minesweeper.core.cells import cells_of
from minesweeper.core.game import CHORD, CLEAR, LOST, READY, REVEAL, WON, Game
from minesweeper.core.viper import const
from minesweeper.play.moves import MoveList, moves_in
from minesweeper.play.view import PLAYING_ON, PLAYING_ON_EARLIER

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.play.session import Session


class Position:
    """It keeps nothing of the review, whose memory can go while the player is asked to confirm.

    shown: the review's game. moves: as they are stored. digs: how many of those lead here.
    is_past_the_moves: it shows the end of a game whose kept moves stop short of that.
    """

    def __init__(
        self, shown: Game, moves: "Sequence[bytes]", digs: int, is_past_the_moves: bool
    ) -> None:
        self._size = shown.width, shown.height
        self._mines = array("H", filter(shown.is_mine, cells_of(*self._size)))
        self._start = shown.start
        self._stored = moves
        self._digs = digs
        is_earlier = is_past_the_moves and shown.state == WON
        self._message = PLAYING_ON_EARLIER if is_earlier else PLAYING_ON
        self._end: "tuple[bytearray, int, int] | None" = None  # if no moves lead to it
        if is_past_the_moves and not is_earlier:
            faces = shown.faces_before_loss if shown.state == LOST else shown.faces
            self._end = bytearray(faces), shown.elapsed_ms, shown.fatal

    def play_on(self, session: "Session") -> None:
        width, height = self._size
        session.practise(width, height, self._mines, self._lead_here, self._message)

    def _lead_here(self, game: Game, moves: MoveList) -> int:
        focus = self._start
        digs = self._digs
        for move, cell, ms in moves_in(self._stored):
            digs -= move <= CHORD
            if digs < 0:
                break
            game.advance(ms - game.elapsed_ms)
            if move > CLEAR:
                moves.add(move, cell, ms)
            else:
                game.play_at(move, cell)
                focus = cell
        if self._end:
            faces, elapsed_ms, fatal = self._end
            moves.cut_short()
            game.resume(faces, self._start, elapsed_ms)
            return fatal or focus
        if game.state == READY:  # not even the first dig was kept, but its cell was
            game.play_at(REVEAL, self._start)
        return focus
