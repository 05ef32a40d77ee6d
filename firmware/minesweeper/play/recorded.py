"""Plays a game from a file into a session, from which come its figures and its review."""

from minesweeper.core.cells import cell_at
from minesweeper.core.game import READY, REVEAL
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import any_text
from minesweeper.formats.movefile import Recording
from minesweeper.play.session import Session

_LONGEST_WAITS = 50  # room for the filler that a move list puts before a move of many hours


def open_text(text: str) -> Session:
    """The last game of a move file, a RAWVF or a save of Tatham's Mines. Raises ValueError."""
    return session_of(any_text.read(text)[-1])


def session_of(recording: Recording) -> Session:
    """It counts for no records. `store.history.game_in_play` makes a kept game of it."""
    session = Session(Pcg32(), None, 2 * len(recording.moves) + _LONGEST_WAITS)
    session.load(recording.board)
    game, moves = session.game, session.moves
    for (move, x, y), ms, is_rebuilt in zip(recording.moves, recording.times, recording.rebuilt):
        if is_rebuilt:
            moves.cut_short()  # the list ends here, so no rebuilt move is ever judged
        game.advance(max(0, (ms or 0) - game.elapsed_ms))
        clicks = moves.clicks
        if 0 <= x < game.width and 0 <= y < game.height:
            session.play(move, cell_at(x, y))
        if moves.clicks == clicks and game.state != READY:
            session.play(REVEAL, game.start)  # a wasted click of any other kind counts too
    if recording.clicks is not None:
        moves.clicks = recording.clicks
    return session
