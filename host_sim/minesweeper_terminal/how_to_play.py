"""The pages of "How to play", which take the board's place one at a time."""

from typing import NamedTuple

from minesweeper.core.cells import column_of, row_of
from minesweeper.play.figures import THREE_BV
from minesweeper.play.lessons import PATTERNS, Pattern
from minesweeper_terminal.paper import BODY_TOP, Footer
from minesweeper_terminal.stage import Prompt, Scene, Stage
from minesweeper_terminal.theme import CELL_COLUMNS, Key

_RULES = "Open every cell that has no mine. A number counts the mines in the cells around it."
_CHORDS = "Once a number has that many flags around it, dig the number to open the rest."


class _Page(NamedTuple):
    title: str
    text: str
    pattern: Pattern | None
    marks: dict[int, int]


_PAGES = (
    _Page("How to play", _RULES, None, {}),
    _Page("How to play", _CHORDS, None, {}),
    *(_Page(one.title, text, one, marks) for one in PATTERNS for text, marks in one.steps),
    _Page("3BV", THREE_BV, None, {}),
)


class HowToPlay(Scene):
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._index = 0

    def prompt(self) -> Prompt:
        more = (f"more ({self._index + 1}/{len(_PAGES)})", lambda: self.step(1, 0))
        keys = {"M": more, **self._stage.way_back("back to the game")}
        return Prompt(_PAGES[self._index].text, keys)

    def step(self, right: int, down: int) -> None:
        """Beyond either end is the game."""
        self._index += right
        self._stage.paper.forget()
        if not 0 <= self._index < len(_PAGES):
            self._stage.back()

    def draw(self, footer: Footer) -> None:
        paper, page = self._stage.paper, _PAGES[self._index]
        paper.put_line(0, paper.term.bold(page.title), len(page.title))
        key: Key = []
        if pattern := page.pattern:
            left = (paper.columns - pattern.width * CELL_COLUMNS) // 2
            for cell, face in pattern.faces.items():
                x, y = column_of(cell), row_of(cell)
                look = paper.theme.cell(face, (x + y) % 2 == 1, page.marks.get(cell, 0))
                paper.put(left + x * CELL_COLUMNS, BODY_TOP + y, look)
            key = paper.theme.key_to_marks(page.marks, pattern.faces)
        top, rows = BODY_TOP + Pattern.height + 1, 5 if paper.is_narrow else 3
        paper.put_message(top, rows, footer.message, key)
        paper.put_choices(top + rows, 2, footer.choices)
