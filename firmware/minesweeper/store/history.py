"""Reads the games that shelf.py keeps."""

import struct

from minesweeper.core.game import LOST, RUNNING
from minesweeper.core.viper import const
from minesweeper.play.figures import Figures
from minesweeper.store.files import PIECE
from minesweeper.store.restore import Saved
from minesweeper.store.shelf import FIGURES_FORMAT, LATEST, VERSION, Shelf, pack

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from minesweeper.play.session import Session

_FIGURES_SIZE = const(17)


class KeptGame:
    """`restore`, `moves` and `is_cut` are what a playback needs. `restore` may raise ValueError."""

    def __init__(self, first: bytes, *rest: bytes) -> None:
        if len(first) < _FIGURES_SIZE or not RUNNING <= first[0] <= LOST or max(first[1:3]) > 1:
            raise ValueError("the kept game is damaged")
        self.figures = Figures(*struct.unpack_from(FIGURES_FORMAT, first))
        self.saved = saved = Saved(first[_FIGURES_SIZE:], *rest)
        self.restore = saved.restore
        self.moves = saved.moves
        self.is_cut = saved.is_cut


class History(Shelf):
    def read(self, name: str) -> "KeptGame | None":
        """None if it is damaged, or of a newer version."""
        found: list[KeptGame] = []
        self._files.read(name, VERSION, lambda *pieces: found.append(KeptGame(*pieces)))
        return found[0] if found else None

    def recent(self) -> "Iterator[Figures]":
        """Newest first, and without the older record games, which would flatter an average."""
        for name in self.names()[:LATEST]:
            kept = self.read(name)
            if kept:
                yield kept.figures


def game_in_play(session: "Session") -> KeptGame:
    """As it would be kept, even if there is no room for it."""
    head, moves = pack(session)
    pieces = [bytes(moves[at : at + PIECE]) for at in range(0, len(moves), PIECE)]
    return KeptGame(head, *pieces)
