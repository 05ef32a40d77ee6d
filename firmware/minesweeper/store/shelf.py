"""Keeps the last fifty games, and the three fastest wins of each level, a file to a game.

A file is written once and never changed, so a power cut cannot cost a game that is already here.
Its name is its number, and for a win that counts also its row and its time, as in `17-2-95310`.
So the list of names alone says which games to keep. history.py reads them.
"""

import re
import struct

from minesweeper.core.game import WON
from minesweeper.core.viper import const
from minesweeper.play.figures import Figures, numbers_of
from minesweeper.play.records import MOST_TIMES
from minesweeper.store import savegame

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from minesweeper.play.session import Session
    from minesweeper.store.files import Files

VERSION = const(1)
LATEST = const(50)
FIGURES_FORMAT = const("<5BHI3H")  # the numbers of `Figures`; the saved game follows

_NAME = re.compile("[0-9]+(-[0-5]-[0-9]+)?$")


class Shelf:
    def __init__(self, files: "Files") -> None:
        self._files = files

    def names(self) -> list[str]:
        """Newest first."""
        return sorted(filter(_NAME.match, self._files.names()), key=_number, reverse=True)

    def add(self, session: "Session") -> bool:
        """Keep the session's game, and return whether there was room.

        After a restart an ended game is offered again, so the same as the newest is not added.
        """
        names = self.names()
        head, moves = pack(session)
        newest: list[bytes] = []
        if names:
            self._files.read(names[0], VERSION, lambda first, *_: newest.append(first))
        if newest and newest[0].startswith(head):
            return True
        name = str(_number(names[0]) + 1 if names else 1)
        figures = Figures(*struct.unpack_from(FIGURES_FORMAT, head))
        if figures.state == WON and figures.row() >= 0:
            name += f"-{figures.row()}-{figures.elapsed_ms}"
        if not self._files.write(name, VERSION, head, moves, make_room=self.drop_oldest):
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


def pack(session: "Session") -> "tuple[bytes, memoryview]":
    head, moves = savegame.pack(session)
    return struct.pack(FIGURES_FORMAT, *numbers_of(session)) + head, moves


def _number(name: str) -> int:
    """0 for a file that is none of ours."""
    digits = name.split(".")[0].split("-")[0]
    return int(digits) if _NAME.match(digits) else 0
