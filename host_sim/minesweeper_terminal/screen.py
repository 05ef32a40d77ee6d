"""The terminal's view. It writes only what differs from what the terminal already shows."""

import textwrap
from collections.abc import Collection, Sequence

from minesweeper.core.cells import FLAG, cell_at, cells_of, column_of, row_of
from minesweeper.play import marks, words
from minesweeper.play.lessons import Pattern
from minesweeper.play.session import Session
from minesweeper.play.view import SessionView
from minesweeper_terminal.console import Console
from minesweeper_terminal.how_to_play import Page
from minesweeper_terminal.theme import CELL_COLUMNS, Key, Theme

Choices = Sequence[tuple[str, str]]  # a key as it is shown, and what it does

_SMALLEST = (30, 14)
_BOARD_TOP = 2  # under the header and the arrow that says "more above"
_FLASH_FRAMES = 5
_USUAL_COLUMNS = 60  # of the header and the key labels; below this, text gets more rows
_LONGEST_LINE = 78
_READOUT_COLUMNS = 8  # for the counter, and again for the timer
_LABEL_GAP = "   "
_KEY_GAP = "  "


class Screen(SessionView):
    def __init__(self, console: Console, theme: Theme, session: Session) -> None:
        self._session = session
        self._console = console
        self._term = console.term
        self._theme = theme
        self.cursor = (0, 0)
        self.message = ""
        self.page: Page | None = None  # of "How to play", in place of the board
        self._board_size = (0, 0)
        self._origin = (0, 0)  # the board's first cell in sight
        self._flash_frames = 0
        self._dirty: set[int] = set()
        self._accented: set[int] = set()  # drawn with the cursor or a mark
        self._shown: dict[tuple[int, int], str] = {}
        self._buttons: dict[tuple[int, int], str] = {}
        self.forget()
        self._lay_out()

    # The timer and counter need no calls: they are in the header, which is compared every frame.

    def show_game(self) -> None:
        width, height = self._session.game.width, self._session.game.height
        if (width, height) != self._board_size:
            self._board_size = (width, height)
            self.cursor = (width // 2, height // 2)
            self.forget()
        if self._session.focus:
            self.flash_cell(self._session.focus)
        self._redraw_cells()

    def show_cells(self, cells: Sequence[int], count: int) -> None:
        self._dirty.update(cells[:count])

    def show_counter(self, mines_left: int, flash: bool) -> None:
        if flash:
            self._flash_frames = _FLASH_FRAMES

    def flash_cell(self, cell: int) -> None:
        self.cursor = (column_of(cell), row_of(cell))
        self.move_cursor(0, 0)

    def show_message(self, message: int) -> None:
        self.message = words.sentence(message, self._session)
        if (advice := self._session.adviser.advice) and advice.cell:
            marked = self._marks()
            self._bring_into_sight(marked)
            self._bring_into_sight([cell for cell, bits in marked.items() if bits & marks.ANSWER])
            if not self.shows(advice.cell):  # a verdict's two cells may be too far apart
                self._bring_into_sight([advice.cell])
            self.cursor = (column_of(advice.cell), row_of(advice.cell))
            self.scroll(0, 0)

    def show_odds(self) -> None:
        self._redraw_cells()

    def shows(self, cell: int) -> bool:
        x, y = column_of(cell) - self._origin[0], row_of(cell) - self._origin[1]
        return 0 <= x < self._across and 0 <= y < self._down

    def turn_to(self, page: Page | None) -> None:
        self.page = page
        self.forget()

    def forget(self) -> None:
        """Draw everything afresh in the next frame."""
        self._size = (0, 0)

    @property
    def is_too_small(self) -> bool:
        return self._columns < _SMALLEST[0] or self._rows < _SMALLEST[1]

    def move_cursor(self, right: int, down: int) -> None:
        """Move within the board, and scroll to keep the cursor and its neighbours in sight."""
        (x, y), (width, height) = self.cursor, self._board_size
        self.cursor = x, y = _within(x + right, 0, width - 1), _within(y + down, 0, height - 1)
        left, top = self._origin
        self._scroll_to(
            _within(left, x + 2 - self._across, x - 1), _within(top, y + 2 - self._down, y - 1)
        )

    def scroll(self, right: int, down: int) -> None:
        self._scroll_to(self._origin[0] + right, self._origin[1] + down)
        (x, y), (left, top) = self.cursor, self._origin
        # The cursor comes along, so that Enter never digs out of sight.
        self.cursor = (
            _within(x, left, left + self._across - 1),
            _within(y, top, top + self._down - 1),
        )

    def cell_under(self, column: int, row: int) -> tuple[int, int] | None:
        x, y = (column - self._left) // CELL_COLUMNS, row - _BOARD_TOP
        if 0 <= x < self._across and 0 <= y < self._down:
            return x + self._origin[0], y + self._origin[1]
        return None

    def button_under(self, column: int, row: int) -> str | None:
        """The key whose label is here, or an arrow's direction."""
        return self._buttons.get((column, row))

    def draw(self, message: str, choices: Choices) -> None:
        term = self._term
        self._output: list[str] = []
        if self._size != (term.width, term.height):
            self._lay_out()
            self._size = (self._columns, self._rows)
            self._shown.clear()
            self._output.append(term.normal + term.home + term.clear)
            self._redraw_cells()
            self.move_cursor(0, 0)
        self._buttons.clear()
        if self.is_too_small:
            self._put(0, 0, "Enlarge the terminal"[: self._columns])
        elif self.page:
            self._draw_page(self.page, choices)
        else:
            self._draw_header()
            self._draw_cells()
            self._draw_arrows()
            self._draw_footer(_BOARD_TOP + self._down + 1, message, self._key(), choices)
        self._console.write("".join(self._output))

    def _lay_out(self) -> None:
        self._columns, self._rows = self._term.width, self._term.height
        self._message_rows, self._choice_rows = (
            (3, 2) if self._columns >= _USUAL_COLUMNS else (5, 4)
        )
        spare_rows = self._rows - _BOARD_TOP - 1 - self._message_rows - self._choice_rows
        self._across = _within(self._columns // CELL_COLUMNS - 2, 1, self._board_size[0])
        self._down = _within(spare_rows, 1, self._board_size[1])
        self._left = (self._columns - self._across * CELL_COLUMNS) // 2

    def _scroll_to(self, left: int, top: int) -> None:
        width, height = self._board_size
        origin = _within(left, 0, width - self._across), _within(top, 0, height - self._down)
        if origin != self._origin:
            self._origin = origin
            self._redraw_cells()

    def _bring_into_sight(self, cells: Collection[int]) -> None:
        """Scroll as little as shows them all. If they cannot all fit, show their middle."""
        if cells:
            left = _fitted(self._origin[0], self._across, [column_of(cell) for cell in cells])
            top = _fitted(self._origin[1], self._down, [row_of(cell) for cell in cells])
            self._scroll_to(left, top)

    def _marks(self) -> dict[int, int]:
        adviser = self._session.adviser
        return adviser.steps[adviser.step][1] if adviser.steps else {}

    def _key(self) -> Key:
        if marked := self._marks():
            return self._theme.key_to_marks(marked, self._session.game.faces)
        return self._theme.key_to_odds() if self._session.adviser.odds else []

    def _redraw_cells(self) -> None:
        self._dirty.update(cells_of(*self._board_size))

    def _put(self, column: int, row: int, text: str, erase: str = "") -> None:
        if self._shown.get((column, row)) != text:
            self._shown[column, row] = text
            self._output.append(self._term.move_xy(column, row) + text + erase)

    def _put_line(self, row: int, text: str, length: int) -> int:
        """Centre a line, and return the column at which it starts."""
        indent = (self._columns - length) // 2
        self._put(0, row, " " * indent + text, self._term.clear_eol)
        return indent

    def _draw_header(self) -> None:
        session = self._session
        term, game = self._term, session.game
        title = ", ".join([words.title(session), *words.badges(session)])
        span = min(max(self._across * CELL_COLUMNS, _USUAL_COLUMNS), self._columns - 2)
        left = (self._columns - span) // 2
        counter = f"{self._theme.glyphs.faces[FLAG]} {game.mines - game.flags:<3}"
        self._put(left, 0, term.reverse(counter) if self._flash_frames else term.bold(counter))
        self._flash_frames = max(0, self._flash_frames - 1)
        room = span - 2 * _READOUT_COLUMNS
        title = textwrap.shorten(title, room, placeholder="...").center(room)
        timer = f"{game.elapsed_ms // 1000} s".rjust(_READOUT_COLUMNS)
        self._put(left + _READOUT_COLUMNS, 0, title)
        self._put(left + _READOUT_COLUMNS + room, 0, term.bold(timer))

    def _draw_cells(self) -> None:
        faces, marked = self._session.game.faces, self._marks()
        cursor = cell_at(*self.cursor)
        accented = {cursor, *marked}
        for cell in filter(self.shows, sorted(self._dirty | self._accented | accented)):
            x, y = column_of(cell) - self._origin[0], row_of(cell) - self._origin[1]
            is_odd = (column_of(cell) + row_of(cell)) % 2 == 1
            bits, percent = marked.get(cell, 0), self._session.adviser.percent(cell)
            look = self._theme.cell(faces[cell], is_odd, bits, percent, cell == cursor)
            self._put(self._left + x * CELL_COLUMNS, _BOARD_TOP + y, look)
        self._dirty.clear()
        self._accented = accented

    def _draw_arrows(self) -> None:
        (left, top), (width, height) = self._origin, self._board_size
        centre, middle = self._columns // 2, _BOARD_TOP + self._down // 2
        right_edge = self._left + self._across * CELL_COLUMNS
        places = (
            ("up", centre, _BOARD_TOP - 1, top > 0),
            ("down", centre, _BOARD_TOP + self._down, top + self._down < height),
            ("left", self._left - 1, middle, left > 0),
            ("right", right_edge, middle, left + self._across < width),
        )
        for arrow, (name, column, row, has_more) in zip(
            self._theme.glyphs.arrows, places, strict=True
        ):
            self._put(column, row, arrow if has_more else " ")
            if has_more:
                self._buttons[column, row] = name

    def _draw_page(self, page: Page, choices: Choices) -> None:
        self._put_line(0, self._term.bold(page.title), len(page.title))
        key: Key = []
        if pattern := page.pattern:
            left = (self._columns - pattern.width * CELL_COLUMNS) // 2
            for cell, face in pattern.faces.items():
                x, y = column_of(cell), row_of(cell)
                look = self._theme.cell(face, (x + y) % 2 == 1, page.marks.get(cell, 0))
                self._put(left + x * CELL_COLUMNS, _BOARD_TOP + y, look)
            key = self._theme.key_to_marks(page.marks, pattern.faces)
        self._draw_footer(_BOARD_TOP + Pattern.height + 1, page.text, key, choices)

    def _draw_footer(self, top: int, message: str, key_to_cells: Key, choices: Choices) -> None:
        term, room = self._term, min(self._columns - 2, _LONGEST_LINE)
        wrapped = textwrap.wrap(message, room, max_lines=self._message_rows, placeholder="...")
        lines = [(term.bold(line), len(line)) for line in wrapped] + _key_lines(key_to_cells, room)
        for row in range(self._message_rows):
            self._put_line(top + row, *(lines[row] if row < len(lines) else ("", 0)))

        waiting = list(choices)
        top += self._message_rows
        for row in range(top, top + self._choice_rows):
            labels: list[str] = []
            keys: list[str] = []  # one for each column of the line
            while waiting and len(keys) + len(" ".join(waiting[0])) <= min(room, _USUAL_COLUMNS):
                key, meaning = waiting.pop(0)
                labels.append(f"{term.bold(key)} {meaning}")
                keys += [key] * len(f"{key} {meaning}") + [""] * len(_LABEL_GAP)
            indent = self._put_line(
                row, _LABEL_GAP.join(labels), max(0, len(keys) - len(_LABEL_GAP))
            )
            self._buttons.update({(indent + at, row): key for at, key in enumerate(keys) if key})


def _key_lines(key: Key, room: int) -> list[tuple[str, int]]:
    """Each line, and the columns that it takes."""
    lines: list[tuple[str, int]] = []
    for sample, name in key:
        text, length = f"{sample} {name}", CELL_COLUMNS + 1 + len(name)
        if lines and lines[-1][1] + len(_KEY_GAP) + length <= room:
            before, used = lines.pop()
            text, length = before + _KEY_GAP + text, used + len(_KEY_GAP) + length
        lines.append((text, length))
    return lines


def _fitted(start: int, span: int, places: list[int]) -> int:
    """Where a span should start, to hold these places and if it can their neighbours."""
    for margin in (1, 0):
        if max(places) - min(places) + 2 * margin < span:
            return _within(start, max(places) + margin + 1 - span, min(places) - margin)
    return (min(places) + max(places) - span) // 2


def _within(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))
