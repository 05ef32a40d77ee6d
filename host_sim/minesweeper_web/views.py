"""What a session tells its view, gathered up until the page asks for an update.

The page numbers cells row by row, from 0.
"""

from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at, cells_of, column_of, row_of
from minesweeper.core.game import DIG, LOST, READY, RUNNING, WON
from minesweeper.play import words
from minesweeper.play.finished import is_finished
from minesweeper.play.playback import Playback
from minesweeper.play.session import DEALING, NO_BOARD, Session
from minesweeper.play.shown import ShownGame
from minesweeper.play.view import ADVICE, SessionView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_PHASE_NAMES = {
    READY: "ready",
    DEALING: "dealing",
    NO_BOARD: "no-board",
    RUNNING: "running",
    WON: "won",
    LOST: "lost",
}


class GameView(SessionView):
    """sight: the columns and rows in view, as left, top, and just past the right and the bottom.

    remark: words of the page's own, which stand in for the message until something changes.
    """

    def __init__(self, session: ShownGame) -> None:
        self.session = session
        self.sight = (0, 0, 0, 0)
        self.remark = self._message = ""
        self._game = session.game
        self._changed: list[int] = []
        self._focus = 0
        self._is_replaced = self._flashes_counter = self._has_new_odds = self._has_new_step = False
        session.watch(self)

    def show_game(self) -> None:
        self.redraw()
        self._focus = self.session.focus
        self._is_replaced = True

    def show_cells(self, cells: "Sequence[int]", count: int) -> None:
        self._changed.extend(cells[:count])
        self.remark = ""

    def show_counter(self, mines_left: int, flash: bool) -> None:
        self._flashes_counter = self._flashes_counter or flash

    def flash_cell(self, cell: int) -> None:
        self._focus = cell

    def show_message(self, message: int) -> None:
        self._message = words.sentence(message, self.session)
        self._has_new_step = bool(self.session.adviser.steps)
        self.remark = ""

    def show_odds(self) -> None:
        self._has_new_odds = True

    def shows(self, cell: int) -> bool:
        left, top, right, bottom = self.sight
        return left <= column_of(cell) < right and top <= row_of(cell) < bottom

    def redraw(self) -> None:
        self._changed = list(cells_of(self._game.width, self._game.height))
        self._has_new_odds = True

    def number(self, cell: int) -> int:
        return row_of(cell) * self._game.width + column_of(cell)

    def cell(self, number: int) -> int:
        y, x = divmod(number, self._game.width)
        return cell_at(x, y)

    def update(self, fades_numbers: bool) -> "dict[str, object]":
        session, game, adviser = self.session, self._game, self.session.adviser
        own = session if isinstance(session, Session) else None
        target = self._target() if self._has_new_step else 0
        update: dict[str, object] = {
            "width": game.width,
            "height": game.height,
            "mines": game.mines,
            "cells": [(self.number(cell), game.faces[cell]) for cell in self._changed],
            "finished": self._finished() if fades_numbers else [],
            "marks": [(self.number(cell), bits) for cell, bits in self._marks().items()],
            "target": self.number(target) if target else None,
            "step": adviser.step,
            "steps": len(adviser.steps),
            "oddsOn": adviser.odds_on,
            "odds": self._odds() if self._has_new_odds else None,
            "focus": self.number(self._focus) if self._focus else None,
            "isReplaced": self._is_replaced,
            "minesLeft": game.mines - game.flags,
            "flashesCounter": self._flashes_counter,
            "seconds": game.elapsed_ms // 1000,
            "message": self.remark or self._message,
            "isBusy": session.job is not None,
            "phase": _PHASE_NAMES[session.phase],
            "progress": own.progress if own else 0,
            "title": words.title(session),
            "badges": words.badges(session),
            "flagMode": bool(own and own.flag_mode),
            "holdDigs": bool(own and own.hold_move() == DIG),
            "questionMarks": game.question_marks,
            "hasMines": game.has_mines,
            "review": None,
        }
        self._changed = []
        self._focus = 0
        self._is_replaced = self._flashes_counter = self._has_new_odds = self._has_new_step = False
        return update

    def _marks(self) -> dict[int, int]:
        adviser = self.session.adviser
        return adviser.steps[adviser.step][1] if adviser.steps else {}

    def _target(self) -> int:
        return self.session.adviser.cursor()

    def _finished(self) -> "list[tuple[int, bool]]":
        """For each number that has changed or is beside a change, whether it is finished."""
        faces = self._game.faces
        near = set(self._changed)
        if len(near) < self._game.width * self._game.height:
            near.update([cell + step for cell in self._changed for step in NEIGHBOURS])
        return [(self.number(at), is_finished(faces, at)) for at in near if 0 < faces[at] < CLOSED]

    def _odds(self) -> list[int]:
        """A percent for each cell, or -1 where there is none. Empty if there are no odds."""
        adviser, game = self.session.adviser, self._game
        cells = cells_of(game.width, game.height) if adviser.odds else ()
        return [adviser.percent(cell) for cell in cells]


class ReviewView(GameView):
    def __init__(self, playback: Playback) -> None:
        GameView.__init__(self, playback)
        self.playback = playback
        GameView.show_game(self)

    def show_game(self) -> None:
        """Every step comes this way, and a board that was centred anew each time would jump."""
        self.redraw()
        self._focus = self.playback.focus

    def show_message(self, message: int) -> None:
        """The words stay until the next ones come, so that they do not flicker."""
        if message == ADVICE:
            GameView.show_message(self, message)

    def update(self, fades_numbers: bool) -> "dict[str, object]":
        playback = self.playback
        update = GameView.update(self, fades_numbers)
        update["review"] = {
            "dig": playback.dig,
            "digs": playback.digs,
            "isPlaying": playback.is_playing,
        }
        return update

    def _target(self) -> int:
        return self.playback.focus if self._marks() else 0
