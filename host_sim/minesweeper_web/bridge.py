"""The browser's view: the Python half of the page. It runs under MicroPython's WebAssembly build.

The page sends a method's name and its arguments, as JSON. It numbers cells row by row, from 0.
"""

import json
import re
from array import array
from binascii import hexlify, unhexlify

from minesweeper.core.cells import CLOSED, cell_at, column_of, row_of
from minesweeper.core.game import CHORD, DIG, MARK, RUNNING, SET_QUESTION, Game
from minesweeper.core.levels import LEVEL_NAMES, LEVELS, check_size
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
from minesweeper.formats.movefile import MoveLog
from minesweeper.store import savegame
from minesweeper_sim.session import Session, SessionView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_STATE_NAMES = ("ready", "running", "won", "lost")
_MOVES = {"dig": DIG, "chord": CHORD, "mark": MARK, "question": SET_QUESTION}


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
    for _ in range(4):
        game.new(30, 16, 99)
        game.play(DIG, 15, 8)


class Page(SessionView):
    """A method that raises ValueError has changed nothing, and the player is shown the cause."""

    def __init__(self, generator: Pcg32) -> None:
        self._changed: list[int] = []
        self._focus = 0
        self._flashes_counter = False
        self._message = ""
        self._opening = b""  # the game as it was when it was last replaced or rewound
        self._moves: list[tuple[int, int]] = []
        self._session = Session(self, generator)
        self._game = self._session.game
        self._game.on_move = lambda move, cell: self._moves.append((move, cell))

    # What the core tells a view is gathered up for the next `update`.

    def show_board(self, width: int, height: int) -> None:
        self._changed = self._all_cells()
        self._opening = savegame.pack(self._game)
        self._moves = []

    def show_cells(self, cells: "Sequence[int]", count: int) -> None:
        self._changed.extend(cells[:count])

    def show_counter(self, mines_left: int, flash: bool) -> None:
        self._flashes_counter = self._flashes_counter or flash

    def flash_cell(self, cell: int) -> None:
        self._focus = cell

    def show_message(self, text: str) -> None:
        self._message = text

    def update(self) -> "dict[str, object]":
        session, game = self._session, self._game
        update: dict[str, object] = {
            "width": game.width,
            "height": game.height,
            "mines": game.mines,
            "cells": [(self._number(cell), game.faces[cell]) for cell in self._changed],
            "highlights": [(self._number(cell), hue) for cell, hue in session.highlights.items()],
            "focus": self._number(self._focus) if self._focus else None,
            "minesLeft": game.mines - game.flags,
            "flashesCounter": self._flashes_counter,
            "seconds": game.elapsed_ms // 1000,
            "message": self._message,
            "state": _STATE_NAMES[game.state],
            "isBusy": session.is_busy(),
            "phase": session.phase,
            "progress": session.progress(),
            "title": session.title(),
            "badges": session.badges(),
            "hasMines": game.has_mines,
        }
        self._changed = []
        self._focus = 0
        self._flashes_counter = False
        return update

    # Commands.

    def advance(self, milliseconds: int) -> None:
        self._game.advance(milliseconds)

    def play(self, gesture: str, number: int) -> None:
        y, x = divmod(number, self._game.width)
        if gesture == "flag-tap":  # in flag mode a tap never digs a closed cell
            gesture = "chord" if self._game.faces[cell_at(x, y)] < CLOSED else "mark"
        self._session.play(_MOVES[gesture], x, y)

    def act(self, name: str) -> None:
        """One of the session's actions that take no argument, such as `hint`."""
        getattr(self._session, name)()

    def work(self) -> bool:
        self._session.work()
        return self._session.is_busy()

    def choose(self, no_guess: bool, question_marks: bool) -> None:
        self._session.wants_no_guess = no_guess
        self._game.question_marks = question_marks

    def new(self, width: str, height: str, mines: str) -> None:
        size = _read_size(width, height, mines)
        self._session.new(size[0], size[1], size[2], self._session.wants_no_guess)

    def seed(self, text: str) -> None:
        self._game.generator.seed(text.encode())

    def load(self, board_id: str) -> None:
        self._session.load(gameid.parse(board_id))

    def resume(self, data: str) -> None:
        """Open a save of `savegame.VERSION`, so far the only one."""
        savegame.unpack(self._game, unhexlify(data))
        self._session.begin("Your game is as you left it." if self._game.state == RUNNING else "")

    # Questions.

    def levels(self) -> "list[tuple[str, tuple[int, int, int]]]":
        return [(name, LEVELS[index]) for index, name in enumerate(LEVEL_NAMES)]

    def check_size(self, width: str, height: str, mines: str) -> None:
        _read_size(width, height, mines)

    def is_in_play(self, board_id: str) -> bool:
        """Whether the game under way is on this board."""
        board, game = gameid.parse(board_id), self._game
        return (
            game.state == RUNNING
            and (board.width, board.height, len(board.mines))
            == (game.width, game.height, game.mines)
            and all(game.is_mine(cell) for cell in board.mines)
        )

    def save_version(self) -> int:
        return savegame.VERSION

    def save(self) -> str:
        return hexlify(savegame.pack(self._game)).decode()

    def board_id(self) -> str:
        return self._session.board_id()

    def move_file(self) -> str:
        """The game on the screen, or "" before its first dig.

        Logging a first dig takes longer than a frame, so a copy of the game is replayed instead.
        """
        game, copy = self._game, Game(Pcg32())
        savegame.unpack(copy, self._opening)
        if game.has_mines and not copy.has_mines:
            copy.lay(array("H", [cell for cell in self._all_cells() if game.is_mine(cell)]))
        lines: list[str] = []
        copy.on_move = MoveLog(copy, lines.append).moved
        for move, cell in self._moves:
            copy.play(move, column_of(cell), row_of(cell))
        return "".join(line + "\n" for line in lines)

    def _all_cells(self) -> list[int]:
        return [cell_at(x, y) for y in range(self._game.height) for x in range(self._game.width)]

    def _number(self, cell: int) -> int:
        return row_of(cell) * self._game.width + column_of(cell)


def _read_size(*texts: str) -> list[int]:
    if not all(len(text) < 9 and re.match("[0-9]+$", text) for text in texts):
        raise ValueError("the width, the height and the mines must be whole numbers")
    size = [int(text) for text in texts]
    check_size(*size)
    return size
