"""What a cell looks like: a glyph and a space, which together are about square."""

from typing import Any, NamedTuple

from blessed import Terminal

from minesweeper.core.cells import CLOSED, EXPLODED, FLAG, MINE, QUESTION, WRONG_FLAG
from minesweeper.solver import advice

CELL_COLUMNS = 2

# Highlights.
SAFE = "safe"
DANGER = "danger"
PROOF = "proof"


def highlights_of(given: advice.Advice | None) -> dict[int, str]:
    """The highlight of each cell that a hint or a verdict speaks of."""
    if not given:
        return {}
    highlights = dict.fromkeys(given.proof, PROOF)
    if given.cell:
        highlights[given.cell] = DANGER if given.kind == advice.MINE else SAFE
    return highlights


class Glyphs(NamedTuple):
    faces: str  # by face, from an empty cell to a wrong flag
    arrows: str  # up, down, left, right
    bar: str  # done, to do


# None of these is wide, an emoji or of ambiguous width, so columns line up in every locale.
UNICODE = Glyphs(" 12345678∙⚑?✱✹✗", "▴▾◂▸", "▰▱")
ASCII = Glyphs(" 12345678.F?*@X", "^v<>", "#-")


class _Palette(NamedTuple):
    ink: tuple[int, ...]  # by face
    open: tuple[int, int]  # the two squares of a chequerboard
    closed: tuple[int, int]
    blast: int
    cursor: int
    highlights: dict[str, int]


# Cells bring their own background, so they read the same on light and dark terminals.
_RICH = _Palette(
    ink=(16, 21, 28, 160, 18, 88, 30, 16, 242, 67, 124, 16, 16, 231, 160),
    open=(255, 254),
    closed=(110, 153),
    blast=160,
    cursor=220,
    highlights={SAFE: 84, DANGER: 210, PROOF: 229},
)
_BASIC = _Palette(
    ink=(0, 4, 2, 1, 5, 1, 6, 0, 0, 0, 1, 0, 0, 7, 1),
    open=(7, 7),
    closed=(6, 6),
    blast=1,
    cursor=3,
    highlights={SAFE: 2, DANGER: 5, PROOF: 7},
)
_SIGNS = {SAFE: "<", DANGER: "!"}  # a hint must not depend on colour alone


class Theme:
    def __init__(self, term: Terminal, colours: int, glyphs: Glyphs) -> None:
        self.glyphs = glyphs
        self._term = term
        self._ink: Any = term.color
        self._paper: Any = term.on_color
        self._palette = _RICH if colours >= 256 else _BASIC if colours >= 8 else None

    def cell(self, face: int, is_odd: bool, highlight: str, has_cursor: bool) -> str:
        term, palette = self._term, self._palette
        style: str = term.underline if highlight == PROOF else ""
        if palette is None:
            style += term.bold if face > CLOSED else ""
            style += term.reverse if has_cursor else ""
        else:
            is_raised = face in (CLOSED, FLAG, QUESTION, WRONG_FLAG)
            paper = (palette.closed if is_raised else palette.open)[is_odd]
            paper = palette.blast if face == EXPLODED else palette.highlights.get(highlight, paper)
            ink = palette.ink[MINE if highlight in _SIGNS else face]
            if has_cursor and (face == EXPLODED or highlight in _SIGNS):
                style += term.underline  # here the cell's own colour matters more
            elif has_cursor:
                paper = palette.cursor
            style += self._ink(ink) + self._paper(paper)
            style += term.bold if palette is _RICH else ""  # elsewhere bold means a paler colour
        return f"{style}{self.glyphs.faces[face]}{_SIGNS.get(highlight, ' ')}{term.normal}"
