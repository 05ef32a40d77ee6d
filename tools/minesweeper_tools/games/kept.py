"""A game as the history keeps it, in a file of its own in saves/history/."""

import re

from minesweeper.core.game import Game
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats.timed import move_file_of
from minesweeper.play.moves import moves_in
from minesweeper.store.history import VERSION, KeptGame
from minesweeper_host.envelope import unseal

_SAVE = re.compile(rb"MS[\x01-\x08]")  # the last byte is its version
_ANY_VERSION = 255


def is_save(data: bytes) -> bool:
    return bool(_SAVE.match(data))


def read(data: bytes) -> str:
    """The move file of the game in a save of any version up to ours. Raises ValueError."""
    try:
        payload = unseal(data, _ANY_VERSION)
    except ValueError:
        raise ValueError("this saved file is cut short or damaged") from None
    if data[2] > VERSION:
        raise ValueError("this was saved by a newer version of the game: update this one")
    try:
        return move_file(KeptGame(payload))
    except (ValueError, LookupError):
        raise ValueError(
            "this save is not a past game: those are the numbered files in saves/history/"
        ) from None


def move_file(kept: KeptGame) -> str:
    game = Game(Pcg32())
    kept.restore(game)
    return move_file_of(game, moves_in(kept.moves), kept.is_cut, kept.figures.known_clicks())
