"""The Python half of the page. It runs under MicroPython's WebAssembly build.

The page sends a method's name and its arguments, as JSON. It numbers cells row by row, from 0.
"""

import json
import re
from array import array
from binascii import unhexlify

from minesweeper.core.cells import CLOSED, FLAG, NEIGHBOURS, cell_at, cells_of
from minesweeper.core.game import (
    CHORD,
    CLEAR,
    DIG,
    MARK,
    READY,
    RUNNING,
    SET_FLAG,
    SET_QUESTION,
    Game,
)
from minesweeper.core.levels import LEVELS, check_size
from minesweeper.core.pcg32 import Pcg32
from minesweeper.formats import gameid
from minesweeper.formats.timed import move_file_of
from minesweeper.play import lessons, marks, questions, tunes, words
from minesweeper.play.jump import Jump
from minesweeper.play.moves import UNCOUNTED
from minesweeper.play.session import Session
from minesweeper.store import restore, savegame
from minesweeper.store.files import Files
from minesweeper.store.history import game_in_play
from minesweeper_web.past import Past
from minesweeper_web.stored import StoredFiles, hex_of
from minesweeper_web.views import BoardView, OwnView, PositionView, ReviewView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from minesweeper.play.shown import Worker

_MOVES = {"dig": DIG, "chord": CHORD, "mark": MARK, "question": SET_QUESTION}
_MOST_MOVES = 10_000  # over ten for each cell of the largest board
_MOST_REVIEWED = 2 * _MOST_MOVES
_WARM_UP_GAMES = 4
_SIZE_FIELDS = ("width", "height", "mines")
_LONGEST_NUMBER = 8
_ONLY_A_GUESS = "That cell is only a guess. Press Enter again to dig it."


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
        self._view = OwnView(self._session)
        self._other: ReviewView | PositionView | None = None  # the player's own game waits for it
        self._tour = Jump()
        self._fades_numbers = False
        self.past = Past(self._session, files)

    def update(self) -> "dict[str, object]":
        update = self._in_sight().update(self._fades_numbers)
        update["isBusy"] = self._worker().job is not None
        return update

    # Commands.

    def advance(self, milliseconds: int) -> None:
        self._in_sight().shown.advance(milliseconds)

    def play(self, gesture: str, number: int) -> bool:
        """Returns whether anything changed."""
        session, cell = self._session, self._in_sight().cell(number)
        if isinstance(self._other, PositionView):
            return self._other.study.play(MARK if gesture in ("hold", "mark") else DIG, cell)
        if self._other:
            return False
        if session.phase <= RUNNING:
            self.past.stop_counting()  # so that no move has to wait for it
        if gesture == "tap":
            return session.tap(cell)
        return session.play(session.hold_move() if gesture == "hold" else _MOVES[gesture], cell)

    def act(self, name: str, *values: int) -> None:
        """One of the actions of whatever is showing, such as a session's `retry`."""
        getattr(self._in_sight().shown, name)(*values)

    def hint(self, left: int, top: int, right: int, bottom: int) -> None:
        """It prefers the cells in sight, which end just before `right` and `bottom`."""
        self._in_sight().sight = (left, top, right, bottom)
        self.act("hint")

    def follow_hint(self) -> bool:
        """What Enter does while a hint shows: its next step, and at last what it says to do.

        It never digs a cell that is not proven safe. Returns False if the hint is a guess.
        """
        view = self._in_sight()
        adviser, faces = view.shown.adviser, view.shown.game.faces
        if adviser.step + 1 < len(adviser.steps) or self._other:
            adviser.next_step()
            return True
        drawn = adviser.drawn()
        for cell in [adviser.cursor()] + sorted(drawn):  # noqa: RUF005
            if drawn.get(cell, 0) & marks.TICK and faces[cell] >= CLOSED:
                return self._session.play(DIG if faces[cell] == CLOSED else CLEAR, cell) or True
            if drawn.get(cell, 0) & marks.CROSS and faces[cell] != FLAG:
                return self._session.play(SET_FLAG, cell) or True
        if not drawn.get(adviser.cursor(), 0) & marks.FRAME:
            return True
        view.remark = _ONLY_A_GUESS
        return False

    def jump(self, left: int, top: int, right: int, bottom: int) -> "int | None":
        """The nearest unfinished cell outside those in sight."""
        stop = self._tour.next_stop(self._game, cell_at(left, top), cell_at(right - 1, bottom - 1))
        self._view.remark = "" if stop else "All unfinished numbers are in view."
        return self._view.number(stop)

    def work(self) -> bool:
        self._worker().work()
        return self._worker().job is not None

    def choose(self, settings: dict[str, bool]) -> None:
        session = self._session
        session.no_guess = settings["noGuess"]
        session.allow_question_marks(settings["questionMarks"])
        session.choose(settings["tapFlags"], not settings["noChording"], settings["keepFlagMode"])
        if settings["fadeNumbers"] != self._fades_numbers:
            self._fades_numbers = settings["fadeNumbers"]
            self._in_sight().redraw()

    def review_own_game(self) -> None:
        self._show(ReviewView(self.past.review(game_in_play(self._session))))

    def review_chosen(self) -> None:
        assert self.past.chosen
        self._show(ReviewView(self.past.review(self.past.chosen)))

    def open_text(self, text: str) -> "str | None":
        """Show a recorded game or a position. Of a board that has no moves, only return the ID."""
        # Imported here, so that the page starts without compiling the readers.
        from minesweeper.formats import any_text, minefile
        from minesweeper.play.recorded import session_of
        from minesweeper.play.study import Study

        if minefile.is_position(text):
            self._show(PositionView(Study(minefile.read(text))))
            return None
        recording = any_text.read(text)[-1]
        if len(recording.moves) > _MOST_REVIEWED:
            raise ValueError(f"this page reviews a game of at most {_MOST_REVIEWED:,} moves")
        if not recording.moves:
            return gameid.id_of(recording.board)
        self._show(ReviewView(self.past.review(game_in_play(session_of(recording)))))
        return None

    def show_own_game(self) -> None:
        self._other = None
        self._view.show_game()

    def play_on(self) -> None:
        if isinstance(self._other, ReviewView):
            self._other.playback.position().play_on(self._session)
            self.show_own_game()

    def new(
        self,
        width: str,
        height: str,
        mines: str,
        seed: "str | None" = None,
        no_guess: "bool | None" = None,
    ) -> None:
        """A link's `seed` and `no_guess` hold for this one game."""
        size = _read_size(width, height, mines)
        self._session.new(*size, seed=None if seed is None else seed.encode(), no_guess=no_guess)

    def deal_as_linked(self, seed: "str | None", no_guess: bool) -> None:
        """A save does not say how its board is to be dealt, so a reload must say that again."""
        game = self._game
        if game.state == READY and not game.has_mines:
            self.new(str(game.width), str(game.height), str(game.mines), seed, no_guess)

    def forget_game(self) -> None:
        """Start another, and leave the history alone, since this one goes on in another tab."""
        session = self._session
        keeper, session.keeper = session.keeper, None
        session.restart()
        session.keeper = keeper

    def load(self, board_id: str) -> None:
        self._session.load(gameid.parse(board_id))

    def resume(self, data: str, is_kept: bool) -> None:
        """Open a save of any version up to `savegame.VERSION`.

        is_kept: if the game has ended, the history has it already.
        """
        restore.Saved(unhexlify(data)).resume(self._session)
        self._session.unkept &= not is_kept

    # Questions.

    def levels(self) -> "list[tuple[str, tuple[int, int, int]]]":
        return [(words.level_name(level), size) for level, size in enumerate(LEVELS)]

    def patterns(self) -> "list[dict[str, object]]":
        patterns: list[dict[str, object]] = []
        for pattern in lessons.PATTERNS:
            cells = cells_of(pattern.width, pattern.height)
            steps = [(text, [on.get(cell, 0) for cell in cells]) for text, on in pattern.steps]
            faces = [pattern.faces[cell] for cell in cells]
            patterns.append(
                {"title": pattern.title, "width": pattern.width, "faces": faces, "steps": steps}
            )
        return patterns

    def tunes(self) -> "dict[str, list[tuple[int, int]]]":
        """Each note as its pitch in hertz and its length in milliseconds."""
        return {
            name: [(10 * tune[at], tune[at + 1]) for at in range(0, len(tune), 2)]
            for name, tune in (("win", tunes.WIN), ("record", tunes.RECORD), ("loss", tunes.LOSS))
        }

    def before_help(self, kind: str) -> "tuple[str, str] | None":
        what = questions.HINT if kind == "hint" else questions.ODDS
        return questions.before_help(self._session, what) if self._session.is_ranked() else None

    def cost_of_leaving(self) -> "str | None":
        """None if no game is under way."""
        return questions.cost_of_leaving(self._session) if self.is_under_way() else None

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

    def chord(self, number: int) -> "list[int | None]":
        """The cells that a chord here would open."""
        if self._other or not self.is_under_way():
            return []
        cells = array("H", bytes(2 * len(NEIGHBOURS)))
        count = self._session.list_chord(cells, self._view.cell(number))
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

    def _in_sight(self) -> BoardView:
        return self._other or self._view

    def _show(self, other: "ReviewView | PositionView") -> None:
        self._session.cancel_deal()
        self._other = other

    def _worker(self) -> "Worker":
        shown = self._in_sight().shown
        return shown if shown.job else self.past.counter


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
