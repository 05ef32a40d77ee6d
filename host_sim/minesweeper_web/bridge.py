"""The browser's view: the Python half of the page. It runs under MicroPython's WebAssembly build.

The page sends a method's name and its arguments, as JSON. It numbers cells row by row, from 0.
"""

import json
import re
from array import array
from binascii import hexlify, unhexlify

from minesweeper.core.cells import cell_at, cells_of, column_of, row_of
from minesweeper.core.game import CHORD, DIG, LOST, MARK, READY, RUNNING, SET_QUESTION, WON, Game
from minesweeper.core.levels import LEVELS, check_size
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
from minesweeper.formats.movefile import MoveLog
from minesweeper.play import lessons, words
from minesweeper.play.session import DEALING, NO_BOARD, Session
from minesweeper.play.view import SessionView
from minesweeper.store import restore, savegame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_PHASE_NAMES = {
    READY: "ready",
    DEALING: "dealing",
    NO_BOARD: "no-board",
    RUNNING: "running",
    WON: "won",
    LOST: "lost",
}
_MOVES = {"dig": DIG, "chord": CHORD, "mark": MARK, "question": SET_QUESTION}
_MOST_MOVES = 10_000  # over ten for each cell of the largest board
_WARM_UP_GAMES = 4
_SIZE_FIELDS = ("width", "height", "mines")
_LONGEST_NUMBER = 8


def connect(entropy: str) -> "Callable[[str], str]":
    """`entropy` is a JSON list of random bytes, since this interpreter has no `os.urandom`."""
    _warm_up()
    page = Page(Pcg32(bytes(json.loads(entropy))))

    def receive(request: str) -> str:
        name, *values = json.loads(request)
        try:
            return json.dumps({"result": getattr(page, name)(*values)})
        except ValueError as error:
            return json.dumps({"problem": str(error)})

    return receive


def _warm_up() -> None:
    """A browser optimises WebAssembly only once it has run, which the first dig must not await."""
    game = Game(Pcg32())
    width, height, mines = LEVELS[-1]
    for _ in range(_WARM_UP_GAMES):
        game.new(width, height, mines)
        game.play(DIG, width // 2, height // 2)


class Page(SessionView):
    """A method that raises ValueError has changed nothing, and the player is shown the cause."""

    def __init__(self, generator: Pcg32) -> None:
        self._changed: list[int] = []
        self._focus = 0
        self._is_replaced = False
        self._flashes_counter = self._has_new_odds = self._has_new_step = False
        self._sight = (0, 0, 0, 0)
        self._message = ""
        self._session = Session(generator, None, _MOST_MOVES)
        self._session.watch(self)
        self._game = self._session.game

    # What the session tells a view is gathered up for the next `update`.

    def show_game(self) -> None:
        self._changed = list(cells_of(self._game.width, self._game.height))
        self._focus = self._session.focus
        self._is_replaced = True

    def show_cells(self, cells: "Sequence[int]", count: int) -> None:
        self._changed.extend(cells[:count])

    def show_counter(self, mines_left: int, flash: bool) -> None:
        self._flashes_counter = self._flashes_counter or flash

    def flash_cell(self, cell: int) -> None:
        self._focus = cell

    def show_message(self, message: int) -> None:
        self._message = words.sentence(message, self._session)
        self._has_new_step = bool(self._session.adviser.steps)

    def show_odds(self) -> None:
        self._has_new_odds = True

    def shows(self, cell: int) -> bool:
        left, top, right, bottom = self._sight
        return left <= column_of(cell) < right and top <= row_of(cell) < bottom

    def update(self) -> "dict[str, object]":
        session, game, adviser = self._session, self._game, self._session.adviser
        marks = adviser.steps[adviser.step][1] if adviser.steps else {}
        target = adviser.advice.cell if adviser.advice and self._has_new_step else 0
        update: dict[str, object] = {
            "width": game.width,
            "height": game.height,
            "mines": game.mines,
            "cells": [(self._number(cell), game.faces[cell]) for cell in self._changed],
            "marks": [(self._number(cell), bits) for cell, bits in marks.items()],
            "target": self._number(target) if target else None,
            "step": adviser.step,
            "steps": len(adviser.steps),
            "oddsOn": adviser.odds_on,
            "odds": self._odds() if self._has_new_odds else None,
            "focus": self._number(self._focus) if self._focus else None,
            "isReplaced": self._is_replaced,
            "minesLeft": game.mines - game.flags,
            "flashesCounter": self._flashes_counter,
            "seconds": game.elapsed_ms // 1000,
            "message": self._message,
            "isBusy": session.job is not None,
            "phase": _PHASE_NAMES[session.phase],
            "progress": session.progress,
            "title": words.title(session),
            "badges": words.badges(session),
            "flagMode": session.flag_mode,
            "questionMarks": game.question_marks,
            "hasMines": game.has_mines,
        }
        self._changed = []
        self._focus = 0
        self._is_replaced = self._flashes_counter = self._has_new_odds = self._has_new_step = False
        return update

    # Commands.

    def advance(self, milliseconds: int) -> None:
        self._session.advance(milliseconds)

    def play(self, gesture: str, number: int) -> bool:
        """Returns whether anything changed."""
        y, x = divmod(number, self._game.width)
        if gesture == "tap":
            return self._session.tap(cell_at(x, y))
        return self._session.play(_MOVES[gesture], cell_at(x, y))

    def act(self, name: str) -> None:
        """One of the session's actions that take no argument, such as `retry`."""
        getattr(self._session, name)()

    def hint(self, left: int, top: int, right: int, bottom: int) -> None:
        """It prefers the cells in sight, which end just before `right` and `bottom`."""
        self._sight = (left, top, right, bottom)
        self._session.hint()

    def work(self) -> bool:
        self._session.work()
        return self._session.job is not None

    def choose(self, no_guess: bool, question_marks: bool) -> None:
        self._session.no_guess = no_guess
        self._session.allow_question_marks(question_marks)

    def set_flag_mode(self, flag_mode: bool) -> None:
        self._session.set_flag_mode(flag_mode)

    def new(self, width: str, height: str, mines: str) -> None:
        self._session.new(*_read_size(width, height, mines))

    def seed(self, text: str) -> None:
        self._session.fix_seed(text.encode())

    def load(self, board_id: str) -> None:
        self._session.load(gameid.parse(board_id))

    def resume(self, data: str) -> None:
        """Open a save of any version up to `savegame.VERSION`."""
        restore.Saved(unhexlify(data)).resume(self._session)

    # Questions.

    def levels(self) -> "list[tuple[str, tuple[int, int, int]]]":
        return [(words.level_name(level), size) for level, size in enumerate(LEVELS)]

    def how_to_play(self) -> "dict[str, object]":
        patterns = []
        for pattern in lessons.PATTERNS:
            cells = cells_of(pattern.width, pattern.height)
            steps = [(text, [on.get(cell, 0) for cell in cells]) for text, on in pattern.steps]
            faces = [pattern.faces[cell] for cell in cells]
            patterns.append(
                {"title": pattern.title, "width": pattern.width, "faces": faces, "steps": steps}
            )
        return {"patterns": patterns, "threeBv": words.THREE_BV}

    def check_size(self, width: str, height: str, mines: str) -> None:
        _read_size(width, height, mines)

    def is_in_play(self, board_id: str) -> bool:
        """Whether the game under way is on this board."""
        board, game = gameid.parse(board_id), self._game
        return (
            self._session.phase == RUNNING
            and (board.width, board.height, len(board.mines))
            == (game.width, game.height, game.mines)
            and all(game.is_mine(cell) for cell in board.mines)
        )

    def save_version(self) -> int:
        return savegame.VERSION

    def save(self) -> str:
        return "".join(hexlify(piece).decode() for piece in savegame.pack(self._session))

    def board_id(self) -> str:
        return gameid.game_id(self._game)

    def move_file(self) -> str:
        """The game on the screen, or "" before its first dig.

        Logging a first dig takes longer than a frame, so a copy of the game is replayed instead.
        """
        game, moves = self._game, self._session.moves
        if not game.has_mines:
            return ""
        copy = Game(Pcg32())
        copy.new(game.width, game.height, game.mines)
        cells = cells_of(game.width, game.height)
        copy.lay(array("H", [cell for cell in cells if game.is_mine(cell)]))
        lines: list[str] = []
        copy.on_move = MoveLog(copy, lines.append).moved
        for move, cell, _ in moves:
            copy.play_at(move, cell)
        if moves.is_cut or copy.faces != game.faces:
            lines = []
            MoveLog(game, lines.append)  # which begins with moves that lead to the position
        return "".join(line + "\n" for line in lines)

    def _odds(self) -> list[int]:
        """A percent for each cell, or -1 where there is none. Empty if there are no odds."""
        adviser, game = self._session.adviser, self._game
        cells = cells_of(game.width, game.height) if adviser.odds else ()
        return [adviser.percent(cell) for cell in cells]

    def _number(self, cell: int) -> int:
        return row_of(cell) * self._game.width + column_of(cell)


def _read_size(*texts: str) -> list[int]:
    """An error begins with the name of the field at fault, and gives its range."""
    typed = [text.strip() for text in texts]
    # 0 is outside every range, so it stands for whatever is not a whole number.
    size = [
        int(text) if len(text) <= _LONGEST_NUMBER and re.match("[0-9]+$", text) else 0
        for text in typed
    ]
    try:
        check_size(*size)
    except ValueError as error:
        rule = str(error).split(",")[0]
    else:
        return size
    text = typed[_SIZE_FIELDS.index(rule.split()[0])]
    raise ValueError(f"{rule}, not {text}" if 0 < len(text) <= _LONGEST_NUMBER else rule)
