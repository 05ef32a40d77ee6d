"""What a shown game tells its view, gathered up until the page asks for an update.

The page numbers cells row by row, from 0.
"""

from minesweeper.core.cells import CLOSED, NEIGHBOURS, cell_at, cells_of, column_of, row_of
from minesweeper.core.game import DIG, LOST, READY, RUNNING, WON
from minesweeper.play import words
from minesweeper.play.finished import is_finished
from minesweeper.play.messages import sentence
from minesweeper.play.playback import Playback
from minesweeper.play.session import DEALING, NO_BOARD, Session
from minesweeper.play.shown import ShownGame
from minesweeper.play.view import ADVICE, THINKING, SessionView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from minesweeper.play.study import Study

_PHASE_NAMES = {
    READY: "ready",
    DEALING: "dealing",
    NO_BOARD: "no-board",
    RUNNING: "running",
    WON: "won",
    LOST: "lost",
}


class BoardView(SessionView):
    """sight: the columns and rows in view, as left, top, and just past the right and the bottom.

    remark: words of the page's own, which stand in for the message until something changes.
    """

    mode = ""

    def __init__(self, shown: ShownGame) -> None:
        self.shown = shown
        self.sight = (0, 0, 0, 0)
        self.remark = self._message = ""
        self._game = shown.game
        self._changed: list[int] = []
        self._focus = self._moved_at = 0
        self._is_replaced = self._flashes_counter = self._has_new_odds = self._has_new_step = False
        shown.watch(self)
        BoardView.show_game(self)

    def show_game(self) -> None:
        self.redraw()
        self._focus = self.shown.focus
        self._is_replaced = True

    def show_cells(self, cells: "Sequence[int]", count: int) -> None:
        self._changed.extend(cells[:count])
        self._moved_at = self._moved_at or cells[0]
        self.remark = ""

    def show_counter(self, mines_left: int, flash: bool) -> None:
        self._flashes_counter = self._flashes_counter or flash

    def flash_cell(self, cell: int) -> None:
        self._focus = cell

    def show_message(self, message: int) -> None:
        self._message = sentence(message, self.shown)
        self._has_new_step = bool(self.shown.adviser.steps)
        self.remark = ""

    def show_odds(self) -> None:
        self._has_new_odds = True

    def shows(self, cell: int) -> bool:
        left, top, right, bottom = self.sight
        return left <= column_of(cell) < right and top <= row_of(cell) < bottom

    def redraw(self) -> None:
        self._changed = list(cells_of(self._game.width, self._game.height))
        self._moved_at = 0
        self._has_new_odds = True

    def number(self, cell: int) -> "int | None":
        """None for cell 0, which stands for no cell."""
        return row_of(cell) * self._game.width + column_of(cell) if cell else None

    def cell(self, number: int) -> int:
        y, x = divmod(number, self._game.width)
        return cell_at(x, y)

    def update(self, fades_numbers: bool) -> "dict[str, object]":
        shown, game, adviser = self.shown, self._game, self.shown.adviser
        marks = [(self.number(cell), bits) for cell, bits in adviser.drawn().items()]
        has_new_figures = self._has_new_odds or (adviser.odds and self._changed)
        about_odds = adviser.odds.sentence() if adviser.odds else ""
        update: dict[str, object] = {
            "mode": self.mode,
            "width": game.width,
            "height": game.height,
            "mines": game.mines,
            "cells": [(self.number(cell), game.faces[cell]) for cell in self._changed],
            "movedAt": self.number(self._moved_at),
            "finished": self._finished() if fades_numbers else [],
            "marks": marks if adviser.steps else [],
            "isNewStep": self._has_new_step,
            "isFollowed": adviser.is_followed,
            "target": self.number(adviser.cursor()) if self._has_new_step else None,
            "step": adviser.step,
            "steps": len(adviser.steps),
            "oddsOn": adviser.odds_on,
            "odds": self._odds() if has_new_figures else None,
            "bestGuess": marks[0][0] if marks and not adviser.steps else None,
            "focus": self.number(self._focus),
            "isReplaced": self._is_replaced,
            "minesLeft": game.mines - game.flags,
            "flashesCounter": self._flashes_counter,
            "seconds": game.elapsed_ms // 1000,
            "message": self.remark or self._message or about_odds,
            "isThinking": adviser.message == THINKING,
            "phase": _PHASE_NAMES[shown.phase],
            "title": words.title(shown),
            "badges": words.badges(shown),
            "isNoGuess": shown.is_no_guess(),
            "questionMarks": game.question_marks,
            "hasMines": game.has_mines,
            "progress": 0,
            "flagMode": False,
            "holdDigs": False,
            "review": None,
        }
        self._changed = []
        self._focus = self._moved_at = 0
        self._is_replaced = self._flashes_counter = self._has_new_odds = self._has_new_step = False
        return update

    def _finished(self) -> "list[tuple[int | None, bool]]":
        """For each number that has changed or is beside a change, whether it is finished."""
        faces = self._game.faces
        near = set(self._changed)
        if len(near) < self._game.width * self._game.height:
            near.update([cell + step for cell in self._changed for step in NEIGHBOURS])
        return [(self.number(at), is_finished(faces, at)) for at in near if 0 < faces[at] < CLOSED]

    def _odds(self) -> "list[tuple[int, int]]":
        """Each cell's percent to draw and percent to speak, or -1. Empty without odds."""
        adviser, game = self.shown.adviser, self._game
        cells = cells_of(game.width, game.height) if adviser.odds else ()
        return [(adviser.figure(cell), adviser.percent(cell)) for cell in cells]


class OwnView(BoardView):
    mode = "game"

    def __init__(self, session: Session) -> None:
        BoardView.__init__(self, session)
        self._session = session

    def update(self, fades_numbers: bool) -> "dict[str, object]":
        session = self._session
        self._moved_at = self._moved_at and session.focus  # a chord spreads from its number
        update = BoardView.update(self, fades_numbers)
        update["progress"] = session.progress
        update["flagMode"] = session.flag_mode
        update["holdDigs"] = session.hold_move() == DIG
        if session.phase == WON:
            update["message"] = ""  # the result takes its place
        return update


class PositionView(BoardView):
    mode = "position"

    def __init__(self, study: "Study") -> None:
        BoardView.__init__(self, study)
        self.study = study


class ReviewView(BoardView):
    mode = "review"

    def __init__(self, playback: Playback) -> None:
        BoardView.__init__(self, playback)
        self.playback = playback

    def show_game(self) -> None:
        """Every step comes this way, and a board that was centred anew each time would jump."""
        self.redraw()
        self._focus = self.playback.focus

    def show_message(self, message: int) -> None:
        """The words stay until the next ones come, so that they do not flicker."""
        if message == ADVICE:
            BoardView.show_message(self, message)

    def update(self, fades_numbers: bool) -> "dict[str, object]":
        playback = self.playback
        update = BoardView.update(self, fades_numbers)
        update["review"] = {
            "dig": playback.dig,
            "digs": playback.digs,
            "isPlaying": playback.is_playing,
            "mistakes": playback.mistakes or [],
        }
        return update
