"""The last fifty games, and the three fastest wins of each level, a file to a game.

A file is written once and never changed, so a power cut cannot cost a game that is already here.
Its name is its number, and for a win that counts also its row and its time, as in `17-2-95310`.
So the list of names alone says which games to keep.
"""

import re
import struct

from minesweeper.core.game import LOST, RUNNING, WON, Game
from minesweeper.core.viper import const
from minesweeper.play.figures import Figures, numbers_of
from minesweeper.play.records import MOST_TIMES
from minesweeper.store import savegame
from minesweeper.store.files import PIECE, Files

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from collections.abc import Iterator

    from minesweeper.play.session import Session

VERSION = const(1)
LATEST = const(50)

_FIGURES = const("<5BHI3H")  # the numbers of `Figures`; the saved game follows
_FIGURES_SIZE = const(17)
_NAME = re.compile("[0-9]+(-[0-5]-[0-9]+)?$")


class KeptGame:
    """`restore`, `moves` and `is_cut` are what a playback needs. `restore` may raise ValueError."""

    def __init__(self, first: bytes, *rest: bytes) -> None:
        if len(first) < _FIGURES_SIZE or not RUNNING <= first[0] <= LOST or max(first[1:3]) > 1:
            raise ValueError("the kept game is damaged")
        self.figures = Figures(*struct.unpack_from(_FIGURES, first))
        self._saved = saved = savegame.Saved(first[_FIGURES_SIZE:], *rest)
        self.head = first[: len(first) - len(saved.moves[0])]  # all but the moves
        self.moves = saved.moves
        self.is_cut = saved.is_cut

    def restore(self, game: Game) -> None:
        savegame.unpack(game, self._saved.position)


class History:
    def __init__(self, files: Files) -> None:
        self._files = files

    def names(self) -> list[str]:
        """Newest first."""
        return sorted(filter(_NAME.match, self._files.names()), key=_number, reverse=True)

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

    def add(self, session: "Session") -> bool:
        """Keep the session's game, and return whether there was room.

        After a restart an ended game is offered again, so the same as the newest is not added.
        """
        names = self.names()
        pieces = _pack(session)
        newest = self.read(names[0]) if names else None
        if newest and newest.head == pieces[0]:
            return True
        name = str(_number(names[0]) + 1 if names else 1)
        figures = Figures(*struct.unpack_from(_FIGURES, pieces[0]))
        if figures.state == WON and figures.row() >= 0:
            name += f"-{figures.row()}-{figures.elapsed_ms}"
        if not self._files.write(name, VERSION, *pieces, make_room=self.drop_oldest):
            return False
        self._trim([name] + names)
        return True

    def drop_oldest(self) -> bool:
        """Make room, and return whether that was possible. Record games stay."""
        names = self.names()
        bests = record_games(names)
        others = [name for name in names if name not in bests]
        return bool(others) and self._files.remove(others[-1])

    def erase(self) -> None:
        for name in self._files.names():
            if _number(name):
                self._files.remove(name)

    def _trim(self, names: list[str]) -> None:
        """What a power cut or damage left behind grows old too, and goes the same way."""
        oldest = _number(names[:LATEST][-1]) if len(names) >= LATEST else 0
        bests = record_games(names)
        for name in self._files.names():
            if 0 < _number(name) < oldest and name not in bests:
                self._files.remove(name)


def record_games(names: list[str]) -> list[str]:
    """Those that hold one of the best times of their level. Of equals, the earlier does."""
    wins = [name.split("-") for name in names if "-" in name]
    wins.sort(key=lambda parts: (parts[1], int(parts[2]), int(parts[0])))
    return [
        "-".join(parts)
        for at, parts in enumerate(wins)
        if at < MOST_TIMES or wins[at - MOST_TIMES][1] != parts[1]
    ]


def game_in_play(session: "Session") -> KeptGame:
    """As it would be kept, even if there is no room for it."""
    head, moves = _pack(session)
    pieces = [bytes(moves[at : at + PIECE]) for at in range(0, len(moves), PIECE)]
    return KeptGame(head, *pieces)


def _pack(session: "Session") -> "tuple[bytes, memoryview]":
    head, moves = savegame.pack(session)
    return struct.pack(_FIGURES, *numbers_of(session)) + head, moves


def _number(name: str) -> int:
    """0 for a file that is none of ours."""
    digits = name.split(".")[0].split("-")[0]
    return int(digits) if _NAME.match(digits) else 0
