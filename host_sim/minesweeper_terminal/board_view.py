"""A game's board on the paper, with its header, its cursor and its scrolling."""

from array import array
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from minesweeper.core.cells import FLAG, NEIGHBOURS, cell_at, cells_of, column_of, row_of
from minesweeper.core.game import RUNNING
from minesweeper.play import marks
from minesweeper.play.figures import Figures
from minesweeper.play.finished import is_finished
from minesweeper.play.messages import sentence
from minesweeper.play.session import Session
from minesweeper.play.shown import ShownGame
from minesweeper.play.view import SessionView
from minesweeper.store.settings import Settings
from minesweeper_terminal.paper import (
    BODY_TOP,
    USUAL_COLUMNS,
    Footer,
    Paper,
    as_many_as_fit,
    within,
)
from minesweeper_terminal.theme import CELL_COLUMNS, Key

_FLASH_FRAMES = 5
_READOUT_COLUMNS = 8  # for the counter, and again for the timer
_MOST_CHOICE_ROWS = 6


class BoardView(SessionView):
    """A board that is only watched shows no cursor, and follows its `focus`.

    It leaves `free_rows` rows for its owner to draw in, from `free_top` down.
    """

    def __init__(
        self, paper: Paper, shown: ShownGame, settings: Settings, free_rows: int = 0
    ) -> None:
        self._free_rows = free_rows
        self._paper = paper
        self._shown = shown
        self._settings = settings
        self._is_watched = not isinstance(shown, Session)
        self.cursor = (0, 0)
        self.message = ""
        self._board_size = (0, 0)
        self._origin = (0, 0)  # the board's first cell in sight
        self._flash_frames = 0
        self._is_under_the_mouse = False
        self._dirty: set[int] = set()
        self._accented: set[int] = set()  # drawn with the cursor, a mark or a coming chord
        self._lay_out()
        shown.watch(self)

    # The timer and counter need no calls: they are in the header, which is compared every frame.

    def show_game(self) -> None:
        width, height = self._shown.game.width, self._shown.game.height
        if (width, height) != self._board_size:
            self._board_size = (width, height)
            self.cursor = (width // 2, height // 2)
            self._lay_out()
            self._centre_on(*self.cursor)
            self._paper.forget()
        if self._shown.focus:
            self.flash_cell(self._shown.focus)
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
        self.message = sentence(message, self._shown)
        adviser = self._shown.adviser
        if not adviser.steps:
            return
        cell = adviser.cursor() or self._shown.focus * self._is_watched
        if not (adviser.is_followed and self._is_under_the_mouse):
            marked = adviser.drawn()
            self._bring_into_sight(marked)
            self._bring_into_sight([cell for cell, bits in marked.items() if bits & marks.ANSWER])
            if cell and not self.shows(cell):  # a verdict's two cells may be too far apart
                self._bring_into_sight([cell])
        if cell and self.shows(cell):
            self.cursor = (column_of(cell), row_of(cell))
        self.scroll(0, 0)

    def show_odds(self) -> None:
        self._redraw_cells()

    @contextmanager
    def under_the_mouse(self) -> Iterator[None]:
        """A move that follows a hint must not shift the board under the next click."""
        self._is_under_the_mouse = True
        yield
        self._is_under_the_mouse = False

    def shows(self, cell: int) -> bool:
        x, y = column_of(cell) - self._origin[0], row_of(cell) - self._origin[1]
        return 0 <= x < self._across and 0 <= y < self._down

    def move_cursor(self, right: int, down: int) -> None:
        """Move within the board, and scroll to keep the cursor and its neighbours in sight."""
        (x, y), (width, height) = self.cursor, self._board_size
        self.cursor = x, y = within(x + right, 0, width - 1), within(y + down, 0, height - 1)
        left, top = self._origin
        self._scroll_to(
            within(left, x + 2 - self._across, x - 1), within(top, y + 2 - self._down, y - 1)
        )

    def scroll(self, right: int, down: int) -> None:
        self._scroll_to(self._origin[0] + right, self._origin[1] + down)
        (x, y), (left, top) = self.cursor, self._origin
        # The cursor comes along, so that Enter never digs out of sight.
        self.cursor = (
            within(x, left, left + self._across - 1),
            within(y, top, top + self._down - 1),
        )

    def cell_under(self, column: int, row: int) -> tuple[int, int] | None:
        x, y = (column - self._left) // CELL_COLUMNS, row - BODY_TOP
        if 0 <= x < self._across and 0 <= y < self._down:
            return x + self._origin[0], y + self._origin[1]
        return None

    def jump_to(self, cell: int) -> None:
        """Put the cursor here. A cell that is out of sight comes to the middle."""
        if not self.shows(cell):
            self._centre_on(column_of(cell), row_of(cell))
        self.flash_cell(cell)

    def draw(self, footer: Footer, title: Sequence[str], figures: Figures | None) -> None:
        """`title` is in parts, of which a narrow terminal shows the first."""
        paper = self._paper
        if paper.is_blank:
            in_sight = (self._across, self._down)
            self._lay_out()
            if in_sight != (self._across, self._down):
                self._centre_on(*self.cursor)
            self._redraw_cells()
        chord = self._coming_chord()
        self._draw_header(title)
        self._draw_cells(chord)
        known = [line for line in figures.lines() if line[1] != "-"] if figures else []
        odds = self._shown.adviser.odds
        caption = odds.caption() if odds and odds.caption() not in footer.message else ""
        parts = [" ".join(line) for line in known] or [caption]
        self._draw_edges(footer, as_many_as_fit(parts, paper.room - 1))
        top = self.free_top + self._free_rows
        paper.put_message(top, self._message_rows, footer.message, self._key(chord))
        paper.put_choices(top + self._message_rows, self._choice_rows, footer.choices)

    def _lay_out(self) -> None:
        paper = self._paper
        self._message_rows, least_choice_rows = (5, 3) if paper.is_narrow else (3, 2)
        spare_rows = paper.rows - BODY_TOP - 1 - self._free_rows - self._message_rows
        self._across = within(paper.columns // CELL_COLUMNS - 2, 1, self._board_size[0])
        self._down = within(spare_rows - least_choice_rows, 1, self._board_size[1])
        self.free_top = BODY_TOP + self._down + 1
        self._choice_rows = min(spare_rows - self._down, _MOST_CHOICE_ROWS)
        self._left = (paper.columns - self._across * CELL_COLUMNS) // 2

    def _scroll_to(self, left: int, top: int) -> None:
        width, height = self._board_size
        origin = within(left, 0, width - self._across), within(top, 0, height - self._down)
        if origin != self._origin:
            self._origin = origin
            self._redraw_cells()

    def _centre_on(self, x: int, y: int) -> None:
        self._scroll_to(x - self._across // 2, y - self._down // 2)

    def _bring_into_sight(self, cells: Collection[int]) -> None:
        """Scroll as little as shows them all. If they cannot all fit, show their middle."""
        if cells:
            left = _fitted(self._origin[0], self._across, [column_of(cell) for cell in cells])
            top = _fitted(self._origin[1], self._down, [row_of(cell) for cell in cells])
            self._scroll_to(left, top)

    def _coming_chord(self) -> Sequence[int]:
        """What a dig at the cursor would open. A pressed button has brought the cursor along."""
        if not isinstance(self._shown, Session) or self._shown.phase != RUNNING:
            return ()
        cells = array("H", [0] * len(NEIGHBOURS))
        return cells[: self._shown.list_chord(cells, cell_at(*self.cursor))]

    def _key(self, chord: Sequence[int]) -> Key:
        theme = self._paper.theme
        adviser = self._shown.adviser
        if adviser.steps:
            return theme.key_to_marks(adviser.drawn(), self._shown.game.faces)
        if adviser.odds:
            return theme.key_to_odds(adviser.percent(adviser.odds.best) if adviser.drawn() else -1)
        return theme.key_to_chord() if chord else []

    def _redraw_cells(self) -> None:
        self._dirty.update(cells_of(*self._board_size))

    def _draw_header(self, title: Sequence[str]) -> None:
        paper, game = self._paper, self._shown.game
        term = paper.term
        span = min(max(self._across * CELL_COLUMNS, USUAL_COLUMNS), paper.columns - 2)
        left = (paper.columns - span) // 2
        counter = f"{paper.theme.glyphs.faces[FLAG]} {game.mines - game.flags:<3}"
        paper.put(left, 0, term.reverse(counter) if self._flash_frames else term.bold(counter))
        self._flash_frames = max(0, self._flash_frames - 1)
        room = span - 2 * _READOUT_COLUMNS
        timer = f"{game.elapsed_ms // 1000} s".rjust(_READOUT_COLUMNS)
        paper.put(left + _READOUT_COLUMNS, 0, as_many_as_fit(title, room).center(room))
        paper.put(left + _READOUT_COLUMNS + room, 0, term.bold(timer))

    def _draw_cells(self, chord: Sequence[int]) -> None:
        paper, faces, marked = self._paper, self._shown.game.faces, self._shown.adviser.drawn()
        cursor = 0 if self._is_watched else cell_at(*self.cursor)
        accented = {cursor, *marked, *chord}
        fades = self._settings.fade_numbers
        if fades:  # a change can finish the numbers around it
            self._dirty |= {cell + step for cell in self._dirty for step in NEIGHBOURS}
        for cell in filter(self.shows, sorted(self._dirty | self._accented | accented)):
            x, y = column_of(cell) - self._origin[0], row_of(cell) - self._origin[1]
            look = paper.theme.cell(
                faces[cell],
                is_odd=(column_of(cell) + row_of(cell)) % 2 == 1,
                bits=marked.get(cell, 0),
                percent=self._shown.adviser.figure(cell),
                has_cursor=cell == cursor,
                is_faded=fades and is_finished(faces, cell),
                will_open=cell in chord,
            )
            paper.put(self._left + x * CELL_COLUMNS, BODY_TOP + y, look)
        self._dirty.clear()
        self._accented = accented

    def _draw_edges(self, footer: Footer, caption: str) -> None:
        paper, (left, top), (width, height) = self._paper, self._origin, self._board_size
        paper.put_notice(footer, top > 0)
        paper.put_edge(BODY_TOP + self._down, "down", top + self._down < height, caption)
        middle = BODY_TOP + self._down // 2
        for name, column, has_more in (
            ("left", self._left - 1, left > 0),
            ("right", self._left + self._across * CELL_COLUMNS, left + self._across < width),
        ):
            paper.put(column, middle, paper.arrow(name) if has_more else " ")
            if has_more:
                paper.add_button(name, column, middle)


def _fitted(start: int, span: int, places: list[int]) -> int:
    """Where a span should start, to hold these places and if it can their neighbours."""
    for margin in (1, 0):
        if max(places) - min(places) + 2 * margin < span:
            return within(start, max(places) + margin + 1 - span, min(places) - margin)
    return (min(places) + max(places) - span) // 2
