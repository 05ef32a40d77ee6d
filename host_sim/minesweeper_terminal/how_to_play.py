"""The pages of "How to play", which take the board's place one at a time."""

from typing import NamedTuple

from minesweeper.play.lessons import PATTERNS, Pattern
from minesweeper.play.words import THREE_BV

_RULES = "Open every cell that has no mine. A number counts the mines in the cells around it."
_CHORDS = "Once a number has that many flags around it, dig the number to open the rest."


class Page(NamedTuple):
    title: str
    text: str
    pattern: Pattern | None
    marks: dict[int, int]


PAGES = (
    Page("How to play", _RULES, None, {}),
    Page("How to play", _CHORDS, None, {}),
    *(Page(one.title, text, one, marks) for one in PATTERNS for text, marks in one.steps),
    Page("3BV", THREE_BV, None, {}),
)
