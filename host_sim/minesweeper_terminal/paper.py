"""The terminal's surface. It writes only what differs from what the terminal already shows."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from minesweeper_terminal.console import Console
from minesweeper_terminal.theme import CELL_COLUMNS, Key, Theme

Choices = Sequence[tuple[str, str]]  # a key as it is shown, and what it does

BODY_TOP = 2  # under the heading, and the row for a notice or the arrow that says "more above"
USUAL_COLUMNS = 60  # below this, text gets more rows
MORE_KEYS = "+"
GAP = "   "

_SMALLEST = (30, 14)
_LONGEST_LINE = 78
_KEY_GAP = "  "
_ARROWS = ("up", "down", "left", "right")


class Footer(NamedTuple):
    """What the stage has to say around a scene."""

    message: str
    choices: Choices
    notice: str


class Paper:
    def __init__(self, console: Console, theme: Theme) -> None:
        self.term = console.term
        self.theme = theme
        self.columns, self.rows = self.term.width, self.term.height
        self.is_blank = True  # in this frame, so that everything must be drawn
        self._console = console
        self._output: list[str] = []
        self._shown: dict[tuple[int, int], str] = {}
        self._buttons: dict[tuple[int, int], str] = {}
        self._choices_page = 0
        self._keys: list[str] = []
        self.forget()

    def forget(self) -> None:
        """Draw everything afresh in the next frame."""
        self._size = (0, 0)

    @property
    def is_too_small(self) -> bool:
        return self.columns < _SMALLEST[0] or self.rows < _SMALLEST[1]

    @property
    def is_narrow(self) -> bool:
        return self.columns < USUAL_COLUMNS

    @property
    def room(self) -> int:
        """For a line of text."""
        return min(self.columns - 2, _LONGEST_LINE)

    def begin(self) -> None:
        term = self.term
        size = (term.width, term.height)
        self.is_blank = size != self._size
        if self.is_blank:
            self.columns, self.rows = self._size = size
            self._shown.clear()
            self._output.append(term.normal + term.home + term.clear)
        self._buttons.clear()

    def finish(self) -> None:
        self._console.write("".join(self._output))
        self._output.clear()

    def put(self, column: int, row: int, text: str, erase: str = "") -> None:
        if self._shown.get((column, row)) != text:
            self._shown[column, row] = text
            self._output.append(self.term.move_xy(column, row) + text + erase)

    def put_line(self, row: int, text: str, length: int) -> int:
        """Centre a line, and return the column at which it starts."""
        indent = (self.columns - length) // 2
        self.put(0, row, " " * indent + text, self.term.clear_eol)
        return indent

    def add_button(self, name: str, column: int, row: int, length: int = 1) -> None:
        self._buttons.update({(column + at, row): name for at in range(length)})

    def button_under(self, column: int, row: int) -> str | None:
        """The key whose label is here, or an arrow's direction."""
        return self._buttons.get((column, row))

    def arrow(self, name: str) -> str:
        return self.theme.glyphs.arrows[_ARROWS.index(name)]

    def put_edge(self, row: int, arrow: str, has_more: bool, text: str, style: str = "") -> None:
        """The row above or below a body: an arrow if the body goes on, and a line of text."""
        start = self.arrow(arrow) + " " * bool(text) if has_more else ""
        text = textwrap.shorten(text, self.columns - 1 - len(start), placeholder="...")
        styled = f"{style}{text}{self.term.normal}" if text else ""
        column = self.put_line(row, start + styled, len(start + text))
        if has_more:
            self.add_button(arrow, column - 1, row, 3)

    def put_notice(self, footer: Footer, has_more_above: bool) -> None:
        self.put_edge(BODY_TOP - 1, "up", has_more_above, footer.notice, self.term.reverse)

    def put_message(self, top: int, rows: int, message: str, key: Key) -> None:
        wrapped = textwrap.wrap(message, self.room, max_lines=rows, placeholder="...")
        lines = [(self.term.bold(line), len(line)) for line in wrapped] + _key_lines(key, self.room)
        for row in range(rows):
            self.put_line(top + row, *(lines[row] if row < len(lines) else ("", 0)))

    def turn_choices(self) -> None:
        self._choices_page += 1

    def put_choices(self, top: int, rows: int, choices: Choices) -> None:
        """Labels that do not fit get further pages. Their keys work from any page."""
        if self._keys != (keys := [key for key, _ in choices]):
            self._keys, self._choices_page = keys, 0
        pages = _pages(choices, rows, self.room)
        lines = pages[self._choices_page % len(pages)]
        for row in range(rows):
            line = lines[row] if row < len(lines) else []
            text = GAP.join(f"{self.term.bold(key)} {meaning}" for key, meaning in line)
            column = self.put_line(top + row, text, _length(line))
            for choice in line:
                self.add_button(choice[0], column, top + row, _length([choice]))
                column += _length([choice]) + len(GAP)


def _length(line: Choices) -> int:
    return len(GAP.join(map(" ".join, line)))


def _lines(choices: Choices, room: int) -> list[Choices]:
    lines: list[Choices] = []
    for choice in choices:
        if lines and _length([*lines[-1], choice]) <= room:
            lines[-1] = [*lines[-1], choice]
        else:
            lines.append([choice])
    return lines


def _pages(choices: Choices, rows: int, room: int) -> list[list[Choices]]:
    if len(lines := _lines(choices, room)) <= rows:
        return [lines]
    more = (MORE_KEYS, "more keys")
    pages: list[Choices] = [[]]
    for choice in choices:
        if len(_lines([*pages[-1], choice, more], room)) > rows:
            pages.append([])
        pages[-1] = [*pages[-1], choice]
    return [_lines([*page, more], room) for page in pages]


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


def as_many_as_fit(parts: Sequence[str], room: int) -> str:
    """The first parts, with commas between them."""
    lines = (", ".join(parts[:count]) for count in range(len(parts), 0, -1))
    return next((line for line in lines if len(line) <= room), parts[0][:room])


def within(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))
