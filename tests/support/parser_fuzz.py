"""What comes of a move file, on either interpreter."""

from minesweeper.core.game import READY, Game
from minesweeper.core.invariants import is_consistent
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import movefile
from support.logs import rebuilding_log
from support.positions import picture

_game = Game(Pcg32())


def outcome(text):
    """("refused", message), or ("played", picture) once the game has been written and read back."""
    try:
        recordings = movefile.parse(text)
    except ValueError as error:
        return "refused", str(error)
    movefile.play(_game, recordings[-1])
    assert is_consistent(_game), text
    shown = picture(_game)
    if _game.state != READY:
        lines = []
        rebuilding_log(_game, lines.append)
        movefile.play(_game, movefile.parse("\n".join(lines))[0])
        assert picture(_game) == shown, text
    return "played", shown
