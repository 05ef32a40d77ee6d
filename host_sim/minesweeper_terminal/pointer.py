"""Mouse buttons on the board. A move is made on release, so sliding off a cell calls it off."""

import time
from typing import NamedTuple

from minesweeper.core.cells import CLOSED, FLAG, cell_at
from minesweeper.core.game import CHORD, MARK, SET_QUESTION
from minesweeper.play.session import Session

_QUESTION_SECONDS = 0.5


class _Press(NamedTuple):
    button: str
    cell: int
    time: float


class Pointer:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._press: _Press | None = None

    def on_mouse(self, name: str, place: tuple[int, int] | None) -> bool:
        """Return whether a button went down on a cell."""
        session = self._session
        press, self._press = self._press, None
        if place is None:
            return False
        cell = cell_at(*place)
        if name in ("LEFT", "MIDDLE", "RIGHT"):
            is_both = press is not None and {press.button, name} == {"LEFT", "RIGHT"}
            self._press = _Press("MIDDLE" if is_both else name, cell, time.monotonic())
        elif name.endswith("RELEASED") and press and press.cell == cell:
            if press.button == "LEFT":
                session.tap(cell)
            else:
                session.play(CHORD if press.button == "MIDDLE" else session.hold_move(), cell)
        return self._press is not None

    def check_hold(self) -> None:
        press, session = self._press, self._session
        if not (press and press.button == "RIGHT" and session.hold_move() == MARK):
            return
        # A hold that can set no question mark is only a slow click, and marks on release.
        if time.monotonic() - press.time >= _QUESTION_SECONDS and self._can_question(press.cell):
            session.play(SET_QUESTION, press.cell)
            self._press = None

    def _can_question(self, cell: int) -> bool:
        """Asked first, since every try would count as a click."""
        return self._session.game.faces[cell] in (CLOSED, FLAG)
