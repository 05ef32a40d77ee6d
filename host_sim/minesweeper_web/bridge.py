"""The Python half of the page. It runs under MicroPython's WebAssembly build.

The page sends a method's name and its arguments, as JSON. It numbers cells row by row, from 0.
"""

import json
import re
from array import array
from binascii import unhexlify

from minesweeper.core.cells import NEIGHBOURS, cell_at, cells_of
from minesweeper.core.game import CHORD, DIG, MARK, RUNNING, SET_QUESTION, Game
from minesweeper.core.levels import LEVELS, check_size
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
from minesweeper.formats.timed import move_file_of
from minesweeper.play import lessons, words
from minesweeper.play.jump import Jump
from minesweeper.play.moves import UNCOUNTED
from minesweeper.play.session import Session
from minesweeper.store import restore, savegame
from minesweeper.store.files import Files
from minesweeper_web.past import Past
from minesweeper_web.stored import StoredFiles, hex_of
from minesweeper_web.views import GameView, ReviewView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_MOVES = {"dig": DIG, "chord": CHORD, "mark": MARK, "question": SET_QUESTION}
_MOST_MOVES = 10_000  # over ten for each cell of the largest board
_WARM_UP_GAMES = 4
_SIZE_FIELDS = ("width", "height", "mines")
_LONGEST_NUMBER = 8


def connect(entropy: str, ask_storage: "Callable[[str], str]") -> "Callable[[str], str]":
    """`entropy` is a JSON list of random bytes, since this interpreter has no `os.urandom`."""
    _warm_up()
    page = Page(Pcg32(bytes(json.loads(entropy))), StoredFiles(ask_storage))
    parts = {"": page, "past": page.past}

    def receive(request: str) -> str:
        name, *values = json.loads(request)
        part, _, method = name.rpartition(".")
        try:
            return json.dumps({"result": getattr(parts[part], method)(*values)})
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


class Page:
    """A method that raises ValueError has changed nothing, and the player is shown the cause."""

    def __init__(self, generator: Pcg32, files: Files) -> None:
        self._session = Session(generator, None, _MOST_MOVES)
        self._game = self._session.game
        self._view = GameView(self._session)
        self._review: ReviewView | None = None  # while it shows, the player's own game waits
        self._tour = Jump()
        self._fades_numbers = False
        self.past = Past(self._session, files)

    def update(self) -> "dict[str, object]":
        return self._shown().update(self._fades_numbers)

    # Commands.

    def advance(self, milliseconds: int) -> None:
        self._shown().session.advance(milliseconds)

    def play(self, gesture: str, number: int) -> bool:
        """Returns whether anything changed."""
        if self._review:
            return False
        session, cell = self._session, self._view.cell(number)
        if gesture == "tap":
            return session.tap(cell)
        return session.play(session.hold_move() if gesture == "hold" else _MOVES[gesture], cell)

    def act(self, name: str, *values: int) -> None:
        """One of the actions of the session or the playback that is showing, such as `retry`."""
        getattr(self._shown().session, name)(*values)

    def hint(self, left: int, top: int, right: int, bottom: int) -> None:
        """It prefers the cells in sight, which end just before `right` and `bottom`."""
        self._view.sight = (left, top, right, bottom)
        self._session.hint()

    def jump(self, left: int, top: int, right: int, bottom: int) -> "int | None":
        """The nearest unfinished cell outside those in sight."""
        stop = self._tour.next_stop(self._game, cell_at(left, top), cell_at(right - 1, bottom - 1))
        self._view.remark = "" if stop else "All unfinished numbers are in view."
        return self._view.number(stop) if stop else None

    def work(self) -> bool:
        session = self._shown().session
        session.work()
        return session.job is not None

    def choose(self, settings: dict[str, bool]) -> None:
        session = self._session
        session.no_guess = settings["noGuess"]
        session.allow_question_marks(settings["questionMarks"])
        session.choose(settings["tapFlags"], not settings["noChording"], settings["keepFlagMode"])
        if settings["fadeNumbers"] != self._fades_numbers:
            self._fades_numbers = settings["fadeNumbers"]
            self._shown().redraw()

    def settle(self) -> None:
        """End any long work, since a past game needs the same buffers."""
        self._session.cancel_deal()
        while self._session.job:
            self._session.work()

    def open_review(self) -> None:
        """Show the game that was last chosen from the past, in place of the player's own."""
        self.settle()
        self._review = ReviewView(self.past.playback())

    def close_review(self) -> None:
        self._review = None
        self._view.show_game()

    def play_on(self) -> None:
        if self._review:
            self._review.playback.play_on(self._session)
            self.close_review()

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

    def is_under_way(self) -> bool:
        """Of the player's own game, even while a review shows."""
        return self._session.phase == RUNNING

    def chord(self, number: int) -> list[int]:
        """The cells that a chord here would open."""
        cells = array("H", bytes(2 * len(NEIGHBOURS)))
        count = self._session.list_chord(cells, self._view.cell(number)) * self.is_under_way()
        return [self._view.number(cell) for cell in cells[:count]]

    def save_version(self) -> int:
        return savegame.VERSION

    def save(self) -> str:
        return hex_of(*savegame.pack(self._session))

    def board_id(self) -> str:
        return gameid.game_id(self._game)

    def move_file(self) -> str:
        """The game in play, or "" before its mines are laid."""
        game, moves = self._game, self._session.moves
        clicks = moves.clicks % UNCOUNTED
        return move_file_of(game, moves, moves.is_cut, clicks) if game.has_mines else ""

    def _shown(self) -> GameView:
        return self._review or self._view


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
